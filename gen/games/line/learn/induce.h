/* Grows patterns for one target cell. Each holds at many of the positions where that move is
 * wanted, and at none where it is barred. */
#pragma once

#include "games/line/learn/cube.h"

typedef enum { EXAMPLE_WANTED, EXAMPLE_BARRED, EXAMPLE_KINDS } ExampleKind;

/* Variant 0 takes the best condition at every step. The others take one of the BRANCHING best at
 * each of the first two steps, so that they cover every such pair of choices. */
enum { BRANCHING = 6, MOST_VARIANTS = BRANCHING * BRANCHING };

typedef struct Inducer Inducer;

/* Conditions will come from the features in `usable`. */
Inducer *inducer_new(CellMask target, Features usable);
void inducer_free(Inducer *inducer);

/* The target is free at every example, and no position is both wanted and barred. */
void inducer_add(Inducer *inducer, ExampleKind kind, Features features);

size_t inducer_examples(const Inducer *inducer, ExampleKind kind);

/* Takes out the examples at which one of `cubes` holds, and appends the barred ones among them to
 * `unbarred`, an array of Features. */
void inducer_remove(Inducer *inducer, const GArray *cubes, GArray *unbarred);

/* Needs a wanted example. The result depends on the examples alone, not on what is cached. */
Cube induce_cube(Inducer *inducer, int variant);
