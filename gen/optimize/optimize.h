/* The smallest or shallowest circuit that can be found for a solved game, whatever its moves. */
#pragma once

#include "optimize/windows.h"
#include "solve/table.h"
#include "synth/policy.h"

typedef struct {
    const Table *table;
    Promise promise;
    bool live_only;         /* else the result is safe on every input */
    const GPtrArray *cores; /* nets of gates that keep the promise and are safe; at least one */
    const Policy *policy;   /* one that keeps the promise, or NULL to have one taught if need be */

    /* Optional. Before a large circuit of so many LUTs is made afresh, this may give the rules
     * folds. */
    void (*choose_folds)(const Table *table, int luts);
} SolvedGame;

/* Whether the search may choose other moves. Else a core can only keep its function. */
bool optimize_can_choose(const Table *table, Promise promise, bool live_only);

/* A mapped net. The search knows only its rows, so the caller is to recheck it. */
Net *optimize_solved(const SearchPlan *plan, const SolvedGame *game, GError **error);
