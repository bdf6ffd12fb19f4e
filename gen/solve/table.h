/* The listing solver's storage, behind a PositionList. Only the C files of gen/solve include this.
 */
#pragma once

#include "solve/solve.h"

typedef struct {
    uint8_t turn : 1;     /* a PlygateSide */
    uint8_t live : 1;     /* it is unfinished, and has a legal move */
    uint8_t outcome : 2;  /* an Outcome: how it ends with best play. Endless play is a draw. */
    uint8_t other_images; /* in its class */
} Label;

typedef struct Table {
    const Rules *rules;
    uint32_t entries, starts;
    uint64_t *state; /* of each entry: the first of its class that was met */
    Label *label;

    /* The plies to the end, where the winner hurries and the loser delays; 0 in a draw. */
    uint32_t *rank;

    /* Entry i has the edges from first[i] up to first[i + 1], one for each legal move of its
     * state and in their order. An edge is the entry that the move leads to. */
    uint32_t *first, *edge;

    bool ordered; /* every edge leads to a later entry */
    bool cyclic;  /* play can return to a class */
} Table;

void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

static inline const uint64_t *table_state(const Table *table, uint32_t entry) {
    return table->state + (size_t)entry * table->rules->words;
}

static inline PlygateSide table_turn(const Table *table, uint32_t entry) {
    return (PlygateSide)table->label[entry].turn;
}

static inline Value table_value(const Table *table, uint32_t entry, PlygateSide side) {
    return value_for(side, (Outcome)table->label[entry].outcome);
}

/* enumerate.c: a table without values, in which every live entry has OUTCOME_OPEN. Returns NULL
 * past `most` positions, LIST_MOST_MOVES edges or budget_bytes. The job may be NULL. */
Table *table_enumerate(Job *job, const Rules *rules, uint64_t most);

/* solve.c: fills in the outcomes and ranks. */
void solve_table(Table *table);

/* table_check.c, which shares no code with those: whether the table has exactly the reachable
 * positions, each with its true outcome and rank. The error names the first wrong entry. */
bool table_check(const Table *table, GError **error);

/* table_check.c: every entry, each before those that it leads to; or NULL if there is a cycle. */
uint32_t *table_topological_order(const Table *table);

/* Takes ownership of a checked table. */
Solution *table_solution(Table *table);
