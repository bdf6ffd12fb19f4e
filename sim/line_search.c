#include "line_search.h"

#include "line_game.h"

#include <stdlib.h>

struct LineState {
    const PlygateLineGame *game;
    int turns;
    bool ends_early;     /* the turns run out before the cells do */
    bool limits_opening; /* some cell that starts free is no opening */

    bool stone[2][PLYGATE_MOST_CELLS]; /* by side; a cell may have both */
    PlygateSide side;                  /* to move */
    int ply;

    /* A side's lines through a cell are through[first[side][cell] .. last[side][cell] - 1]. */
    size_t first[2][PLYGATE_MOST_CELLS], last[2][PLYGATE_MOST_CELLS];
    const PlygateLine *through[];
};

int plygate_line_moves(const PlygateLineGame *game) {
    return game->gravity ? game->cols : game->cells;
}

LineState *plygate_line_state_new(const PlygateLineGame *game) {
    size_t count[2][PLYGATE_MOST_CELLS] = {{0}}, total = 0;
    for (int side = 0; side < 2; side++)
        for (int l = 0; l < game->lines[side].count; l++) {
            const PlygateLine *line = &game->lines[side].line[l];
            for (int i = 0; i < line->length; i++)
                count[side][line->cells[i]]++;
            total += line->length;
        }
    LineState *state = calloc(1, sizeof *state + total * sizeof *state->through);
    if (!state)
        return NULL;
    state->game = game;
    state->turns = count_turns(game);
    state->ends_early = state->turns < count_starting_free(game);
    for (int cell = 0; cell < game->cells; cell++)
        state->limits_opening |= starts_free(game, cell) && !game->opening[cell];
    size_t next = 0;
    for (int side = 0; side < 2; side++) {
        for (int cell = 0; cell < game->cells; cell++) {
            state->first[side][cell] = state->last[side][cell] = next;
            next += count[side][cell];
        }
        for (int l = 0; l < game->lines[side].count; l++) {
            const PlygateLine *line = &game->lines[side].line[l];
            for (int i = 0; i < line->length; i++)
                state->through[state->last[side][line->cells[i]]++] = line;
        }
    }
    return state;
}

static bool is_free(const LineState *state, int cell) {
    return !state->stone[PLYGATE_FIRST][cell] && !state->stone[PLYGATE_SECOND][cell];
}

int plygate_line_state_cell(const LineState *state, int move) {
    const PlygateLineGame *game = state->game;
    if (!game->gravity)
        return is_free(state, move) ? move : -1;
    int lowest = -1;
    for (int cell = move; cell < game->cells; cell += game->cols)
        if (is_free(state, cell))
            lowest = cell;
    return lowest;
}

static bool has_line_through(const LineState *state, int cell) {
    PlygateSide side = state->side;
    for (size_t at = state->first[side][cell]; at < state->last[side][cell]; at++)
        if (holds_line(state->stone[side], state->through[at]))
            return true;
    return false;
}

/* Called after the stone is placed on `cell`, and before `ply` and `side` advance. */
static Step outcome(const LineState *state, int cell) {
    const PlygateLineGame *game = state->game;
    if (has_line_through(state, cell))
        return game->misere ? STEP_LOSES : STEP_WINS;
    if (state->ply + 1 >= state->turns)
        return state->ends_early ? STEP_DRAWS : STEP_PASSES;
    return mover_at(game, state->ply + 1) == mover_at(game, state->ply) ? STEP_AGAIN : STEP_PASSES;
}

/* Saves the cell, and in the lowest bit the side. */
static Step play(void *opaque, int move, uint64_t *saved) {
    LineState *state = opaque;
    int cell = plygate_line_state_cell(state, move);
    if (cell < 0 || (state->ply == 0 && state->limits_opening && !state->game->opening[cell]))
        return STEP_ILLEGAL;
    *saved = (uint64_t)cell * 2 + state->side;
    state->stone[state->side][cell] = true;
    Step step = outcome(state, cell);
    state->ply += starts_free(state->game, cell);
    if (step == STEP_PASSES)
        state->side = opponent(state->side);
    return step;
}

static void undo(void *opaque, int move, uint64_t saved) {
    LineState *state = opaque;
    int cell = (int)(saved / 2);
    (void)move;
    state->side = (PlygateSide)(saved % 2);
    state->stone[state->side][cell] = false;
    state->ply -= starts_free(state->game, cell);
}

Lookahead plygate_line_state_load(LineState *state, const PlygatePosition *position,
                                  PlygateSide side) {
    state->side = side;
    state->ply = 0;
    for (int cell = 0; cell < state->game->cells; cell++) {
        state->stone[side][cell] = position->mine[cell];
        state->stone[opponent(side)][cell] = position->theirs[cell];
        state->ply += starts_free(state->game, cell) && !is_free(state, cell);
    }
    return (Lookahead){
        .moves = plygate_line_moves(state->game), .state = state, .play = play, .undo = undo};
}

static bool has_feature(const LineState *state, const bool *candidate, int feature) {
    int cells = state->game->cells;
    if (feature < cells)
        return state->stone[state->side][feature];
    if (feature < 2 * cells)
        return state->stone[opponent(state->side)][feature - cells];
    if (feature < 3 * cells)
        return is_free(state, feature - 2 * cells);
    if (feature == 3 * cells)
        return state->side == PLYGATE_FIRST;
    return candidate[feature - 3 * cells - 1];
}

/* The move at the leaf, or -1 if there is no tree. */
static int walk_tree(const LineState *state, const PlygateSearch *search, const bool *candidate) {
    if (search->nodes == 0)
        return -1;
    const PlygateNode *node = search->node;
    while (node->feature >= 0)
        node = &search->node[has_feature(state, candidate, node->feature) ? node->yes : node->no];
    return node->yes;
}

int plygate_line_search(const PlygateLineGame *game, const PlygateSearch *search,
                        const PlygatePosition *position) {
    LineState *state = plygate_line_state_new(game);
    if (!state)
        return -1;
    PlygateSide side = position->side == PLYGATE_SECOND ? PLYGATE_SECOND : PLYGATE_FIRST;
    Lookahead lookahead = plygate_line_state_load(state, position, side);
    bool candidate[PLYGATE_MOST_CELLS];
    plygate_lookahead_candidates(&lookahead, search->plies, candidate);
    int move = walk_tree(state, search, candidate);
    if (move < 0 || move >= lookahead.moves || !candidate[move])
        move = plygate_lookahead_first(search, lookahead.moves, candidate);
    int cell = move < 0 ? -1 : plygate_line_state_cell(state, move);
    free(state);
    return cell;
}
