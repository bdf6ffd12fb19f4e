/* Gets the book of a search core: it reads the book, derives it, or finishes it. */
#pragma once

#include "search/book.h"

/* Whether the book needs the game solved by listing first. */
bool book_needs_list(const Plan *plan, const SearchGame *search);

/* Sets the design's window, and the game's solution if it has none. `text` receives the book's
 * file. With --part, the book is unfinished. */
Book *book_derive(const Request *request, Game *game, SearchDesign *design, GString **text,
                  GError **error);
