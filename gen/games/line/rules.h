/* A line game as Rules. A move is a cell, or under gravity a column.
 *
 * A state has only the cells that start free, called places. Each word holds 32 of them: the stones
 * of the side to move in its high half, and the other side's in its low half. The number of stones
 * tells the ply, and so the turn. */
#pragma once

#include "games/line/bitboard.h"
#include "rules/rules.h"

enum { WORD_PLACES = 32, LINE_MOST_WORDS = PLYGATE_MOST_CELLS / WORD_PLACES, LINE_MOST_FOLDS = 5 };

typedef struct {
    Rules rules;
    const Board *board;
    const Bitboard *bitboard; /* for the symmetries; NULL where a state is several words */
    int places;
    int cell[PLYGATE_MOST_CELLS];  /* of each place */
    int place[PLYGATE_MOST_CELLS]; /* of each cell; -1 under an initial stone */
    CellMask all[LINE_MOST_WORDS], opening[LINE_MOST_WORDS];
    CellMask column[PLYGATE_MOST_CELLS][LINE_MOST_WORDS];
    Move preference[PLYGATE_MOST_CELLS];

    /* After line_choose_folds: the symmetry of each fold, and RulesFolds.move_image. */
    int fold[LINE_MOST_FOLDS];
    uint16_t fold_move[LINE_MOST_FOLDS * WORD_PLACES];

    /* By side. */
    GArray *lines[2];      /* of CellMask, `words` to a line that it can still complete */
    uint64_t *has_line[2]; /* a bit for each set of places; NULL where there are too many */
    GPtrArray *through[2][PLYGATE_MOST_CELLS]; /* of PlygateLine, for each cell */
} LineRules;

/* It borrows both. The bitboard may be NULL only if it would be too wide. */
Rules *line_rules_new(const Board *board, const Bitboard *bitboard);

static inline const LineRules *line_rules(const Rules *rules) {
    return (const LineRules *)rules;
}

/* Between a state of one word and the bitboard's own type. */
static inline uint64_t position_state(Position position) {
    return (uint64_t)position.mine << WORD_PLACES | position.theirs;
}

static inline Position state_position(const uint64_t *state) {
    return (Position){(CellMask)(*state >> WORD_PLACES), (CellMask)*state};
}

PlygateSide line_turn(const Rules *rules, const uint64_t *state);

/* Whose stone is on a cell; PLYGATE_EITHER if it is free. */
PlygateSide line_owner(const Rules *rules, const uint64_t *state, int cell);

/* Where the move would put a stone; -1 if it has no free cell. */
int line_cell_of(const Rules *rules, const uint64_t *state, Move move);

/* The state bus with the same turn and ply as `state`, and other stones. */
Bus line_with_stones(const Rules *rules, Net *net, Bus state, Bus first, Bus second);

RulesTransition line_transition(const Board *board);
extern const RulesGates line_gates;
extern const RulesNotation line_notation;
