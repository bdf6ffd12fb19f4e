#include "solve/table.h"

#include "solve/state_set.h"

void table_free(Table *table) {
    g_free(table->state);
    g_free(table->label);
    g_free(table->rank);
    g_free(table->first);
    g_free(table->edge);
    g_free(table);
}

typedef struct {
    Solution base;
    Table *table;
    PositionList list;
} TableSolution;

static const PositionList *list_of(const Solution *solution) {
    return &((const TableSolution *)solution)->list;
}

/* A linear search: to save memory, a solved table keeps no index. */
static uint32_t find_entry(const PositionList *list, const uint64_t *state) {
    const Rules *rules = list->rules;
    g_autofree uint64_t *images = g_new(uint64_t, (size_t)rules->symmetries * rules->words);
    g_auto(StateSet) orbit = state_set_new(rules->words);
    for (int i = rules_orbit(rules, state, images); i-- > 0;)
        state_set_add(&orbit, images + (size_t)i * rules->words);
    for (uint32_t entry = 0; entry < list->entries; entry++)
        if (state_set_find(&orbit, table_state(list->table, entry)) != NO_STATE)
            return entry;
    return NO_STATE;
}

static bool evaluate(const Solution *solution, const uint64_t *state, Evaluation *known) {
    uint32_t entry = find_entry(list_of(solution), state);
    if (entry != NO_STATE)
        *known = list_evaluate(list_of(solution), entry);
    return entry != NO_STATE;
}

static GArray *allowed_moves(const Solution *solution, const uint64_t *state, Promise promise) {
    uint32_t entry = find_entry(list_of(solution), state);
    g_assert(entry != NO_STATE);
    g_auto(Visit) visit = visit_one(list_of(solution), state, entry);
    Evaluation from = visit_before(&visit, 0);
    MoveConstraint constraint = constraint_promise(from, promise, evaluated_for(from, from.turn));
    GArray *moves = g_array_new(FALSE, FALSE, sizeof(Move));
    for (size_t m = 0; m < visit.moves.moves; m++)
        if (constraint_met(constraint, visit_after(&visit, m)))
            g_array_append_val(moves, visit.moves.move[m]);
    g_assert(moves->len > 0);
    return moves;
}

static StartValues start_values(const Solution *solution) {
    const Table *table = list_of(solution)->table;
    StartValues starts = {0};
    for (uint32_t entry = 0; entry < table->starts; entry++) {
        starts.all += table->label[entry].other_images + 1;
        starts.ending[table->label[entry].outcome] += table->label[entry].other_images + 1;
    }
    if (starts.ending[table->label[0].outcome] == starts.all)
        starts.value = table->label[0].outcome;
    return starts;
}

static void destroy(Solution *solution) {
    table_free(((TableSolution *)solution)->table);
    g_free(solution);
}

Solution *table_solution(Table *table) {
    static const SolutionClass class = {evaluate, allowed_moves, start_values, list_of, destroy};
    TableSolution *solution = g_new(TableSolution, 1);
    *solution =
        (TableSolution){{&class}, table, {table->rules, table->entries, table->starts, table}};
    return &solution->base;
}
