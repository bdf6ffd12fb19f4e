/* The cost of Nim's rollouts, by the paper's formulas. */
#pragma once

#include "games/nim/circuit.h"

/* The moves of rollout `head`: the sum over the heaps of (h >> head) + (h mod 2^head). It is
 * exact below 2^53; `odd` always is. */
double nim_rollout_length(const uint64_t *board, int heaps, int head, bool *odd);

typedef struct {
    double ticks;
    int rollouts;
} RunCost;

RunCost nim_run_cost(const uint64_t *board, int heaps, int bits, bool early);

/* The ticks of the worst case: every heap is full, and there is no early exit. */
double nim_most_ticks(int heaps, int bits);

/* The paper's bound on the depth in ARCH_AC0; 0 for NIM_DIRECT. */
int nim_depth_bound(NimCircuit circuit);
