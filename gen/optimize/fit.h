/* The choice of divisors in resubstitution: finds inputs from which one LUT can compute a signal,
 * on the rows of its care set. */
#pragma once

#include "optimize/rng.h"
#include "optimize/rows.h"

enum { CANDIDATE_PADDING = 16 }; /* `distinguished_pairs` has this many spare elements */

typedef struct {
    const Kernel *kernel;
    Rng *rng;
    int width;                 /* the most inputs of a LUT */
    Signals values;            /* by node */
    size_t blocks;             /* in use */
    const Block *value, *care; /* the signal to compute, and the rows on which it must be right */
    int *candidates;           /* nodes that may be added; fit_inputs overwrites the list */
    int count;
    bool single_divisor; /* at most one candidate may be added */
    uint32_t
        *distinguished_pairs; /* scratch, by candidate: bit p is set if it tells pair p apart */
    Entries *seen;            /* scratch, by block */
    int64_t work;             /* grows with the time spent; see kernel_work */
} Fit;

/* Adds as few candidates as possible to the LUT's inputs, at most two, and breaks ties at random.
 * Sets `entries` to the required truth table entries, but does not change the LUT's table. */
bool fit_inputs(Fit *fit, Lut *lut, Entries *entries);
