/* Judges the answers that a state machine gave in simulation. */
#include "verify/machine.h"

#include "base/error.h"
#include "contract/law.h"
#include "solve/position_list.h"

#include <stdlib.h>

/* The last line of the bench's record. */
enum {
    END_ALL_GAMES = 'A',
    END_SOME_GAMES = 'S',
    END_HANGS = 'H',
    END_ANSWER_CHANGES = 'C',
    END_DONE_UNKNOWN = 'D',
};

typedef struct {
    size_t place; /* the index of the question */
    size_t game;  /* counted from 1; 0 before the games */
    size_t start; /* the index of that game's first position */
} Transaction;

typedef struct {
    const Questions *questions;
    Cases *answers;       /* in the order asked */
    GArray *transactions; /* a Transaction for each */
    size_t *first_answer; /* by place: counted from 1, or 0 where it was never asked */
    size_t games;
    uint64_t most_cycles;
    const Port *unknown; /* an output that is X or Z in the last answer; or NULL */
    char end;            /* 0 if the record breaks off */
} Transcript;

static void transcript_clear(Transcript *t) {
    cases_free(t->answers);
    g_array_unref(t->transactions);
    g_free(t->first_answer);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Transcript, transcript_clear)

static const Transaction *transaction_at(const Transcript *t, size_t index) {
    return &g_array_index(t->transactions, Transaction, index);
}

/* "PLACE CYCLES BITS", with the highest bit first. */
static bool read_answer(Transcript *t, const char *line, Transaction transaction) {
    const Net *net = t->questions->contract->ports;
    size_t width = (size_t)net_port_bits(net, PORT_OUTPUT);
    char *bits = NULL;
    transaction.place = strtoull(line, &bits, 10);
    uint64_t cycles = strtoull(bits, &bits, 10);
    if (transaction.place >= t->questions->cases->count || strlen(bits) != width + 1)
        return false;
    PortValues question = cases_at(t->questions->cases, transaction.place);
    g_autoptr(PortValues) got = values_copy(&question);
    t->unknown = values_parse_outputs(got, bits + 1);
    cases_add(t->answers, got);
    g_array_append_val(t->transactions, transaction);
    if (!t->first_answer[transaction.place])
        t->first_answer[transaction.place] = t->answers->count;
    t->most_cycles = MAX(t->most_cycles, cycles);
    return true;
}

/* It reads no further than the first answer with an X. */
static Transcript transcript_read(const Questions *questions, char *record) {
    Transcript t = {.questions = questions,
                    .answers = cases_new(questions->contract->ports),
                    .transactions = g_array_new(FALSE, FALSE, sizeof(Transaction)),
                    .first_answer = g_new0(size_t, questions->cases->count + 1)};
    Transaction transaction = {0};
    char *rest = NULL;
    for (char *line = strtok_r(record, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (g_ascii_isupper(line[0]) && !line[1])
            t.end = line[0];
        else if (t.unknown)
            break;
        else if (line[0] == 'G')
            transaction = (Transaction){.game = ++t.games, .start = strtoull(line + 1, NULL, 10)};
        else if (!read_answer(&t, line, transaction))
            return t;
    }
    return t;
}

/* The answer may depend on earlier questions, unless this question was asked several times and
 * always got the same answer. */
static bool history_may_matter(const Transcript *t, size_t index) {
    PortValues got = cases_at(t->answers, index);
    size_t alike = 0;
    for (size_t i = 0; i < t->answers->count; i++) {
        PortValues other = cases_at(t->answers, i);
        if (transaction_at(t, i)->place != transaction_at(t, index)->place)
            continue;
        if (!values_same(&got, &other, PORT_OUTPUT))
            return true;
        alike++;
    }
    return alike == 1 || (t->end != END_ALL_GAMES && t->end != END_SOME_GAMES);
}

static void note_question(const Transcript *t, size_t index, Check *check) {
    g_autoptr(GString) note = g_string_new(NULL);
    g_string_printf(note, "That is question %zu since the reset.\n", index + 1);
    json_put(check->counterexample, "question", json_integer((json_int_t)index));
    if (index > 0 && history_may_matter(t, index)) {
        PortValues before = cases_at(t->answers, index - 1);
        g_string_append(note, "The question before it was:\n");
        check->show(check->contract, &before, PORT_INPUT, note);
        json_put(check->counterexample, "previous_inputs", machine_inputs_json(&before));
    }
    check_explain(check, note->str);
}

json_t *machine_inputs_json(const PortValues *values) {
    Check scratch = {.name = ""};
    check_witness(&scratch, values, NULL, NULL);
    json_t *inputs = json_incref(json_object_get(scratch.counterexample, "inputs"));
    check_clear(&scratch);
    return inputs;
}

static void show_answer(const Transcript *t, size_t index, Check *check) {
    PortValues got = cases_at(t->answers, index);
    check_witness(check, &got, NULL, NULL);
    note_question(t, index, check);
}

static bool keeps_handshake(const Transcript *t, Check *check) {
    if (t->end == END_HANGS)
        check_conclude(check, CHECK_FAILED,
                       "it does not finish: `done` is still low after %" G_GUINT64_FORMAT
                       " cycles (--max-cycles)",
                       t->most_cycles);
    else if (t->end == END_DONE_UNKNOWN)
        check_conclude(check, CHECK_FAILED, "`done` is X or Z");
    else if (t->unknown)
        check_conclude(check, CHECK_FAILED, "the output `%s` is X or Z in an answer",
                       t->unknown->name);
    else if (t->end == END_ANSWER_CHANGES)
        check_conclude(check, CHECK_FAILED, "the answer changes while `done` is high");
    else
        return true;
    show_answer(t, t->answers->count - 1, check);
    if (t->end == END_HANGS)
        check_explain(check,
                      "These are the outputs when the cycle limit ran out, not an answer.\n");
    if (t->questions->list && transaction_at(t, t->answers->count - 1)->place >= t->questions->live)
        check_conclude(check, CHECK_FAILED, "%s" MACHINE_NOT_LIVE, check->detail);
    return false;
}

/* Checks the answers to inputs that are not listed positions, and fails the check if one is wrong.
 */
static bool model_accepts(const Transcript *t, Check *check) {
    const Contract *contract = t->questions->contract;
    for (size_t i = 0; i < t->answers->count; i++) {
        size_t place = transaction_at(t, i)->place;
        PortValues got = cases_at(t->answers, i), expected = cases_at(t->questions->cases, place);
        if (place < t->questions->live || contract_accepts(contract, &got, &expected))
            continue;
        check_conclude(check, CHECK_FAILED, "an answer is refused by the reference model%s",
                       t->questions->list ? MACHINE_NOT_LIVE : "");
        check_witness(check, &got, contract->any_good_move ? "the model allows" : "model",
                      &expected);
        note_question(t, i, check);
        return false;
    }
    return true;
}

static void judge_samples(const Transcript *t, Check *check) {
    if (model_accepts(t, check))
        check_conclude(check, CHECK_PASSED,
                       "simulated: the reference model allows its answers to %s, in many orders",
                       t->questions->cases->exhaustive ? "every input" : "a sample of inputs");
}

static Move move_in(const Transcript *t, size_t index) {
    PortValues got = cases_at(t->answers, index);
    return questions_move(t->questions, transaction_at(t, index)->place, &got);
}

/* Counted from 1; 0 if the state is no live position, or was never asked. */
static size_t first_answer_at(const Transcript *t, const uint64_t *state) {
    size_t place = questions_place(t->questions, state);
    return place < t->questions->live ? t->first_answer[place] : 0;
}

/* The player that always gives the machine's first answer at each position. */
static void choose_as_at_first(const void *self, const uint64_t *states, Move *moves,
                               size_t count) {
    const Transcript *t = self;
    for (size_t i = 0; i < count; i++) {
        const uint64_t *state = states + i * t->questions->contract->rules->words;
        size_t answer = first_answer_at(t, state);
        moves[i] = answer ? move_in(t, answer - 1) : NO_MOVE;
    }
}

static PortValues *first_values(const void *self, const uint64_t *state) {
    const Transcript *t = self;
    size_t answer = first_answer_at(t, state);
    g_assert(answer > 0);
    PortValues got = cases_at(t->answers, answer - 1);
    return values_copy(&got);
}

/* Whether a move meets the guarantee, regardless of earlier answers at that position. Within a
 * game, a weak core must keep the value of the starting position. */
static bool keeps_promise(const Transcript *t, size_t index) {
    const Questions *q = t->questions;
    const PositionList *list = q->list;
    const Transaction *transaction = transaction_at(t, index);
    PortValues got = cases_at(t->answers, index);
    AnswerGrade grade = questions_grade(q, &got, NULL);
    if (grade == ANSWER_WRONG || !transaction->game ||
        q->contract->promise.guarantee != GUARANTEE_WEAK)
        return grade != ANSWER_WRONG;
    uint32_t entry = g_array_index(q->entries, uint32_t, transaction->place);
    g_auto(Visit) visit =
        visit_one(list, states_at(list->rules, q->states, transaction->place), entry);
    Value owed =
        evaluated_for(list_evaluate(list, g_array_index(q->entries, uint32_t, transaction->start)),
                      list_evaluate(list, entry).turn);
    return constraint_met(constraint_value(list_evaluate(list, entry), owed),
                          visit_after(&visit, expansion_find(&visit.moves, 0, move_in(t, index))));
}

/* The first answers have been graded, so the rest can fail only once a move differs from them. */
static void judge_later_answers(const Transcript *t, const char *shown, Check *check) {
    size_t differing = 0;
    for (size_t i = 0; i < t->answers->count; i++) {
        if (transaction_at(t, i)->place >= t->questions->live)
            continue;
        size_t first = t->first_answer[transaction_at(t, i)->place] - 1;
        differing += move_in(t, i) != move_in(t, first);
        if (differing && !keeps_promise(t, i)) {
            g_autofree char *name = promise_name(t->questions->contract->promise);
            check_conclude(check, CHECK_FAILED,
                           "not %s: state leaks, and an earlier question leads to a wrong move",
                           name);
            PortValues got = cases_at(t->answers, i), before = cases_at(t->answers, first);
            check_witness(check, &got, NULL, NULL);
            check_expect(check, "its earlier answer", &before);
            note_question(t, i, check);
            g_clear_pointer(&check->found, json_decref); /* true of the first answers alone */
            return;
        }
    }
    json_put(check->found, "differing_answers", json_integer((json_int_t)differing));
    if (model_accepts(t, check))
        check_conclude(
            check, CHECK_PASSED,
            "%s; simulated at every live position, %sin many orders and in %s%zu games%s", shown,
            t->questions->contract->live_only ? "" : "on finished boards, ",
            t->end == END_ALL_GAMES && !differing ? "all " : "", t->games,
            differing ? "; its moves vary, and the records are of its first answers" : "");
}

static void judge_play(const Transcript *t, Check *check) {
    const Contract *contract = t->questions->contract;
    PlayerUnderTest first = {{choose_as_at_first, t}, contract->ports, first_values, t};
    g_autofree char *shown = law_judge_play(contract->solution, contract->promise, &first, check);
    if (shown) {
        judge_later_answers(t, shown, check);
    } else if (check->status == CHECK_FAILED) {
        PortValues wrong = cases_at(check->replay, check->replay->count - 1);
        for (size_t i = 0; i < t->answers->count; i++) {
            PortValues got = cases_at(t->answers, i);
            if (values_same(&got, &wrong, PORT_INPUT)) {
                note_question(t, i, check);
                break;
            }
        }
    }
}

static void report_cycles(const Transcript *t, Check *check) {
    if (!check->found)
        check->found = json_pack("{s:s}", "text", "");
    json_put(check->found, "most_cycles", json_integer((json_int_t)t->most_cycles));
    json_put(check->found, "text",
             json_sprintf("%sIts slowest answer took %" G_GUINT64_FORMAT " cycles in simulation.\n",
                          json_text_at(check->found, "text"), t->most_cycles));
}

bool check_machine(VerifyContext *context, Check *check, GError **error) {
    job_progress(check->job, "Icarus is running the state machine");
    g_auto(Questions) questions = questions_new(context->contract);
    questions_write_script(&questions, context->seed);
    if (!machine_write_bench(context, check, &questions, error))
        return false;
    g_autofree char *record = machine_simulate(context, check, error);
    if (!record)
        return false;
    g_auto(Transcript) transcript = transcript_read(&questions, record);
    if (!transcript.answers->count || (!transcript.end && !transcript.unknown))
        return fail_undecided(
            error, "the simulation ended before the last question; look for a $finish in the core");
    if (keeps_handshake(&transcript, check)) {
        (questions.list ? judge_play : judge_samples)(&transcript, check);
        report_cycles(&transcript, check);
    }
    check->cases = transcript.answers->count;
    return true;
}
