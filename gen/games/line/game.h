/* A line game, ready to be solved and to judge cores. */
#pragma once

#include "contract/contract.h"
#include "games/line/rules.h"
#include "games/line/size.h"
#include "plygate/judge.h"

typedef struct {
    Game base;
    Board *board;
    Symmetry *symmetry;
    Bitboard *bitboard;    /* NULL past BITBOARD_MOST_PLACES */
    PlygateLineGame model; /* the board, for the reference model */
    PlygateJudge **judge;  /* of allowed moves; made when a check first needs it */
} LineGame;

static inline const LineGame *line_game(const Contract *contract) {
    return (const LineGame *)contract->game;
}
