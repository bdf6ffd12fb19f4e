/* A solved game's guarantee, as a Relation on its core's ports. The outputs have a bit for each
 * move, as RulesListing.mark sets them. Or they are a number that names a move, the same at every
 * position, and the inputs are the bits of a state. */
#pragma once

#include "optimize/relation.h"
#include "solve/position_list.h"

typedef struct {
    const PositionList *list;
    Promise promise;

    /* The network ends in a guard, which passes only the moves that survive `plies` of lookahead.
     * A position gets no row if all of those moves are good. */
    bool guarded;
    int plies;
    bool folding; /* the guard also folds the input by the rules' folds */

    bool anywhere; /* every input is a row too, on which the outputs must be safe */
} GameScope;

typedef struct {
    Relation relation;
    GameScope scope;
    bool folded;    /* positions that fold to the same state share one row */
    uint16_t *code; /* ENCODING_BINARY: the outputs that name each move */
} GameRelation;

/* Whether its rows are few enough to hold. */
bool game_relation_fits(GameScope scope);

GameRelation *game_relation_new(GameScope scope);
void game_relation_free(GameRelation *relation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GameRelation, game_relation_free)

/* Rows as they are gathered: the bits of the inputs and then, from a new word, of `allowed`. */
GArray *game_rows_new(const GameRelation *relation);

/* Adds a position of a visit, unless no move that the network could make there is wrong. `allowed`
 * has a flag for each of the visit's moves. */
void game_rows_add(const GameRelation *relation, GArray *gathered, const Visit *visit,
                   size_t position, const bool *allowed);

/* With room for `spare` more blocks. */
Rows game_rows_end(const GameRelation *relation, const GArray *gathered, size_t spare);
