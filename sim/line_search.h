/* A line game's position, as the lookahead changes it. The judge and the search both use it. */
#pragma once

#include "lookahead.h"

typedef struct LineState LineState;

/* Borrows `game`. NULL if memory runs out; release it with free(). */
LineState *plygate_line_state_new(const PlygateLineGame *game);

/* Loads the position with `side` to move; position->side is ignored. */
Lookahead plygate_line_state_load(LineState *state, const PlygatePosition *position,
                                  PlygateSide side);

/* The free cell that the move would take, or -1. */
int plygate_line_state_cell(const LineState *state, int move);
