/* Turns a book into the contents of the core's memory. */
#pragma once

#include "search/book.h"

/* It has as many check bits as fit in an iCE40's block RAM beside a stack of `stack_bits`. */
BookRom book_rom(const Rules *rules, const SearchGame *game, const Book *book, int stack_bits);
