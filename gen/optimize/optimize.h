/* The smallest or shallowest circuit that can be found for a solved game, whatever its moves. */
#pragma once

#include "optimize/windows.h"
#include "solve/position_list.h"
#include "synth/policy.h"

typedef struct {
    const PositionList *list;
    Promise promise;
    bool live_only;         /* if false, the result is safe on every input */
    const GPtrArray *cores; /* nets of gates that keep the promise and are safe; at least one */
    const Policy *policy;   /* keeps the promise; if NULL, one is learnt when needed */

    /* Optional: a copy of the rules, with the folds that pay in a circuit of `luts` LUTs. Only the
     * search sees it. */
    Rules *(*folded_rules)(const PositionList *list, int luts);
} SolvedGame;

/* Whether the search may choose other moves. Else a core can only keep its function. */
bool optimize_can_choose(const PositionList *list, Promise promise, bool live_only);

/* A mapped net. The search knows only its rows, so the caller is to recheck it. */
Net *optimize_solved(const SearchPlan *plan, const SolvedGame *game, GError **error);
