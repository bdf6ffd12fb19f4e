/* The lookahead that plygate/search.h defines, for any game whose moves are numbered. */
#pragma once

#include "plygate/search.h"

/* What a move does, as its mover sees it. */
typedef enum { STEP_ILLEGAL, STEP_WINS, STEP_LOSES, STEP_DRAWS, STEP_AGAIN, STEP_PASSES } Step;

/* A position that is changed in place. `play` makes a move unless it is illegal, and notes in
 * `saved` what `undo` needs to take it back. */
typedef struct {
    int moves; /* at most PLYGATE_MOST_MOVES */
    void *state;
    Step (*play)(void *state, int move, uint64_t *saved);
    void (*undo)(void *state, int move, uint64_t saved);
} Lookahead;

/* Marks the candidates, and returns whether they win. */
bool plygate_lookahead_candidates(const Lookahead *game, int plies, bool *marked);

/* Marks the moves that a lookahead's promise allows. These are the candidates, except that if every
 * move loses, the loss need not be delayed. */
void plygate_lookahead_allowed(const Lookahead *game, int plies, bool *marked);

/* The first candidate in the search's order, or -1. */
int plygate_lookahead_first(const PlygateSearch *search, int moves, const bool *candidate);
