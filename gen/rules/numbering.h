/* The move numbers that users see, which may differ from the values of `Move`.
 * Where a core's outputs have a bit for each cell, a move's number is its cell. Otherwise it is the
 * outputs after `valid`, as Verilog joins them: `move`, or {heap, size}. */
#pragma once

#include "rules/rules.h"

enum { NUMBERING_MOST_BITS = 10, NUMBERING_MOST_MOVES = 1 << NUMBERING_MOST_BITS };
enum { NUMBERING_MOST_WORDS = NUMBERING_MOST_MOVES / 64 };

typedef struct {
    int count;                      /* the numbers are below this */
    bool one_hot;                   /* the outputs have a bit for each */
    int bits;                       /* else, of a number */
    int place[NUMBERING_MOST_BITS]; /* and where each of them stands in the outputs */
} Numbering;

/* `ports` has a core's. False where the numbers are more than NUMBERING_MOST_MOVES. */
bool numbering_init(Numbering *numbering, const Rules *rules, const Net *ports);

/* Sets the outputs, which come zeroed, that name a move. */
void numbering_spell(const Numbering *numbering, int number, uint64_t *outputs);

/* The inverse; -1 if they name none. */
int numbering_read(const Numbering *numbering, const uint64_t *outputs);
