#include "games/nim/paper/trial.h"

#include "games/nim/paper/paper.h"
#include "plygate/nim.h"

#include <math.h>

enum { MOST_EXHAUSTIVE_BITS = 20, MOST_SAMPLES = 2000, FEWEST_SAMPLES = 4 };
static const double MOST_STEPS = 0x1p29; /* ticks times heaps, in all */

typedef struct {
    int heaps, bits;
    uint64_t *board, *work;
    Trial trial;
} Bench;

/* Counts the faults on one board, and returns the player's move. */
static PlygateHeapMove try_board(Bench *b) {
    PlygateNimController state = {b->heaps, b->bits, false, b->work};
    uint64_t moves[64] = {0}, all = 0, evaluations = 1, *faults = b->trial.faults;
    for (bool start = true; !state.done; start = false, evaluations++)
        if (plygate_nim_tick(&state, b->board, false, start) == PLYGATE_TICK_MOVE)
            moves[state.head]++;
    uint64_t sum = plygate_nim_sum(b->board, b->heaps);
    for (int j = 0; j < b->bits; j++) {
        bool odd = false;
        faults[PART_LENGTH] += (double)moves[j] != nim_rollout_length(b->board, b->heaps, j, &odd);
        faults[PART_OUTCOMES] += (state.outcomes >> j ^ sum >> j ^ (j ? sum : 0)) & 1;
        all += moves[j];
    }
    uint64_t rebuilt = plygate_nim_rebuild(state.outcomes, b->bits);
    faults[PART_SUM] += rebuilt != sum;
    faults[PART_BOUND] += (double)all > b->bits * b->heaps * (ldexp(1, b->bits) - 1);
    faults[PART_EVALUATIONS] += evaluations != all + 2 * (uint64_t)b->bits + 2;
    PlygateHeapMove move = plygate_nim_choose(b->board, b->heaps, rebuilt);
    faults[PART_WINS] +=
        sum && (move.size >= b->board[move.heap] || (sum ^ b->board[move.heap] ^ move.size));
    b->trial.boards++;
    return move;
}

/* A move makes the board's code smaller, so one pass finds where the player beats everyone. */
static void try_all(Bench *b) {
    size_t count = (size_t)1 << b->heaps * b->bits, mask = ((size_t)1 << b->bits) - 1;
    g_autofree bool *wins = g_new0(bool, count);     /* with the player to move */
    g_autofree bool *cornered = g_new0(bool, count); /* with the opponent to move */
    for (size_t code = 0; code < count; code++) {
        cornered[code] = true;
        for (int i = 0; i < b->heaps; i++) {
            b->board[i] = code >> i * b->bits & mask;
            for (size_t taken = 1; cornered[code] && taken <= b->board[i]; taken++)
                cornered[code] = wins[code - (taken << i * b->bits)];
        }
        PlygateHeapMove move = try_board(b);
        wins[code] = move.valid && move.size < b->board[move.heap] &&
                     cornered[code - ((b->board[move.heap] - move.size) << move.heap * b->bits)];
        b->trial.faults[PART_WINS] += plygate_nim_sum(b->board, b->heaps) && !wins[code];
    }
}

static void random_board(GRand *random, uint64_t *board, int heaps, int bits) {
    for (int i = 0; i < heaps; i++) {
        uint64_t high = g_rand_int(random);
        board[i] = (high << 32 | g_rand_int(random)) >> (64 - bits);
    }
}

/* A rollout has no more moves than the board has stones. */
static void try_samples(Bench *b, GRand *random) {
    double ticks = nim_most_ticks(b->heaps, b->bits);
    int samples = (int)MIN(MOST_STEPS / b->heaps / ticks, MOST_SAMPLES);
    if (samples < FEWEST_SAMPLES) {
        samples = MAX(FEWEST_SAMPLES, MOST_SAMPLES / MAX(b->heaps, 16));
        b->trial.most_stones = (uint64_t)MAX(MOST_STEPS / 4 / samples / b->heaps / b->bits, 1);
    }
    while (samples-- > 0) {
        uint64_t stones = b->trial.most_stones;
        int start = g_rand_int_range(random, 0, b->heaps);
        random_board(random, b->board, b->heaps, b->bits);
        for (int i = 0; b->trial.most_stones && i < b->heaps; i++) {
            uint64_t *heap = &b->board[(start + i) % b->heaps];
            *heap %= stones + 1;
            stones -= *heap;
        }
        try_board(b);
    }
}

Trial trial_run(Job *job, int heaps, int bits, uint32_t seed) {
    g_autofree uint64_t *board = g_new0(uint64_t, heaps), *work = g_new0(uint64_t, heaps);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Bench b = {heaps, bits, board, work};
    b.trial.exhaustive = heaps * bits <= MOST_EXHAUSTIVE_BITS &&
                         ldexp(nim_most_ticks(heaps, bits), heaps * bits) <= MOST_STEPS;
    job_progress(job, "running the rollouts");
    if (b.trial.exhaustive)
        try_all(&b);
    else
        try_samples(&b, random);
    return b.trial;
}

double trial_early_exit(int heaps, int bits, int boards, uint32_t seed) {
    g_autofree uint64_t *board = g_new0(uint64_t, heaps);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    double rollouts = 0;
    for (int k = 0; k < boards; k++) {
        do
            random_board(random, board, heaps, bits);
        while (plygate_nim_sum(board, heaps) == 0);
        if (k % 2)
            board[0] ^= plygate_nim_sum(board, heaps);
        rollouts += nim_run_cost(board, heaps, bits, true).rollouts;
    }
    return rollouts / boards;
}
