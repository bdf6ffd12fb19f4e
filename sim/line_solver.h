/* The judge's solver of line games: null-window alpha-beta search with a transposition table. */
#pragma once

#include "plygate/judge.h"

typedef struct LineSolver LineSolver;

/* Borrows `game`. NULL if over PLYGATE_MOST_FREE_CELLS cells start free, or memory runs out. */
LineSolver *plygate_line_solver_new(const PlygateLineGame *game);
void plygate_line_solver_free(LineSolver *solver);

/* At a live position, unmarks the cells of `allowed` whose moves do not keep its value; and with
 * `fastest`, those that win more slowly than another. */
void plygate_line_solver_filter(LineSolver *solver, const PlygatePosition *position, bool fastest,
                                bool *allowed);

/* Of a live position: 1 if the side to move wins, 0 for a draw, and -1 if it loses. */
int plygate_line_solver_value(LineSolver *solver, const PlygatePosition *position);
