#include "contract/play_faults.h"

#include "base/bits.h"
#include "base/parallel.h"
#include "contract/faults.h"

typedef struct {
    uint64_t count;
    size_t batch, index; /* of the first */
} Tally;

typedef struct {
    const PositionList *list;
    Promise promise;
    const PlayerUnderTest *tested;
    Tally tally[MISPLAYS];
    GMutex lock;
} Survey;

json_t *play_say_allowed(const PositionList *list, const Visit *visit, MoveConstraint constraint,
                         GString *text) {
    const Rules *rules = list->rules;
    const uint64_t *state = states_at(rules, visit->states, 0);
    json_t *allowed = json_array();
    size_t left = 0;
    for (size_t m = 0; m < visit->moves.moves; m++)
        left += constraint_met(constraint, visit_after(visit, m));
    g_string_append(text, "allowed: ");
    for (size_t m = 0; m < visit->moves.moves; m++) {
        if (!constraint_met(constraint, visit_after(visit, m)))
            continue;
        rules->notation->say_move(rules, state, visit->moves.move[m], text);
        g_string_append(text, --left > 1 ? ", " : left ? " or " : "");
        json_push(allowed, rules->notation->move_json(rules, state, visit->moves.move[m]));
    }
    g_string_append_printf(text, " (the position is %s)\n",
                           value_names[evaluated_for(visit_before(visit, 0), constraint.side)]);
    return allowed;
}

json_t *play_fault_add(const PositionList *list, const PlayerUnderTest *tested, Misplay kind,
                       const Visit *visit, MoveConstraint constraint, Check *check) {
    json_t *fault = faults_find(check, kind);
    if (fault)
        return fault;
    const Rules *rules = list->rules;
    const uint64_t *state = states_at(rules, visit->states, 0);
    g_autoptr(PortValues) values = tested->values_at(tested->self, state);
    g_autoptr(GString) text = g_string_new(NULL);
    json_t *allowed = play_say_allowed(list, visit, constraint, text);
    fault = faults_add(check, kind, values, text->str);
    json_put(fault, "position", rules->notation->position_json(rules, state));
    json_put(fault, "allowed", allowed);
    return fault;
}

/* A row of whole words for each position. */
static uint64_t *outputs_at(const Survey *survey, const Visit *visit) {
    const Rules *rules = survey->list->rules;
    const PlayerUnderTest *tested = survey->tested;
    if (tested->outputs)
        return probe_run(tested->outputs, states_at(rules, visit->states, 0), visit->states->len);
    size_t words = words_for(rules->output_bits);
    uint64_t *rows = g_new0(uint64_t, visit->states->len * words);
    for (size_t i = 0; i < visit->states->len; i++) {
        g_autoptr(PortValues) values =
            tested->values_at(tested->self, states_at(rules, visit->states, i));
        values_get_row(values, rules->outputs, rows + i * words);
    }
    return rows;
}

/* A bit for each kind of fault in the answer at one position. */
static unsigned classify(const Survey *survey, const Visit *visit, size_t i,
                         const uint64_t *outputs) {
    const PositionList *list = survey->list;
    const Rules *rules = list->rules;
    const uint64_t *state = states_at(rules, visit->states, i);
    ptrdiff_t place =
        expansion_find(&visit->moves, i, rules->listing->decode(rules, state, outputs));
    if (place < 0)
        return 1U << (rules->listing->misplay ? rules->listing->misplay(rules, state, outputs)
                      : outputs[0] & 1        ? MISPLAY_ILLEGAL
                                              : MISPLAY_NO_MOVE);
    Promise promise = survey->promise;
    Evaluation from = visit_before(visit, i), to = visit_after(visit, place);
    PlygateSide side = from.turn;
    Value value = evaluated_for(from, side), after = evaluated_for(to, side);
    unsigned kinds = 0;
    if (!constraint_met(constraint_lookahead(from, promise.plies), to)) {
        bool wins = value == VALUE_WON && from.distance <= (uint32_t)MAX(promise.plies, 1);
        kinds = 1U << (wins ? MISPLAY_MISSED_WIN : MISPLAY_AVOIDABLE_LOSS);
    }
    if (promise.guarantee >= GUARANTEE_STRONG && after < value)
        kinds |= 1U << MISPLAY_LOST_VALUE;
    if (promise.guarantee == GUARANTEE_FASTEST && !kinds && after == VALUE_WON &&
        to.distance >= from.distance)
        kinds = 1U << MISPLAY_DELAYED_WIN;
    return kinds;
}

static json_t *add_example(const Survey *survey, Misplay kind, const Visit *visit, Check *check) {
    MoveConstraint constraint =
        constraint_promise(visit_before(visit, 0), survey->promise, VALUE_LOST);
    return play_fault_add(survey->list, survey->tested, kind, visit, constraint, check);
}

bool play_faults_at(const PositionList *list, Promise promise, const PlayerUnderTest *tested,
                    const Visit *visit, Check *check) {
    Survey survey = {list, promise, tested};
    g_autofree uint64_t *outputs = outputs_at(&survey, visit);
    unsigned kinds = classify(&survey, visit, 0, outputs);
    for (Misplay kind = 0; kind < MISPLAYS; kind++)
        if (kinds >> kind & 1)
            add_example(&survey, kind, visit, check);
    return !(kinds & low_bits(MISPLAY_ILLEGAL + 1));
}

static void survey_batch(void *context, size_t batch) {
    Survey *survey = context;
    g_auto(Visit) visit = list_visit(survey->list, batch, survey->promise.plays);
    g_autofree uint64_t *rows = outputs_at(survey, &visit);
    size_t words = words_for(survey->list->rules->output_bits);
    Tally found[MISPLAYS] = {0};
    for (size_t i = 0; i < visit.states->len; i++)
        for (unsigned kinds = classify(survey, &visit, i, rows + i * words); kinds;
             kinds &= kinds - 1)
            if (found[__builtin_ctz(kinds)].count++ == 0)
                found[__builtin_ctz(kinds)] = (Tally){1, batch, i};
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&survey->lock);
    for (Misplay kind = 0; kind < MISPLAYS; kind++) {
        Tally *all = &survey->tally[kind];
        if (found[kind].count && (!all->count || batch < all->batch))
            *all = (Tally){all->count, batch, found[kind].index};
        all->count += found[kind].count;
    }
}

void play_faults_survey(const PositionList *list, Promise promise, const PlayerUnderTest *tested,
                        Check *check) {
    Survey survey = {list, promise, tested};
    job_progress(check->job, "sorting the faults");
    parallel_for(list_batches(list), survey_batch, &survey);
    for (Misplay kind = 0; kind < MISPLAYS; kind++) {
        Tally tally = survey.tally[kind];
        if (!tally.count)
            continue;
        g_auto(Visit) batch = list_visit(list, tally.batch, promise.plays);
        g_auto(Visit) first = visit_one(list, states_at(list->rules, batch.states, tally.index),
                                        visit_entry(&batch, tally.index));
        json_put(add_example(&survey, kind, &first, check), "positions",
                 json_integer((json_int_t)tally.count));
    }
}
