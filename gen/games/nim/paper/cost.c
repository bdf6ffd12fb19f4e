#include "games/nim/paper/paper.h"

double nim_rollout_length(const uint64_t *board, int heaps, int head, bool *odd) {
    double length = 0;
    *odd = false;
    for (int i = 0; i < heaps; i++) {
        uint64_t moves = (board[i] >> head) + (board[i] & ((UINT64_C(1) << head) - 1));
        length += (double)moves;
        *odd ^= moves & 1;
    }
    return length;
}

RunCost nim_run_cost(const uint64_t *board, int heaps, int bits, bool early) {
    RunCost cost = {1, 0};
    for (bool odd = false; cost.rollouts < bits && !(early && odd); cost.rollouts++)
        cost.ticks += nim_rollout_length(board, heaps, cost.rollouts, &odd) + 2;
    return cost;
}

double nim_most_ticks(int heaps, int bits) {
    uint64_t full = UINT64_MAX >> (64 - bits);
    double overhead = 2.0 * bits + 1;
    return heaps * (nim_run_cost(&full, 1, bits, false).ticks - overhead) + overhead;
}

int nim_depth_bound(NimCircuit circuit) {
    static const int bounds[] = {[NIM_POLICY] = 17,
                                 [NIM_READOUT] = 19,
                                 [NIM_RESTORE] = 20,
                                 [NIM_TICK] = 34,
                                 [NIM_CONTROLLER] = 34};
    return bounds[circuit];
}
