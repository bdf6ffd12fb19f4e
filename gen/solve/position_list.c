#include "solve/position_list.h"

#include "solve/state_set.h"
#include "solve/table.h"

enum { BATCH_POSITIONS = 8192, BATCH_BYTES = 1 << 24 /* of the states that moves lead to */ };

PositionList list_with_rules(const PositionList *list, const Rules *rules) {
    g_assert(rules->words == list->rules->words && rules->moves == list->rules->moves &&
             rules->symmetries == list->rules->symmetries);
    return (PositionList){rules, list->entries, list->starts, list->table};
}

const uint64_t *list_state(const PositionList *list, uint32_t entry) {
    return table_state(list->table, entry);
}

Evaluation list_evaluate(const PositionList *list, uint32_t entry) {
    const Table *table = list->table;
    g_assert(entry < table->entries);
    Label label = table->label[entry];
    return (Evaluation){table->rank[entry], label.turn, label.outcome, label.live, table->cyclic};
}

int list_class_size(const PositionList *list, uint32_t entry) {
    return list->table->label[entry].other_images + 1;
}

static void count_start(const Table *table, uint32_t entry, Census *census) {
    Label label = table->label[entry];
    census->starts += label.other_images + 1;
    if (label.outcome != census->outcome)
        census->outcome = OUTCOME_OPEN;
    if (label.outcome != OUTCOME_DRAW)
        census->longest_win = MAX(census->longest_win, (int64_t)table->rank[entry]);
}

static void count_live(const Table *table, uint32_t entry, Census *census) {
    Label label = table->label[entry];
    Value value = table_value(table, entry, label.turn);
    census->moves[label.turn] = true;
    census->legal_moves +=
        (uint64_t)(label.other_images + 1) * (table->first[entry + 1] - table->first[entry]);
    census->live[value] += label.other_images + 1;
    if (value == VALUE_WON) {
        guint level = (table->rank[entry] - 1) / 2;
        if (census->levels->len < level + 2)
            g_array_set_size(census->levels, level + 2);
        g_array_index(census->levels, uint64_t, level) += label.other_images + 1;
    }
    for (uint32_t e = table->first[entry]; census->alternates && e < table->first[entry + 1]; e++)
        census->alternates =
            table->label[table->edge[e]].turn != label.turn || !table->label[table->edge[e]].live;
}

Census list_census(const PositionList *list) {
    const Table *table = list->table;
    Census census = {.outcome = table->label[0].outcome,
                     .longest_win = -1,
                     .alternates = true,
                     .levels = g_array_new(FALSE, TRUE, sizeof(uint64_t))};
    g_array_set_size(census.levels, 1);
    for (uint32_t entry = 0; entry < table->entries; entry++) {
        census.positions += table->label[entry].other_images + 1;
        if (entry < table->starts)
            count_start(table, entry, &census);
        if (table->label[entry].live)
            count_live(table, entry, &census);
    }
    return census;
}

void census_clear(Census *census) {
    g_clear_pointer(&census->levels, g_array_unref);
}

static uint32_t batch_entries(const Table *table) {
    const Rules *rules = table->rules;
    size_t fitting = BATCH_BYTES / (rules->moves * rules_state_bytes(rules));
    return MAX((uint32_t)MIN(fitting, BATCH_POSITIONS) / rules->symmetries, 1);
}

size_t list_batches(const PositionList *list) {
    return (list->entries + batch_entries(list->table) - 1) / batch_entries(list->table);
}

/* Every position that some image of one entry can move to, with its own entry. */
typedef struct {
    uint32_t from;
    StateSet states;
    GArray *entries;
    uint64_t *images;
} Successors;

static void find_successors(const Table *table, uint32_t from, Successors *after) {
    const Rules *rules = table->rules;
    after->from = from;
    state_set_reset(&after->states);
    g_array_set_size(after->entries,
                     (table->first[from + 1] - table->first[from]) * rules->symmetries);
    for (uint32_t e = table->first[from]; e < table->first[from + 1]; e++) {
        rules->listing->images(rules, table_state(table, table->edge[e]), after->images);
        for (size_t s = 0; s < (size_t)rules->symmetries; s++)
            g_array_index(after->entries, uint32_t,
                          state_set_add(&after->states, after->images + s * rules->words)) =
                table->edge[e];
    }
}

Visit visit_positions(const PositionList *list, GArray *states, GArray *entries) {
    g_assert(states->len == entries->len);
    const Table *table = list->table;
    const Rules *rules = table->rules;
    Visit visit = {list, states, entries, expansion_new(rules->words)};
    const Expansion *moves = &visit.moves;
    rules->listing->expand(rules, states_at(rules, states, 0), states->len, &visit.moves);
    visit.reached = g_new(uint32_t, moves->moves);
    Successors after = {NO_STATE, state_set_new(rules->words),
                        g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                        g_new(uint64_t, (size_t)rules->symmetries * rules->words)};
    for (size_t i = 0; i < states->len; i++) {
        uint32_t entry = visit_entry(&visit, i);
        if (words_equal(states_at(rules, states, i), table_state(table, entry), rules->words)) {
            memcpy(visit.reached + moves->first[i], table->edge + table->first[entry],
                   (moves->first[i + 1] - moves->first[i]) * sizeof *visit.reached);
            continue;
        }
        if (after.from != entry)
            find_successors(table, entry, &after);
        for (size_t m = moves->first[i]; m < moves->first[i + 1]; m++) {
            uint32_t number = state_set_find(&after.states, expansion_next(moves, m));
            g_assert(number != NO_STATE);
            visit.reached[m] = g_array_index(after.entries, uint32_t, number);
        }
    }
    state_set_clear(&after.states);
    g_array_unref(after.entries);
    g_free(after.images);
    return visit;
}

Visit visit_one(const PositionList *list, const uint64_t *state, uint32_t entry) {
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    return visit_positions(list, g_array_append_vals(rules_new_states(list->rules), state, 1),
                           g_array_append_val(entries, entry));
}

Visit list_visit(const PositionList *list, size_t batch, PlygateSide side) {
    const Table *table = list->table;
    const Rules *rules = table->rules;
    GArray *states = rules_new_states(rules),
           *entries = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    uint32_t from = (uint32_t)batch * batch_entries(table), count = 0;
    g_array_set_size(states, BATCH_POSITIONS);
    g_array_set_size(entries, BATCH_POSITIONS);
    for (uint32_t entry = from; entry < MIN(from + batch_entries(table), table->entries); entry++) {
        if (!table->label[entry].live ||
            (side != PLYGATE_EITHER && table_turn(table, entry) != side))
            continue;
        for (int left = list_class(list, entry, states_at(rules, states, count)); left > 0; left--)
            g_array_index(entries, uint32_t, count++) = entry;
    }
    return visit_positions(list, g_array_set_size(states, count), g_array_set_size(entries, count));
}

void visit_mark(const Visit *visit, size_t position, MoveConstraint constraint, bool *allowed) {
    for (size_t m = visit->moves.first[position]; m < visit->moves.first[position + 1]; m++)
        allowed[m] = constraint_met(constraint, visit_after(visit, m));
}

void visit_clear(Visit *visit) {
    g_clear_pointer(&visit->states, g_array_unref);
    g_clear_pointer(&visit->entries, g_array_unref);
    expansion_clear(&visit->moves);
    g_clear_pointer(&visit->reached, g_free);
}
