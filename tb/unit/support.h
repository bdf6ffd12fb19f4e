/* What the unit tests share. */
#pragma once

#include "flow/flow.h"
#include "games/line/game.h"

extern Job test_job;

/* The core that `plygate gen WORDS` builds, as in "nim --heaps 3 --bits 3". */
Core *core_from_words(const char *words);

/* Takes the board. */
Game *solved_line_game(Board *board);
