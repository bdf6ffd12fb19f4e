/* What the derivation of a book needs to know about a game and about the core's search. */
#pragma once

#include "search/design.h"

/* Of the proof pass: (0, 1), (-1, 0) or (-1, 1). */
typedef struct {
    int alpha, beta;
} BookWindow;

static inline BookWindow book_window_reversed(BookWindow window) {
    return (BookWindow){-window.beta, -window.alpha};
}

typedef struct BookSolver BookSolver;

struct BookSolver {
    /* Whether the core needs the book at a live state: its first pass finds no win, and its proof
     * pass runs out of cycles or meets a horizon. */
    bool (*runs_out)(BookSolver *solver, const uint64_t *state, BookWindow window);

    /* Both or neither, for the windows (0, 1) and (-1, 0). A solver that has them needs no list of
     * positions, and is thread-safe. `choose` gives NO_MOVE if none reaches the goal. */
    bool (*reaches)(BookSolver *solver, const uint64_t *state, BookWindow window);
    Move (*choose)(BookSolver *solver, const uint64_t *state, BookWindow window);

    void (*destroy)(BookSolver *solver);
};

static inline void book_solver_free(BookSolver *solver) {
    solver->destroy(solver);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BookSolver, book_solver_free)

/* The cycles that the proof pass leaves for its search. */
static inline uint32_t book_search_budget(const SearchDesign *design) {
    return MAX(design->budget.proof, 2) - 2;
}

/* For any game that is not pruned. It has only `runs_out`. */
BookSolver *book_plain_solver(const Rules *rules, const SearchDesign *design);
