/* An opening book: a move for each of some positions. */
#pragma once

#include "search/design.h"
#include "solve/state_set.h"

enum { BOOK_MOST_ENTRIES = 100000 };

typedef struct Book {
    StateSet keys; /* the core's input bits, folded as docs/reference/search.md defines */
    GArray *moves; /* of Move as the Rules number them, for each key */
    Outcome value; /* of every start; OUTCOME_OPEN if they differ or it is not known yet */
    bool finished;
    bool edited; /* it was read from a file that is not as plygate wrote it */
} Book;

Book *book_new(const Rules *rules);
void book_free(Book *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Book, book_free)

/* NO_MOVE if the key has no entry. */
Move book_find(const Book *book, const uint64_t *key);

/* An entry that the key already has stays. */
void book_add(Book *book, const uint64_t *key, Move move);

/* Sets a state's key, and returns whether that is of its mirror image. */
bool book_key(const Rules *rules, const SearchGame *game, const uint64_t *state, uint64_t *key);

/* Adds the mirror image of each entry, and clears `mirror_cols`. */
void book_unfold(Book *book, const Rules *rules, SearchGame *game);
