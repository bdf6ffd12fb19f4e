/* A line game as a search core sees it.
 *
 * Squares are renumbered as places: move m lands on one of the `height` places from m * height on,
 * which rise from the bottom of its column. Without gravity the height is 1. So the lowest place of
 * a set belongs to its lowest move. */
#pragma once

#include "core.h"
#include "plygate/judge.h"

enum { PLACE_WORDS = PLYGATE_MOST_CELLS / 64, BUNDLE_LINES = 4 };

typedef struct {
    uint64_t word[PLACE_WORDS];
} Places;

/* The arrays are by PlygateSide. */
typedef struct {
    Places stones[2], free;
    Places completing[2]; /* the threats, once the places that are not free are left out */
    bool has_line[2];
    PlygateSide side;
    int ply;
} LinePosition;

/* Lines of a board of one word, which the processor tests at once. An unused line is 0. */
typedef uint64_t Bundle __attribute__((vector_size(8 * BUNDLE_LINES), aligned(8)));

typedef struct {
    const PlygateLineGame *game;
    bool sided, limits_opening, counts_turns;
    int moves, height, turns;
    int cell[PLYGATE_MOST_CELLS], place[PLYGATE_MOST_CELLS];

    Places all, bottom, top;
    Places weighty[2]; /* a stone counts 1 for each of these that it is in */
    Places
        falling[2]; /* where the mover's threats count double, by the parity of the free places */

    /* A side's lines through place p are through[side][first[side][p] .. first[side][p + 1] - 1].
     */
    Places *line[2];
    int *through[2], first[2][PLYGATE_MOST_CELLS + 1];

    /* For a pruned game of up to 64 places: the same lines, in `bundles` bundles for each place. */
    Bundle *bundle;
    int bundles;

    LinePosition path[CORE_MOST_DEPTH + 1], *at;
} CoreLine;

/* CoreRules.search, for a game that has bundles. */
int plygate_core_bitboard_search(void *game, Pass *pass, int alpha, int beta, int depth);
