/* Three games in plain C, which share nothing with plygate's rules: 7x6 Connect Four, and the
 * default sizes of examples/rules/kalah.v and othello.v. */
#pragma once

#include "rules/expansion.h"

enum { INPUT_WORDS = 4, KALAH_PITS = 14 };
enum { FIRST, SECOND };

static inline Outcome win_for(int side) {
    return side == FIRST ? OUTCOME_FIRST : OUTCOME_SECOND;
}

typedef struct {
    int turn; /* FIRST or SECOND */
    bool passed;
    uint64_t stones[2];      /* by side; square 0 is at the top left */
    uint8_t pit[KALAH_PITS]; /* each side's six houses, and then its store */
} GameState;

typedef struct {
    const char *name;
    int moves;
    const int *order; /* in which to try them; NULL: ascending */
    GameState start;
    bool (*play)(GameState *position, int move); /* false, with no change, if it is illegal */
    Outcome (*outcome)(const GameState *position);
    int (*score)(const GameState *position); /* for the first player */

    /* A core's inputs, which come zeroed, and the move that its outputs name, or -1. */
    void (*encode)(const GameState *position, uint64_t inputs[INPUT_WORDS]);
    int (*decode)(const GameState *position, uint64_t outputs);
} SoftwareGame;

extern const SoftwareGame software_connect4, software_kalah, software_othello;
