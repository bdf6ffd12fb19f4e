/* The true values of a subtraction game whose model only looks ahead. */
#pragma once

#include "plygate/search.h"

/* Starts as zeros, and is filled in when a subtraction game's value is first asked for. */
typedef struct {
    bool tried;
    PlygateSubtraction *periodic; /* the Grundy values, in normal play */
    bool *won;                    /* failing those: by board, as the number on its port */
} HeapSolver;

PlygateValue plygate_heap_solver_value(HeapSolver *solver, const PlygateHeapGame *game,
                                       const uint64_t *board);
void plygate_heap_solver_clear(HeapSolver *solver);
