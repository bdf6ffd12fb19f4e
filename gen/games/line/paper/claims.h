/* The claims of E. Atik's paper on tic-tac-toe, each decided by computation. */
#pragma once

#include "games/line/game.h"

/* The game is tic-tac-toe, and has been solved. */
void claims_decide(Job *job, const LineGame *game, Result *result);
