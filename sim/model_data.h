/* The contents of a model file. */
#pragma once

#include "heap_solver.h"
#include "state_game.h"

typedef struct Allocation Allocation;

struct PlygateModel {
    Allocation *owned;
    PlygateSearch *search; /* if there is one, it chooses the move */

    PlygateLineGame line;
    PlygateLaw law;
    bool sided;
    PlygateJudge *judge;

    PlygateHeapGame heap;
    PlygateSubtraction *subtraction; /* NULL in Nim, and with a search */
    uint64_t *board;                 /* the heaps of the current query */
    HeapSolver heap_solver;

    StateGame state;
};
