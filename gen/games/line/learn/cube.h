/* Patterns in the form that the learner searches: a cube is a conjunction of one-bit conditions. */
#pragma once

#include "games/line/learn/move_table.h"

/* A position as the bits that a pattern can test: a group of MOVE_TABLE_MOST_PLACES for each of
 * PLYGATE_MINE, PLYGATE_THEIRS and PLYGATE_FREE, then whether the first side is to move. */
typedef uint64_t Features;
enum { FEATURE_SIDE = 3 * MOVE_TABLE_MOST_PLACES, FEATURES = FEATURE_SIDE + 1 };

/* The features which say that `test` holds at each of `places`. */
static inline Features features_from(CellMask places, PlygateTest test) {
    return (Features)places << test * MOVE_TABLE_MOST_PLACES;
}

/* The inverse: the places at which `features` say that `test` holds. */
static inline CellMask features_places(Features features, PlygateTest test) {
    return (CellMask)(features >> test * MOVE_TABLE_MOST_PLACES) &
           ((1U << MOVE_TABLE_MOST_PLACES) - 1);
}

static inline Features features_of(const Bitboard *bitboard, Position position) {
    return features_from(position.mine, PLYGATE_MINE) |
           features_from(position.theirs, PLYGATE_THEIRS) |
           features_from(bitboard_vacant(bitboard, position), PLYGATE_FREE) |
           (Features)position_side(position) << FEATURE_SIDE;
}

/* Proposes the move `target` wherever the features in `care` have the values in `value`. One of
 * those conditions is always that the target is free, so a cube never proposes a taken cell. */
typedef struct {
    Features care, value;
    CellMask target;
} Cube;

static inline bool cube_holds(Cube cube, Features features) {
    return (features & cube.care) == cube.value;
}

/* An array of Cube: the distinct images of `cube` under the symmetries, itself first. */
GArray *cube_images(const Bitboard *bitboard, Cube cube);

/* The targets of those cubes in the array that hold. */
CellMask cubes_propose(const GArray *cubes, Features features);
