#include "plygate/judge.h"

#include "line_game.h"
#include "line_search.h"
#include "line_solver.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* A stage is a choice of how many of each column's stones have been dropped so far. */
enum { MOST_STAGES = 1 << 20 };

struct PlygateJudge {
    PlygateLineGame game;
    PlygatePromise promise;
    int turns;
    LineState *state;
    LineSolver *solver; /* below STRONG, NULL until a value is asked for */

    PlygateSide owner[PLYGATE_MOST_CELLS]; /* of the current position */
    /* Under gravity: a column's weight in a stage's number, and a bit for each stage tried. */
    size_t weight[PLYGATE_MOST_CELLS];
    uint8_t tried[];
};

PlygateJudge *plygate_judge_for(const PlygateLineGame *game, PlygatePromise promise) {
    assert(game->cells <= PLYGATE_MOST_CELLS && game->owner && game->opening);
    assert(!game->gravity || game->cells % game->cols == 0);
    PlygateJudge *judge = calloc(1, sizeof *judge + (game->gravity ? MOST_STAGES / 8 : 0));
    if (!judge)
        return NULL;
    judge->game = *game;
    judge->promise = promise;
    judge->turns = count_turns(game);
    judge->state = plygate_line_state_new(&judge->game);
    if (judge->state && (promise.guarantee < PLYGATE_STRONG ||
                         (judge->solver = plygate_line_solver_new(&judge->game))))
        return judge;
    plygate_judge_free(judge);
    return NULL;
}

void plygate_judge_free(PlygateJudge *judge) {
    if (!judge)
        return;
    plygate_line_solver_free(judge->solver);
    free(judge->state);
    free(judge);
}

static bool is_taken(const PlygatePosition *position, int cell) {
    return position->mine[cell] || position->theirs[cell];
}

static int count_plies(const PlygateLineGame *game, const PlygatePosition *position) {
    int plies = 0;
    for (int cell = 0; cell < game->cells; cell++)
        plies += starts_free(game, cell) && is_taken(position, cell);
    return plies;
}

static bool has_line(const PlygateJudge *judge, PlygateSide side, const bool *stones) {
    const PlygateLines *lines = &judge->game.lines[side];
    for (int l = 0; l < lines->count; l++)
        if (holds_line(stones, &lines->line[l]))
            return true;
    return false;
}

/* Whether the plies from `ply` up to `plies` can drop the remaining stones of the current position.
 * `next` has the cell that each column fills next, or a negative number once it is full. */
static bool can_drop_rest(PlygateJudge *judge, int *next, size_t stage, int ply, int plies) {
    const PlygateLineGame *game = &judge->game;
    if (ply == plies)
        return true;
    if (judge->tried[stage / 8] >> stage % 8 & 1)
        return false;
    judge->tried[stage / 8] |= 1 << stage % 8;
    for (int col = 0; col < game->cols; col++) {
        int cell = next[col];
        if (cell < 0 || judge->owner[cell] != mover_at(game, ply) ||
            (ply == 0 && !game->opening[cell]))
            continue;
        do
            next[col] -= game->cols;
        while (next[col] >= 0 && !starts_free(game, next[col]));
        if (can_drop_rest(judge, next, stage + judge->weight[col], ply + 1, plies))
            return true;
        next[col] = cell;
    }
    return false;
}

/* Whether gravity lets `plies` plies build the current position. */
static bool can_drop(PlygateJudge *judge, int plies) {
    const PlygateLineGame *game = &judge->game;
    int next[PLYGATE_MOST_CELLS];
    size_t stages = 1;
    for (int col = 0; col < game->cols; col++) {
        int played = 0;
        next[col] = -1;
        for (int cell = col; cell < game->cells; cell += game->cols) {
            if (!starts_free(game, cell))
                continue;
            if (judge->owner[cell] != PLYGATE_EITHER)
                played++;
            else if (played > 0)
                return false;
            next[col] = cell;
        }
        judge->weight[col] = stages;
        if (stages <= MOST_STAGES)
            stages *= played + 1;
    }
    if (stages > MOST_STAGES)
        return true;
    memset(judge->tried, 0, (stages + 7) / 8);
    return can_drop_rest(judge, next, 0, 0, plies);
}

/* The side to move if the position is live, and else PLYGATE_EITHER. */
static PlygateSide live_side(PlygateJudge *judge, const PlygatePosition *position) {
    const PlygateLineGame *game = &judge->game;
    int plies = count_plies(game, position);
    if (plies >= judge->turns || position->side == opponent(mover_at(game, plies)))
        return PLYGATE_EITHER;
    PlygateSide side = mover_at(game, plies);
    int surplus = 0; /* the first side's stones less its turns */
    bool opened = plies == 0;
    for (int cell = 0; cell < game->cells; cell++) {
        PlygateSide owner = position->mine[cell]     ? side
                            : position->theirs[cell] ? opponent(side)
                                                     : PLYGATE_EITHER;
        judge->owner[cell] = owner;
        if ((position->mine[cell] && position->theirs[cell]) ||
            (!starts_free(game, cell) && owner != game->owner[cell]))
            return PLYGATE_EITHER;
        if (starts_free(game, cell)) {
            surplus += owner == PLYGATE_FIRST;
            opened |= owner == mover_at(game, 0) && game->opening[cell];
        }
    }
    for (int ply = 0; ply < plies; ply++)
        surplus -= mover_at(game, ply) == PLYGATE_FIRST;
    bool live = surplus == 0 && opened && !has_line(judge, side, position->mine) &&
                !has_line(judge, opponent(side), position->theirs) &&
                (!game->gravity || can_drop(judge, plies));
    return live ? side : PLYGATE_EITHER;
}

static void allow_any_placement(const PlygateLineGame *game, const PlygatePosition *position,
                                bool *allowed) {
    for (int cell = 0; cell < game->cells; cell++)
        allowed[cell] =
            !is_taken(position, cell) && (!game->gravity || cell + game->cols >= game->cells ||
                                          is_taken(position, cell + game->cols));
}

bool plygate_judge_moves(PlygateJudge *judge, const PlygatePosition *position, bool *allowed) {
    const PlygatePromise *promise = &judge->promise;
    PlygateSide side = live_side(judge, position);
    if (side == PLYGATE_EITHER) {
        allow_any_placement(&judge->game, position, allowed);
        return false;
    }
    Lookahead lookahead = plygate_line_state_load(judge->state, position, side);
    bool marked[PLYGATE_MOST_CELLS];
    bool binds = promise->plays != opponent(side);
    bool wins_at_once = binds && plygate_lookahead_candidates(&lookahead, 1, marked);
    if (!wins_at_once)
        plygate_lookahead_allowed(&lookahead, binds ? promise->plies : 0, marked);
    memset(allowed, 0, judge->game.cells * sizeof *allowed);
    for (int move = 0; move < lookahead.moves; move++)
        if (marked[move])
            allowed[plygate_line_state_cell(judge->state, move)] = true;
    if (binds && !wins_at_once && promise->guarantee >= PLYGATE_STRONG)
        plygate_line_solver_filter(judge->solver, position, promise->guarantee == PLYGATE_FASTEST,
                                   allowed);
    return true;
}

bool plygate_judge_is_live(PlygateJudge *judge, const PlygatePosition *position) {
    return live_side(judge, position) != PLYGATE_EITHER;
}

/* Who owns `mine`. Once the turns have run out, it is whoever did not have the last. */
static PlygateSide side_of_mine(const PlygateJudge *judge, const PlygatePosition *position) {
    if (position->side != PLYGATE_EITHER)
        return position->side;
    int plies = count_plies(&judge->game, position);
    if (plies < judge->turns)
        return mover_at(&judge->game, plies);
    return judge->turns ? opponent(mover_at(&judge->game, judge->turns - 1)) : PLYGATE_FIRST;
}

PlygateWinner plygate_judge_winner(const PlygateJudge *judge, const PlygatePosition *position) {
    PlygateSide side = side_of_mine(judge, position);
    bool mine = has_line(judge, side, position->mine);
    bool theirs = has_line(judge, opponent(side), position->theirs);
    if (mine == theirs)
        return mine ? PLYGATE_WINNER_BOTH : PLYGATE_WINNER_NONE;
    return mine != judge->game.misere ? PLYGATE_WINNER_MINE : PLYGATE_WINNER_THEIRS;
}

PlygateValue plygate_judge_value(PlygateJudge *judge, const PlygatePosition *position) {
    if (!plygate_judge_is_live(judge, position))
        return PLYGATE_VALUE_UNKNOWN;
    if (!judge->solver)
        judge->solver = plygate_line_solver_new(&judge->game);
    return judge->solver ? (PlygateValue)plygate_line_solver_value(judge->solver, position)
                         : PLYGATE_VALUE_UNKNOWN;
}
