/* Assembles the parts of a line game into a Game. */
#pragma once

#include "games/line/game.h"

/* Takes the board and the default name of the core. */
LineGame *line_game_new(Job *job, Board *board, char *module);
