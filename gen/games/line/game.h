/* A line game, ready to be solved and to judge cores. */
#pragma once

#include "contract/contract.h"
#include "games/line/rules.h"
#include "plygate/judge.h"

typedef struct {
    Game base;
    Board *board;
    Symmetry *symmetry;
    Bitboard *bitboard;    /* NULL past BITBOARD_MOST_PLACES */
    PlygateLineGame model; /* the board, for the reference model */
    PlygateJudge **judge;  /* of allowed moves; made when a check first needs it */
} LineGame;

/* Takes the board and the default name of the core. */
LineGame *line_game_new(Job *job, Board *board, char *module);

static inline const LineGame *line_game(const Contract *contract) {
    return (const LineGame *)contract->game;
}

/* An upper bound on the number of positions: the ways to lay out the stones of each ply. */
double board_arrangements(const Board *board);

/* Whether the pattern learner takes this board. Such a board is always small enough to solve. */
bool board_suits_patterns(const Board *board);

/* Whether solving takes only seconds. */
bool board_is_quick_to_solve(const Board *board);
