/* Finds a book's entries, by following every reply from the start until the core needs no help. */
#pragma once

#include "search/book.h"
#include "search/book_solver.h"

typedef struct {
    Job *job;
    const Rules *rules;
    const SearchDesign *design;
    BookSolver *solver;
    const PositionList *list; /* gives the moves; if it is NULL, the solver does */
    Promise promise;
    int part, parts; /* if `parts` is not 0, walk only that share of the subtrees, counted from 1 */

    /* The game's value, and moves that are taken as they stand. Each new entry is added, and then
     * `grown` is called. */
    Book *known;
    void (*grown)(void *context);
    void *context;

    const char *advice; /* for a book that is too large */
} BookWalk;

/* The entries that play reaches, in an order that does not depend on the threads. */
Book *book_walk(const BookWalk *walk, GError **error);
