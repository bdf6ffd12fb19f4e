/* Every position that play can reach. Only some solvers provide this; see solution_list.
 *
 * An entry stands for a class of positions: the images of one state under the rules' symmetries.
 * The starts come first, and the rest follow in breadth-first order. */
#pragma once

#include "solve/solution.h"

struct PositionList {
    const Rules *rules;
    uint32_t entries, starts;
    const struct Table *table; /* private to gen/solve */
};

/* The same positions under another copy of the rules, which may differ only in its folds. The
 * result borrows from both arguments. */
PositionList list_with_rules(const PositionList *list, const Rules *rules);

const uint64_t *list_state(const PositionList *list, uint32_t entry);
Evaluation list_evaluate(const PositionList *list, uint32_t entry);
int list_class_size(const PositionList *list, uint32_t entry);

/* Writes the positions of an entry's class, and returns their number. */
static inline int list_class(const PositionList *list, uint32_t entry, uint64_t *images) {
    return rules_orbit(list->rules, list_state(list, entry), images);
}

/* Whether play can repeat, found independently of the solver's Evaluation.may_repeat. */
bool list_has_cycle(const PositionList *list);

/* Statistics, which count positions and not classes. */
typedef struct {
    uint64_t positions, starts, legal_moves;
    uint64_t live[VALUES]; /* by their value for the side to move */
    Outcome outcome;       /* of every start; OUTCOME_OPEN where they differ */
    int64_t longest_win;   /* the longest distance from a start that is not drawn; or -1 */
    bool moves[2];         /* by side: it has a live turn */
    bool alternates;       /* no side moves twice in a row */

    /* Of uint64_t. Pre-image k adds the positions that the side to move wins in 2k + 1 or 2k + 2
     * plies. The last adds none. */
    GArray *levels;
} Census;

Census list_census(const PositionList *list);
void census_clear(Census *census);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Census, census_clear)

static inline uint64_t census_live(const Census *census) {
    return census->live[VALUE_LOST] + census->live[VALUE_DRAWN] + census->live[VALUE_WON];
}

/* A batch of live positions, with their legal moves. */
typedef struct {
    const PositionList *list;
    GArray *states;
    GArray *entries; /* of uint32_t: the entry of each position */
    Expansion moves;
    uint32_t *reached; /* for each move, the entry that it leads to */
} Visit;

/* The batches cover every live position, in the list's order. No class is split between two. */
size_t list_batches(const PositionList *list);

/* Takes only the turns of `side`, unless that is PLYGATE_EITHER. It is thread-safe. */
Visit list_visit(const PositionList *list, size_t batch, PlygateSide side);
void visit_clear(Visit *visit);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Visit, visit_clear)

/* Visits live positions whose entries are known. It takes ownership of both arrays. */
Visit visit_positions(const PositionList *list, GArray *states, GArray *entries);
Visit visit_one(const PositionList *list, const uint64_t *state, uint32_t entry);

static inline uint32_t visit_entry(const Visit *visit, size_t position) {
    return g_array_index(visit->entries, uint32_t, position);
}

static inline Evaluation visit_before(const Visit *visit, size_t position) {
    return list_evaluate(visit->list, visit_entry(visit, position));
}

/* The position after a move, which is an index into `moves`. */
static inline Evaluation visit_after(const Visit *visit, size_t move) {
    return list_evaluate(visit->list, visit->reached[move]);
}

/* Sets the flags of one position's moves. `allowed` has a flag for each of the visit's moves. */
void visit_mark(const Visit *visit, size_t position, MoveConstraint constraint, bool *allowed);
