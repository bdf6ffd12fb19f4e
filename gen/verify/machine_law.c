/* The `law` check of a state machine, for every input sequence that follows the handshake.
 *
 * ABC first proves that every answer equals the one that the machine gives straight after a reset.
 * That first answer is a combinational circuit, which is checked like any other core. If the
 * answers vary, ABC proves instead that each is in a list of correct answers.
 *
 * The unrolling starts at one cycle an answer, and grows whenever a counterexample is merely late.
 */
#include "base/error.h"
#include "contract/law.h"
#include "verify/machine_model.h"
#include "verify/machine_replay.h"
#include "verify/sat.h"

enum { MOST_UNROLLED_GATES = 1 << 21, MOST_STEPS_SHOWN = 32 };

typedef struct {
    VerifyContext *context;
    const Questions *questions;
    Unrolled machine;
    Check *check;
} Proof;

/* Lists the history in the counterexample, and writes the bench that replays it. */
static bool show_history(const Proof *p, const Questions *history, GError **error) {
    Check *check = p->check;
    const GArray *script = history->script;
    g_autoptr(GString) text = g_string_new("The history since the reset:\n");
    json_t *steps = json_array();
    guint hidden = script->len - MIN(script->len, MOST_STEPS_SHOWN);
    json_int_t asked = 0;
    if (hidden)
        g_string_append_printf(text, "(%u earlier steps are only in --json)\n", hidden);
    for (guint i = 0; i < script->len; i++) {
        Step step = g_array_index(script, Step, i);
        PortValues values = cases_at(history->cases, step.place);
        json_push(steps, json_pack("{s:b, s:o}", "idle", step.idle, "inputs",
                                   machine_inputs_json(&values)));
        asked += !step.idle;
        if (i < hidden)
            continue;
        if (step.idle)
            g_string_append(text, "an idle cycle, with ");
        else
            g_string_append_printf(text, "question %" JSON_INTEGER_FORMAT ": ", asked);
        check->show(check->contract, &values, PORT_INPUT, text);
    }
    check_explain(check, text->str);
    json_put(check->counterexample, "history", steps);
    json_put(check->counterexample, "question", json_integer(asked - 1));
    return machine_write_bench(p->context, check, history, error);
}

static bool show_fault(const Proof *p, const Replay *replay, GError **error) {
    const Questions *history = &replay->history;
    guint last = history->script->len - 1;
    while (g_array_index(history->script, Step, last).idle)
        last--;
    PortValues got = cases_at(history->cases, g_array_index(history->script, Step, last).place);
    const char *where =
        p->questions->list && !questions_is_live(p->questions, &got) ? MACHINE_NOT_LIVE : "";
    g_autofree char *name = promise_name(p->context->contract->promise);
    if (replay->end == REPLAY_HANGS)
        check_conclude(p->check, CHECK_FAILED,
                       "it does not finish: `done` is still low after %d cycles (--max-cycles)%s",
                       replay->most_cycles, where);
    else if (replay->end == REPLAY_ANSWER_CHANGES)
        check_conclude(p->check, CHECK_FAILED, "the answer changes while `done` is high%s", where);
    else
        check_conclude(p->check, CHECK_FAILED, "not %s: it gives a wrong answer%s", name, where);
    check_witness(p->check, &got, NULL, NULL);
    if (replay->uses_free_bits)
        check_explain(p->check, "The run chooses values for undefined bits or uninitialised "
                                "registers, where a simulator shows X.\n");
    return show_history(p, history, error);
}

static char *say_handshake(const Proof *p) {
    return p->machine.handshake
               ? g_strdup_printf("in every history, a steady answer within %d cycle%s",
                                 p->machine.cycles, p->machine.cycles == 1 ? "" : "s")
               : g_strdup("in every history");
}

/* Every answer is known to be this circuit's, so its faults are the machine's. */
static bool judge_first_answer(const Proof *p, const Net *circuit, GError **error) {
    Check *check = p->check;
    const char *tool = check->tool;
    law_prove(p->context->contract, circuit, check);
    check->tool = tool;
    g_autofree char *handshake = say_handshake(p);
    if (check->status == CHECK_PROVED)
        check_conclude(check, CHECK_PROVED, "%s: %s", handshake, check->detail);
    if (check->status != CHECK_FAILED)
        return true;
    g_auto(Questions) history = questions_none(p->context->contract);
    g_autoptr(PortValues) values = values_new(p->context->contract->ports);
    Cases *replay = cases_new(values->net); /* the check outlives the circuit */
    for (uint32_t i = 0; i < check->replay->count; i++) {
        PortValues asked = cases_at(check->replay, i);
        values_take(values, &asked);
        cases_add(replay, values);
        cases_add(history.cases, values);
        g_array_append_vals(history.script, &(Step){i, false}, 1);
    }
    cases_free(check->replay);
    check->replay = replay;
    return show_history(p, &history, error);
}

typedef enum { SEARCH_UNDECIDED, SEARCH_HOLDS, SEARCH_FAULT, SEARCH_LATE, SEARCH_VARIES } Search;

/* A fault concludes the check. After a late answer, more cycles are to be unrolled. */
static Search search(Proof *p, const Net *judge, GError **error) {
    g_autoptr(Net) model = machine_model(&p->machine, judge);
    g_autoptr(Cases) trace = NULL;
    if (!sat_model_check(&p->context->runner, model, &trace, error))
        return SEARCH_UNDECIDED;
    if (!trace)
        return SEARCH_HOLDS;
    g_auto(Replay) replay = machine_replay(p->context, p->questions, judge, trace);
    int cycles = p->machine.cycles;
    if (replay.end == REPLAY_NOT_ADMITTED) {
        fail_undecided(error, "ABC's counterexample asks a position that play cannot reach, and "
                              "the game is too large to list the others");
        return SEARCH_UNDECIDED;
    }
    if (replay.end != REPLAY_NO_FAULT)
        return show_fault(p, &replay, error) ? SEARCH_FAULT : SEARCH_UNDECIDED;
    if (replay.most_cycles <= cycles)
        return SEARCH_VARIES;
    p->machine.cycles =
        MIN(MAX(replay.most_cycles, cycles + cycles / 2), machine_most_cycles(p->context));
    return SEARCH_LATE;
}

static bool can_unroll(const Proof *p, GError **error) {
    const Net *net = p->machine.netlist->net;
    uint64_t gates = net_size(net) + 2 * (uint64_t)net_port_bits(net, PORT_REGISTER);
    return gates * ((uint64_t)p->machine.cycles + MACHINE_RESET_EDGES + MACHINE_REST_EDGES) <=
               MOST_UNROLLED_GATES ||
           fail_undecided(error,
                          "an answer takes %d cycles of %" G_GUINT64_FORMAT
                          " gates, and the model checker takes %d gates in all",
                          p->machine.cycles, gates, MOST_UNROLLED_GATES);
}

static bool prove_varying(Proof *p, GError **error) {
    g_autoptr(Net) judge = judge_by_listing(p->questions);
    if (!judge)
        return fail_undecided(error, "its answer to a question depends on the history, and the "
                                     "game is too large to list every right answer");
    Search found = SEARCH_LATE;
    while (found == SEARCH_LATE)
        found = can_unroll(p, error) ? search(p, judge, error) : SEARCH_UNDECIDED;
    if (found == SEARCH_VARIES)
        return fail_undecided(error, "its answer to a question depends on the history, and some "
                                     "answers are right or wrong only by the rest of the game");
    if (found == SEARCH_HOLDS) {
        g_autofree char *handshake = say_handshake(p);
        g_autofree char *name = promise_name(p->context->contract->promise);
        check_conclude(p->check, CHECK_PROVED, "%s: %s%s, with moves that vary", handshake, name,
                       p->context->contract->promise.guarantee == GUARANTEE_LEGAL ? " only" : "");
    }
    return found != SEARCH_UNDECIDED;
}

bool check_machine_law(VerifyContext *context, Check *check, GError **error) {
    if (!context->netlist)
        return fail_undecided(error, "it cannot be synthesised: %s", context->unsynthesisable);
    g_auto(Questions) questions = questions_new(context->contract);
    bool handshake = machine_has_handshake(context);
    int cycles = handshake ? 1 : machine_most_cycles(context);
    Proof p = {
        context, &questions, {context->contract, context->netlist, handshake, cycles}, check};
    while (can_unroll(&p, error)) {
        job_progress(check->job, "unrolling the state machine");
        g_autoptr(Net) circuit = machine_first_answer(&p.machine);
        g_autoptr(Net) judge = judge_by_circuit(&questions, circuit);
        Search found = search(&p, judge, error);
        if (found == SEARCH_HOLDS)
            return judge_first_answer(&p, circuit, error);
        if (found == SEARCH_VARIES)
            return prove_varying(&p, error);
        if (found != SEARCH_LATE)
            return found == SEARCH_FAULT;
    }
    return false;
}
