/* The contents of a model file. */
#pragma once

#include "core.h"
#include "heap_solver.h"
#include "state_game.h"

typedef struct Allocation Allocation;

struct PlygateModel {
    Allocation *owned;
    Core *core;            /* if there is one, it chooses the move */
    PlygateSearch *search; /* and otherwise this does, if there is one */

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
