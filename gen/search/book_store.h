/* Keeps a derivation's progress on disk: in the file of --book, or else in the user's cache. */
#pragma once

#include "search/book_file.h"

typedef struct {
    const Request *request;
    const Game *game;
    char *digest; /* of the rules */
    char *path;
    bool existed, written;
    gint64 due; /* the monotonic time of the next checkpoint */
    Book *book; /* what the file and those of --merge hold, and then what is added */
} BookStore;

bool book_store_open(BookStore *store, const Request *request, const Game *game, GError **error);
void book_store_clear(BookStore *store);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BookStore, book_store_clear)

/* Writes the file. The cache is only for long derivations, and a failure to write it is none. */
bool book_store_save(BookStore *store, GError **error);

/* Saves a BookStore if it is time to. A failure shows at the last book_store_save. */
void book_store_checkpoint(void *context);

/* Removes a file that this run has made, after it has found that there can be no such book. */
void book_store_discard(const BookStore *store);
