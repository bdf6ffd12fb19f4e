/* A strategy while it is being learnt: a decision list on bitboards, which is quick to
 * evaluate. The first step that proposes anything decides, and its lowest place is played. */
#pragma once

#include "games/line/learn/cube.h"
#include "games/line/learn/measure.h"
#include "solve/player.h"

/* One rule of the list; draft_law turns it into a PlygateRule. */
typedef struct {
    PlygateRuleKind kind;
    int threshold;
    bool joins;    /* its proposals are pooled with those of the step before, as one rank */
    GArray *cubes; /* of Cube: the images of a pattern; NULL for a measure */
} Step;

typedef struct {
    const Bitboard *bitboard;
    const Measures *measures;
    GArray *steps; /* of Step */
} Draft;

/* No steps yet. The draft owns the cubes of those that are added. */
Draft draft_new(const Bitboard *bitboard, const Measures *measures);
void draft_clear(Draft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, draft_clear)

static inline Step *draft_step(const Draft *draft, guint index) {
    return &g_array_index(draft->steps, Step, index);
}

/* The move that the steps from `from` up to but not including `to` make, or 0 if none has one. */
CellMask draft_move(const Draft *draft, guint from, guint to, Position position);

/* The same with every step, at many positions. */
void draft_moves(const Draft *draft, const Position *positions, CellMask *moves, size_t count);

Player draft_player(const Draft *draft);
PlygateLaw *draft_law(const Draft *draft);
