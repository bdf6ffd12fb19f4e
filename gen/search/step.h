/* The step logic of a search core: one copy of the game's transition, with its evaluation. */
#pragma once

#include "search/design.h"

/* A net with the core's own ports, and those that rtl/search/plygate_search.v takes. With a book it
 * also gives the book's `key`, and turns the `stored_move` into the `book_move`. */
Net *step_build(const Rules *rules, const SearchDesign *design);

/* For SearchGame.build: the status of `node`, and the move `index` from it. `legal` does not ask
 * whether the game is over. */
StepWires step_from_transition(const Rules *rules, const SearchGame *game, Net *net, Bus node,
                               Bus index);

/* The bits of the engine's stack, as block RAM has to hold them. */
typedef struct {
    int width, depth;
} StackShape;

StackShape step_stack_shape(const SearchGame *game, const Net *step);
