/* The commands that reproduce the figures of the paper on Nim. */
#pragma once

#include "base/folder.h"
#include "base/job.h"
#include "base/result.h"
#include "games/nim/circuit.h"
#include "plan/plan.h"

#include <stdint.h>

/* The cost of Nim's rollouts, by the paper's formulas. */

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

/* The proposition that B rollouts and a readout master Nim, checked at one size. */
void proposition_check(Job *job, int heaps, int bits, uint32_t seed, Result *result);

/* Depth and gates of Nim's circuits, as the number of heaps doubles. Of FolderFile: a CSV table and
 * an SVG plot. `most_heaps` is 2 or more. */
GArray *sweep_nim(Job *job, int most_heaps, int bits, Result *result);

/* The controller's run on one board, tick by tick, from the reference model. `heaps` is the board
 * as typed, such as "3,4,6". */
bool nim_trace(const Plan *plan, const char *heaps, Result *result, GError **error);
