/* What a solver knows about one position, and which moves a guarantee allows as a result. */
#pragma once

#include "rules/promise.h"
#include "rules/rules.h"

#define DISTANCE_UNKNOWN UINT32_MAX

typedef struct {
    /* Plies to the end, if the winner hurries and the loser delays; 0 in a draw. A solver that
     * finds only values gives DISTANCE_UNKNOWN. */
    uint32_t distance;
    uint8_t turn;    /* a PlygateSide */
    uint8_t outcome; /* the Outcome with best play; endless play is a draw */
    bool live;       /* the game is unfinished, and there is a legal move */
    bool may_repeat; /* false only if no position can occur twice from here on */
} Evaluation;

static inline Value evaluated_for(Evaluation known, PlygateSide side) {
    return value_for(side, (Outcome)known.outcome);
}

/* A condition on the position after a move. */
typedef struct {
    PlygateSide side; /* the side that moves */
    Value least;      /* the worst value that this side may accept */
    uint32_t below;   /* the distance must be less than this */
    uint32_t outlast; /* if the position is lost, the distance must be at least this */
} MoveConstraint;

/* Allows the moves that get the value `least` or better. */
static inline MoveConstraint constraint_value(Evaluation from, Value least) {
    return (MoveConstraint){from.turn, least, UINT32_MAX};
}

/* Allows the moves that keep a guarantee. Under `weak` they keep `owed`, the value that the core's
 * side had at the start. If play can repeat, a win must also get closer, so that it is reached. */
MoveConstraint constraint_guarantee(Evaluation from, Guarantee guarantee, Value owed);

/* Allows the moves that miss no win and allow no avoidable loss within `plies`. */
MoveConstraint constraint_lookahead(Evaluation from, int plies);

/* The promise's lookahead if it has one, and otherwise its guarantee. */
MoveConstraint constraint_promise(Evaluation from, Promise promise, Value owed);

static inline bool constraint_met(MoveConstraint constraint, Evaluation after) {
    Value value = evaluated_for(after, constraint.side);
    return value >= constraint.least && after.distance < constraint.below &&
           (value != VALUE_LOST || after.distance >= constraint.outlast);
}
