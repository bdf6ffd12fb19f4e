/* A solved game, whichever solver solved it. A solver embeds a Solution as the first member of its
 * own struct. */
#pragma once

#include "solve/evaluation.h"

typedef struct Solution Solution;
typedef struct PositionList PositionList;

/* The game's starting positions, counted by their outcome with best play. */
typedef struct {
    uint64_t all, ending[OUTCOME_DRAW + 1];
    Outcome value; /* of every start; OUTCOME_OPEN if they differ */
} StartValues;

/* A question about one state may take a search, so use the list to visit many. */
typedef struct {
    /* Returns false if the solver knows nothing about the state. */
    bool (*evaluate)(const Solution *solution, const uint64_t *state, Evaluation *known);

    /* The moves that keep the promise at a live state that `evaluate` knows, as an array of Move in
     * the rules' order. Under `weak`, these are the moves that keep the state's own value. */
    GArray *(*allowed_moves)(const Solution *solution, const uint64_t *state, Promise promise);

    StartValues (*start_values)(const Solution *solution);

    /* Optional: every reachable position; see solve/position_list.h. */
    const PositionList *(*list)(const Solution *solution);

    void (*destroy)(Solution *solution);
} SolutionClass;

struct Solution {
    const SolutionClass *class;
};

static inline void solution_free(Solution *solution) {
    solution->class->destroy(solution);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Solution, solution_free)

/* NULL if `solution` is NULL, or if its solver does not list positions. */
static inline const PositionList *solution_list(const Solution *solution) {
    return solution && solution->class->list ? solution->class->list(solution) : NULL;
}
