/* A subtraction game, with the reference model, the specification and the proof of its cores. */
#pragma once

#include "games/heap/game.h"
#include "games/subtraction/certificate.h"
#include "games/subtraction/sequence.h"

typedef struct {
    HeapGame heap;
    uint64_t *board; /* scratch space for the model */

    /* Once the game is solved: the builder's values, and the reference model's own. */
    Sequence sequence;
    PlygateSubtraction model;

    Certificate *certificate; /* if not NULL, the core plays its witness instead */
} SubtractionGame;

/* The class of a game that `solve` gives a period, and that of a certificate. */
extern const GameClass subtraction_class, witness_class;

/* StrategyClass.specify, for either. */
void subtraction_specify(const Contract *contract, GString *instance);
