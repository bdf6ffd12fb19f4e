/* Chooses the order of the measures, and their thresholds, that errs at the fewest positions. */
#pragma once

#include "base/job.h"
#include "games/line/learn/draft.h"

/* Tactics, each with a threshold, and then a rule that always has a move. */
typedef struct {
    int count;
    Step step[TACTICS + 1];
} Order;

typedef struct {
    Order best;
    bool suffices;          /* `best` meets the guarantee; if false, no order does */
    uint64_t errors;        /* live positions where its move is not allowed; no order has fewer */
    Position example;       /* one of those with the fewest stones */
    bool unique;            /* no other order is as good, with any thresholds */
    bool unique_thresholds; /* no other thresholds are as good in this order */
    Order rival;            /* an equally good choice, unless both flags above are set */
    int critical;           /* counterexamples that Z3 was given */
    int sound; /* steps of `best` before the first that ever makes a move not allowed */
    uint64_t decided[TACTICS + 1]; /* live positions at which each step of `best` moves */
} Ordering;

/* Of equally good orders it gives the one nearest to win, block, fork, prevent. `without` has a
 * bit for each PlygateRuleKind that may not be used. */
Ordering order_measures(Job *job, const MoveTable *move_table, const Measures *measures,
                        Guarantee guarantee, unsigned without);

Draft order_draft(const Order *order, const Bitboard *bitboard, const Measures *measures);
