/* Runs the reference model's controller on many boards, and checks the proposition on each. */
#pragma once

#include "base/job.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    PART_LENGTH,
    PART_OUTCOMES,
    PART_SUM,
    PART_BOUND,
    PART_EVALUATIONS,
    PART_WINS,
    PARTS
} Part;

typedef struct {
    bool exhaustive;
    uint64_t boards;
    uint64_t most_stones; /* the limit on a sampled board's stones, or 0 for none */
    uint64_t faults[PARTS];
} Trial;

Trial trial_run(Job *job, int heaps, int bits, uint32_t seed);

/* The mean rollouts of early exit, on `boards` random boards of which every other one is lost. */
double trial_early_exit(int heaps, int bits, int boards, uint32_t seed);
