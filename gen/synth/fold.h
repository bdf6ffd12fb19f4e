/* Symmetry reduction. Each of the rules' folds in turn replaces the state by its image, if the
 * image is numerically smaller. */
#pragma once

#include "net/bus.h"
#include "rules/rules.h"

/* In place. */
void fold_state(const Rules *rules, uint64_t *state);

typedef struct {
    Bus state;
    Bus flipped; /* a wire for each fold that was made */
} Folded;

Folded fold_gates(const Rules *rules, Net *net, Bus state);

/* Maps a wire for each move from the original state to the folded state, and back. */
Bus fold_moves(const Rules *rules, Net *net, Folded folded, Bus moves);
Bus unfold_moves(const Rules *rules, Net *net, Folded folded, Bus moves);
