#include "solve/visit.h"

#include "solve/state_set.h"

enum { BATCH_POSITIONS = 8192, BATCH_BYTES = 1 << 24 /* of the states that moves lead to */ };

static uint32_t batch_entries(const Table *table) {
    const Rules *rules = table->rules;
    size_t fitting = BATCH_BYTES / (rules->moves * rules_state_bytes(rules));
    return MAX((uint32_t)MIN(fitting, BATCH_POSITIONS) / rules->symmetries, 1);
}

size_t table_batches(const Table *table) {
    return (table->entries + batch_entries(table) - 1) / batch_entries(table);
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

Visit visit_positions(const Table *table, GArray *states, GArray *entries) {
    const Rules *rules = table->rules;
    Visit visit = {states, entries, expansion_new(rules->words)};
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

Visit visit_one(const Table *table, const uint64_t *state, uint32_t entry) {
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    return visit_positions(table, g_array_append_vals(rules_new_states(table->rules), state, 1),
                           g_array_append_val(entries, entry));
}

Visit table_visit(const Table *table, size_t batch, PlygateSide side) {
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
        for (int left =
                 rules_orbit(rules, table_state(table, entry), states_at(rules, states, count));
             left > 0; left--)
            g_array_index(entries, uint32_t, count++) = entry;
    }
    return visit_positions(table, g_array_set_size(states, count),
                           g_array_set_size(entries, count));
}

void visit_clear(Visit *visit) {
    g_clear_pointer(&visit->states, g_array_unref);
    g_clear_pointer(&visit->entries, g_array_unref);
    expansion_clear(&visit->moves);
    g_clear_pointer(&visit->reached, g_free);
}
