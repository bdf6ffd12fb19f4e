/* The specification of the output `good`. This shares no code with its builder, synth/mask.c.
 *
 * At a live position where the promise binds, it is exactly the moves that keep the promise. On
 * every other input it has only legal moves, and the core's own if that is legal. */
#pragma once

#include "contract/contract.h"
#include "rules/numbering.h"
#include "solve/state_set.h"

#define GOOD_PORT "good"

struct GoodMoves {
    const Rules *rules;
    const PositionList *list;
    Solution *own_solution; /* if the game was solved only for this port; else NULL */
    Numbering numbering;
    Net *plain;   /* the other ports */
    Net *legal;   /* its inputs, and the output `legal`, by number; NULL for rules without gates */
    bool hurries; /* every win must get closer, not only an immediate one */

    StateSet bound; /* the core's inputs at each position where the promise binds */
    GArray *masks;  /* the good moves at each of those positions */
};

/* The contract does not have the port yet. A heap game's contract has no solution, so the caller
 * solves the game and passes `own_solution`, which this takes. Such a core may delay a win.
 */
GoodMoves *good_new(const Contract *contract, Solution *own_solution, Numbering numbering);
void good_free(GoodMoves *good);

/* For `count` rows of inputs, at most EVAL_LANES: a mask of the bits that `good` may set. */
void good_most(const GoodMoves *good, const uint64_t *inputs, size_t count, uint64_t *masks);

/* Whether `good` must equal that mask exactly. */
static inline bool good_is_exact(const GoodMoves *good, const uint64_t *inputs) {
    return state_set_find(&good->bound, inputs) != NO_STATE;
}

/* Whether `got` is right beside the core's other outputs. `most` is from good_most. */
bool good_row_is_right(const GoodMoves *good, const uint64_t *inputs, const uint64_t *outputs,
                       const uint64_t *got, const uint64_t *most);

/* The good moves at the position that has this number in `bound`. */
static inline const uint64_t *good_mask_at(const GoodMoves *good, size_t position) {
    return (const uint64_t *)(void *)good->masks->data +
           position * words_for(good->numbering.count);
}

/* Whether the wires of a core's outputs name the move that has this number. */
Wire good_spelt(Net *net, const Numbering *numbering, Bus outputs, int number);
