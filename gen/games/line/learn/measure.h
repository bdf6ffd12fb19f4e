/* The measures of a small game, on bitboards. A measure scores the free places of a position:
 * `win` by the lines that a stone there completes, `fork` by the different places at which it
 * threatens to win next, and `block` and `prevent` by the same for the opponent. These four are the
 * tactics. `density` counts the lines through a place. */
#pragma once

#include "games/line/learn/move_table.h"

/* PLYGATE_WIN to PLYGATE_PREVENT take a threshold. PLYGATE_DENSITY takes none. */
enum { TACTICS = PLYGATE_PREVENT + 1, MOST_THRESHOLD = 3 };

typedef struct Measures Measures;

/* The bitboard has at most MOVE_TABLE_MOST_PLACES places. */
Measures *measures_new(const Bitboard *bitboard);
void measures_free(Measures *measures);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Measures, measures_free)

/* The places whose score reaches each threshold from 1 to MOST_THRESHOLD. */
typedef struct {
    CellMask at_least[MOST_THRESHOLD + 1];
} Reading;

Reading measure_tactic(const Measures *measures, PlygateRuleKind kind, Position position);

/* What a tactic, PLYGATE_DENSITY or PLYGATE_ANY proposes. */
CellMask measure_proposals(const Measures *measures, PlygateRuleKind kind, int threshold,
                           Position position);
