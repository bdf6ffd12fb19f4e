/* A book as a text file; docs/reference/formats.md gives the format. */
#pragma once

#include "search/book.h"

/* What can be read from a file without the game's rules. */
typedef struct {
    char *game;
    GPtrArray *options; /* the name and then the value of each; a flag's value is "" */
    bool finished;
} BookHeader;

BookHeader *book_header_new(const char *game);
void book_header_free(BookHeader *header);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BookHeader, book_header_free)

void book_header_add(BookHeader *header, const char *name, const char *value);

/* The header's lines, for g_free. */
char *book_header_text(const BookHeader *header);

/* Whether a text starts as a book of any version. */
bool book_is_text_of_one(const char *text);

/* Messages start with the path. */
BookHeader *book_header_read(const char *path, GError **error);

/* A fingerprint of the rules, from the moves and results of seeded games. It is the same for the
 * same game, however its rules are written. For g_free. */
char *book_rules_digest(const Rules *rules);

/* Refuses a book whose digest is another. Messages start with the path. */
Book *book_read(const char *path, const Game *game, const char *digest, GError **error);

/* `header` is from book_header_text. */
GString *book_text(const Book *book, const Game *game, const char *header, const char *digest);
