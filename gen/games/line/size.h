/* Which methods a board is small enough for. */
#pragma once

#include "games/line/board.h"

/* An upper bound on the number of positions: the ways to lay out the stones of each ply. */
double board_arrangements(const Board *board);

/* Whether the pattern learner takes this board. Such a board is always small enough to solve. */
bool board_suits_patterns(const Board *board);

/* Whether solving takes only seconds. */
bool board_is_quick_to_solve(const Board *board);
