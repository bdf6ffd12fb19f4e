/* Reference model of subtraction games. A move takes one of a fixed set of amounts from one heap,
 * and a player who cannot move loses. */
#pragma once

#include "plygate/nim.h"

enum {
    PLYGATE_MOST_MOVES = 1024,
    PLYGATE_LARGEST_MOVE = 65536,
    PLYGATE_LONGEST_TABLE = 8192, /* pre-period plus period */
};

/* The amounts, ascending. */
typedef struct {
    int count;
    uint32_t amount[PLYGATE_MOST_MOVES];
} PlygateMoves;

/* The values of the first `count` heap sizes: their Grundy values, or else 1 for won and 0 for
 * lost, which is all that one heap alone needs. */
void plygate_subtraction_values(const PlygateMoves *moves, bool grundy, uint16_t *values,
                                size_t count);

typedef struct {
    PlygateMoves moves;
    size_t heaps;
    uint32_t preperiod, period;
    uint16_t value[PLYGATE_LONGEST_TABLE]; /* of the first preperiod + period sizes */
} PlygateSubtraction;

/* Fills in `game` for `heaps` heaps. False if its values do not repeat within the table, or if
 * memory runs out. */
bool plygate_subtraction_init(PlygateSubtraction *game, const PlygateMoves *moves, size_t heaps);

uint16_t plygate_subtraction_value(const PlygateSubtraction *game, uint64_t size);

/* The XOR of the heaps' values. The player to move wins unless it is 0. */
uint16_t plygate_subtraction_sum(const PlygateSubtraction *game, const uint64_t *board);

/* The smallest winning move on the first heap that has one; failing that, the smallest move on
 * the first heap that has any. */
PlygateHeapMove plygate_subtraction_choose(const PlygateSubtraction *game, const uint64_t *board);
