/* From a game's rules to a law, with what was found on the way. */
#pragma once

#include "games/line/learn/order.h"
#include "games/line/pairing.h"
#include "synth/policy.h"

typedef enum {
    LAW_DERIVED,
    LAW_FIVE_RULE,
    LAW_FIVE_RULE_FORCING,
    LAW_THREAT,
    LAW_PAIRING,
    LAW_LOOKAHEAD,
} LawName;

typedef struct {
    Board *board;
    Symmetry *symmetry;
    Bitboard *bitboard; /* NULL past BITBOARD_MOST_PLACES */
    Rules *rules;
    LawName name;
    Promise promise;  /* that the law is to keep */
    unsigned without; /* LAW_DERIVED: as order_measures takes it */

    Table *table; /* after strategy_solve */

    /* After strategy_make_law there is one of these two. */
    PlygateLaw *law; /* a list of rules */
    Policy *policy;  /* lookahead, perhaps with a decision tree */

    Solution *solution; /* where the pattern learner has run, and then also: */
    Ordering ordering;
    Pairing pairing; /* LAW_PAIRING */
} Strategy;

/* Takes the board. */
Strategy *strategy_new(Job *job, Board *board, LawName name, Promise promise);
void strategy_free(Strategy *strategy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Strategy, strategy_free)

/* An upper bound on the positions: the ways to lay out the stones of each ply, lines or no lines.
 */
double board_arrangements(const Board *board);

/* Whether the pattern learner takes this board. Such a board is always small enough to solve. */
bool board_suits_patterns(const Board *board);

/* Does nothing if there is a table already. A game that is too large is bad input. The message ends
 * in the laws that still apply, or in `advice`. */
bool strategy_solve(Job *job, Strategy *strategy, GError **error);
bool strategy_solve_advising(Job *job, Strategy *strategy, const char *advice, GError **error);

/* LAW_DERIVED needs the table. */
bool strategy_make_law(Job *job, Strategy *strategy, GError **error);

Net *strategy_circuit(const Strategy *strategy, Arch arch, GError **error);

/* Where there is a `solution`: another law with the same promise, that does without more measures.
 * NULL if the pattern learner gives up. */
PlygateLaw *strategy_other_law(Job *job, const Strategy *strategy, unsigned without);

/* What a law that is not derived has on any board, by the way that it is made. */
Guarantee guarantee_by_construction(const Strategy *strategy);
