#include "solve/solve.h"

#include "base/error.h"
#include "solve/budget.h"
#include "solve/table.h"

/* Settles a live entry whose edges all lead to settled ones. */
static void settle(Table *table, uint32_t entry) {
    PlygateSide side = table_turn(table, entry);
    uint32_t soonest_win = UINT32_MAX, latest_loss = 0;
    bool can_draw = false;
    for (uint32_t e = table->first[entry]; e < table->first[entry + 1]; e++) {
        uint32_t to = table->edge[e];
        g_assert(table->label[to].outcome != OUTCOME_OPEN);
        Value value = table_value(table, to, side);
        if (value == VALUE_WON)
            soonest_win = MIN(soonest_win, table->rank[to] + 1);
        else if (value == VALUE_LOST)
            latest_loss = MAX(latest_loss, table->rank[to] + 1);
        else
            can_draw = true;
    }
    bool wins = soonest_win < UINT32_MAX;
    Outcome outcome =
        !wins && can_draw ? OUTCOME_DRAW : outcome_won_by(wins ? side : other_side(side));
    table->label[entry].outcome = outcome & 3U;
    table->rank[entry] = wins ? soonest_win : can_draw ? 0 : latest_loss;
}

/* The reversed edges: entry i is reached from source[first[i]] up to source[first[i + 1]]. */
typedef struct {
    uint32_t *first, *source;
} Sources;

static Sources find_sources(const Table *table) {
    uint32_t edges = table->first[table->entries];
    Sources sources = {g_new0(uint32_t, (size_t)table->entries + 1), g_new(uint32_t, edges)};
    for (uint32_t e = 0; e < edges; e++)
        sources.first[table->edge[e]]++;
    for (uint32_t entry = 0; entry < table->entries; entry++)
        sources.first[entry + 1] += sources.first[entry];
    for (uint32_t entry = 0; entry < table->entries; entry++)
        for (uint32_t e = table->first[entry]; e < table->first[entry + 1]; e++)
            sources.source[--sources.first[table->edge[e]]] = entry;
    return sources;
}

/* Sets `left` to each entry's number of edges, and queues the entries without any. */
static uint32_t queue_ends(const Table *table, uint32_t *left, uint32_t *queue) {
    uint32_t queued = 0;
    for (uint32_t entry = 0; entry < table->entries; entry++)
        if ((left[entry] = table->first[entry + 1] - table->first[entry]) == 0)
            queue[queued++] = entry;
    return queued;
}

/* A topological sort from the ends takes in every entry unless there is a cycle. */
static bool has_cycle(const Table *table, Sources sources, uint32_t *left, uint32_t *queue) {
    uint32_t queued = queue_ends(table, left, queue);
    for (uint32_t at = 0; at < queued; at++)
        for (uint32_t s = sources.first[queue[at]]; s < sources.first[queue[at] + 1]; s++)
            if (--left[sources.source[s]] == 0)
                queue[queued++] = sources.source[s];
    return queued < table->entries;
}

/* Wins spread back from the ends in the order of their ranks. So the first win that reaches an
 * entry is its soonest, and the loss that uses up its last edge is its latest. */
static void spread_wins(Table *table, Sources sources, uint32_t *left, uint32_t *queue) {
    for (uint32_t at = 0, queued = queue_ends(table, left, queue); at < queued; at++) {
        uint32_t to = queue[at];
        Outcome outcome = table->label[to].outcome;
        g_assert(at == 0 || table->rank[queue[at - 1]] <= table->rank[to]);
        for (uint32_t s = sources.first[to]; outcome != OUTCOME_DRAW && s < sources.first[to + 1];
             s++) {
            uint32_t from = sources.source[s];
            if (table->label[from].outcome != OUTCOME_OPEN ||
                (outcome != outcome_won_by(table_turn(table, from)) && --left[from] > 0))
                continue;
            table->label[from].outcome = outcome & 3U;
            table->rank[from] = table->rank[to] + 1;
            queue[queued++] = from;
        }
    }
    for (uint32_t entry = 0; entry < table->entries; entry++)
        if (table->label[entry].outcome == OUTCOME_OPEN)
            table->label[entry].outcome = OUTCOME_DRAW;
}

void solve_table(Table *table) {
    /* One backward sweep does it, without the memory for a second copy of the edges. */
    if (table->ordered) {
        for (uint32_t entry = table->entries; entry-- > 0;)
            if (table->label[entry].live)
                settle(table, entry);
        return;
    }
    Sources sources = find_sources(table);
    g_autofree uint32_t *left = g_new(uint32_t, table->entries);
    g_autofree uint32_t *queue = g_new(uint32_t, table->entries);
    table->cyclic = has_cycle(table, sources, left, queue);
    spread_wins(table, sources, left, queue);
    g_free(sources.first);
    g_free(sources.source);
}

Solution *solve(Job *job, const Rules *rules, const char *advice, GError **error) {
    g_autoptr(Table) table = table_enumerate(job, rules, LIST_MOST_POSITIONS);
    if (!table) {
        fail_input(error,
                   "%s is too large to solve: the limit is %d positions, with %d moves among "
                   "them, in %d MB of memory; %s",
                   rules->title, LIST_MOST_POSITIONS, LIST_MOST_MOVES,
                   (int)(budget_bytes() / 1000000), advice);
        return NULL;
    }
    job_progress(job, "solving %u classes of positions", table->entries);
    solve_table(table);
    job_progress(job, "checking the table");
    return table_check(table, error) ? table_solution(g_steal_pointer(&table)) : NULL;
}

bool solve_if_small(const Rules *rules, uint64_t most, Solution **solution, GError **error) {
    g_autoptr(Table) table = table_enumerate(NULL, rules, most);
    *solution = NULL;
    if (!table)
        return true;
    solve_table(table);
    if (table_check(table, error))
        *solution = table_solution(g_steal_pointer(&table));
    return *solution != NULL;
}

bool solve_fits(Job *job, const Rules *rules, uint64_t most_positions, uint32_t most_moves) {
    g_autoptr(Table) table = table_enumerate(job, rules, most_positions);
    return table && table->first[table->entries] <= most_moves;
}
