#include "core/play_faults.h"

#include "base/bits.h"
#include "base/parallel.h"
#include "contract/faults.h"

typedef struct {
    uint64_t count;
    size_t batch, index; /* of the first */
} Tally;

typedef struct {
    const Table *table;
    Promise promise;
    const Contestant *contestant;
    Tally tally[MISPLAYS];
    GMutex lock;
} Survey;

json_t *play_say_allowed(const Table *table, const Visit *visit, Demand demand, GString *text) {
    const Rules *rules = table->rules;
    const uint64_t *state = states_at(rules, visit->states, 0);
    json_t *allowed = json_array();
    size_t left = 0;
    for (size_t m = 0; m < visit->moves.moves; m++)
        left += demand_met(table, demand, visit->reached[m]);
    g_string_append(text, "allowed: ");
    for (size_t m = 0; m < visit->moves.moves; m++) {
        if (!demand_met(table, demand, visit->reached[m]))
            continue;
        rules->notation->say_move(rules, state, visit->moves.move[m], text);
        g_string_append(text, --left > 1 ? ", " : left ? " or " : "");
        json_push(allowed, rules->notation->move_json(rules, state, visit->moves.move[m]));
    }
    g_string_append_printf(text, " (the position is %s)\n",
                           value_names[table_value(table, visit_entry(visit, 0), demand.side)]);
    return allowed;
}

json_t *play_fault_add(const Table *table, const Contestant *contestant, Misplay kind,
                       const Visit *visit, Demand demand, Check *check) {
    json_t *fault = faults_find(check, kind);
    if (fault)
        return fault;
    const Rules *rules = table->rules;
    const uint64_t *state = states_at(rules, visit->states, 0);
    g_autoptr(PortValues) values = contestant->values_at(contestant->self, state);
    g_autoptr(GString) text = g_string_new(NULL);
    json_t *allowed = play_say_allowed(table, visit, demand, text);
    fault = faults_add(check, kind, values, text->str);
    json_put(fault, "position", rules->notation->position_json(rules, state));
    json_put(fault, "allowed", allowed);
    return fault;
}

/* A row of whole words for each position. */
static uint64_t *outputs_at(const Survey *survey, const Visit *visit) {
    const Rules *rules = survey->table->rules;
    const Contestant *contestant = survey->contestant;
    if (contestant->outputs)
        return probe_run(contestant->outputs, states_at(rules, visit->states, 0),
                         visit->states->len);
    size_t words = words_for(rules->output_bits);
    uint64_t *rows = g_new0(uint64_t, visit->states->len * words);
    for (size_t i = 0; i < visit->states->len; i++) {
        g_autoptr(PortValues) values =
            contestant->values_at(contestant->self, states_at(rules, visit->states, i));
        values_get_row(values, rules->outputs, rows + i * words);
    }
    return rows;
}

/* A bit for each kind of fault in the answer at one position. */
static unsigned classify(const Survey *survey, const Visit *visit, size_t i,
                         const uint64_t *outputs) {
    const Table *table = survey->table;
    const Rules *rules = table->rules;
    const uint64_t *state = states_at(rules, visit->states, i);
    ptrdiff_t place =
        expansion_find(&visit->moves, i, rules->listing->decode(rules, state, outputs));
    if (place < 0)
        return 1U << (rules->listing->misplay ? rules->listing->misplay(rules, state, outputs)
                      : outputs[0] & 1        ? MISPLAY_ILLEGAL
                                              : MISPLAY_NO_MOVE);
    Promise promise = survey->promise;
    uint32_t entry = visit_entry(visit, i), reached = visit->reached[place];
    PlygateSide side = table_turn(table, entry);
    Value value = table_value(table, entry, side), after = table_value(table, reached, side);
    unsigned kinds = 0;
    if (!demand_met(table, table_demand_ahead(table, entry, promise.plies), reached)) {
        bool wins = value == VALUE_WON && table->rank[entry] <= (uint32_t)MAX(promise.plies, 1);
        kinds = 1U << (wins ? MISPLAY_MISSED_WIN : MISPLAY_AVOIDABLE_LOSS);
    }
    if (promise.guarantee >= GUARANTEE_STRONG && after < value)
        kinds |= 1U << MISPLAY_LOST_VALUE;
    if (promise.guarantee == GUARANTEE_FASTEST && !kinds && after == VALUE_WON &&
        table->rank[reached] >= table->rank[entry])
        kinds = 1U << MISPLAY_DELAYED_WIN;
    return kinds;
}

static json_t *add_example(const Survey *survey, Misplay kind, const Visit *visit, Check *check) {
    const Table *table = survey->table;
    Promise promise = survey->promise;
    uint32_t entry = visit_entry(visit, 0);
    Demand demand = promise.plies ? table_demand_ahead(table, entry, promise.plies)
                                  : table_demand(table, entry, promise.guarantee, VALUE_LOST);
    return play_fault_add(table, survey->contestant, kind, visit, demand, check);
}

bool play_faults_at(const Table *table, Promise promise, const Contestant *contestant,
                    const Visit *visit, Check *check) {
    Survey survey = {table, promise, contestant};
    g_autofree uint64_t *outputs = outputs_at(&survey, visit);
    unsigned kinds = classify(&survey, visit, 0, outputs);
    for (Misplay kind = 0; kind < MISPLAYS; kind++)
        if (kinds >> kind & 1)
            add_example(&survey, kind, visit, check);
    return !(kinds & low_bits(MISPLAY_ILLEGAL + 1));
}

static void survey_batch(void *context, size_t batch) {
    Survey *survey = context;
    g_auto(Visit) visit = table_visit(survey->table, batch, survey->promise.plays);
    g_autofree uint64_t *rows = outputs_at(survey, &visit);
    size_t words = words_for(survey->table->rules->output_bits);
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

void play_faults_survey(const Table *table, Promise promise, const Contestant *contestant,
                        Check *check) {
    Survey survey = {table, promise, contestant};
    job_progress(check->job, "sorting the faults");
    parallel_for(table_batches(table), survey_batch, &survey);
    for (Misplay kind = 0; kind < MISPLAYS; kind++) {
        Tally tally = survey.tally[kind];
        if (!tally.count)
            continue;
        g_auto(Visit) batch = table_visit(table, tally.batch, promise.plays);
        g_auto(Visit) first = visit_one(table, states_at(table->rules, batch.states, tally.index),
                                        visit_entry(&batch, tally.index));
        json_put(add_example(&survey, kind, &first, check), "positions",
                 json_integer((json_int_t)tally.count));
    }
}
