/* Checks the guarantee of a search core from its memory's contents. It uses the game's rules and
 * the reference model, and nothing of the program that derived the book. */
#pragma once

#include "search/design.h"

/* With no `games`, every reply is followed. Otherwise that many games with random replies are. */
typedef struct {
    unsigned games;
    uint32_t seed;
} BookSample;

/* Concludes the check, and returns whether the guarantee holds. The contract needs a list of
 * positions for `strong`, and if the starts differ in value. */
bool book_check(const Contract *contract, const SearchDesign *design, BookSample sample,
                Check *check);
