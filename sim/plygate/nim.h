/* Reference model of Nim and of its rollout controller. A board is an array of heap sizes. */
#pragma once

#include "plygate/model.h"

uint64_t plygate_nim_sum(const uint64_t *board, size_t heaps);

/* Reduces the first heap that XOR with `sum` makes smaller. If there is none, takes one stone from
 * the first non-empty heap. */
PlygateHeapMove plygate_nim_choose(const uint64_t *board, size_t heaps, uint64_t sum);

/* The two-frame rule's estimate of the nim-sum: the bits in which any heap has changed. */
uint64_t plygate_nim_change(const uint64_t *previous, const uint64_t *board, size_t heaps);

/* In misere play whoever takes the last stone loses, so the empty board counts as won. */
bool plygate_nim_misere_winning(const uint64_t *board, size_t heaps);
PlygateHeapMove plygate_nim_misere_choose(const uint64_t *board, size_t heaps);

/* Rollout policy `head`: takes 2^head stones from the first heap that has as many, or else one
 * stone from the first non-empty heap. */
PlygateHeapMove plygate_nim_policy(const uint64_t *board, size_t heaps, int head);

/* The nim-sum from the outcomes: bit j of `outcomes` is the parity of the moves of rollout j. */
uint64_t plygate_nim_rebuild(uint64_t outcomes, int bits);

typedef struct {
    size_t heaps;
    int bits;
    bool early; /* stop at the first outcome 1 */

    uint64_t *work; /* the board being played out: `heaps` entries, which the caller owns */
    int head;
    bool parity;   /* of the moves of this rollout */
    bool finished; /* this rollout has been seen to have no move left */
    bool running;
    bool done;
    uint64_t outcomes;
} PlygateNimController;

typedef enum {
    PLYGATE_TICK_RESET,
    PLYGATE_TICK_MOVE,
    PLYGATE_TICK_TEST,
    PLYGATE_TICK_RELOAD,
    PLYGATE_TICK_STOP,
    PLYGATE_TICK_IDLE,
} PlygateTick;

/* One rising edge. `rst` and `start` both load the board; only `start` without `rst` runs. */
PlygateTick plygate_nim_tick(PlygateNimController *state, const uint64_t *board, bool rst,
                             bool start);
