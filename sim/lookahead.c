#include "lookahead.h"

#include <assert.h>

typedef enum { ILLEGAL, FAILS, HOLDS } Verdict;

static bool position_forces(const Lookahead *game, bool win, int plies);

/* Whether the move wins within `plies`; or, without `win`, loses within them. */
static Verdict move_forces(const Lookahead *game, int move, bool win, int plies) {
    uint64_t saved = 0;
    Step step = game->play(game->state, move, &saved);
    if (step == STEP_ILLEGAL)
        return ILLEGAL;
    bool holds = plies > 0 && step == (win ? STEP_WINS : STEP_LOSES);
    if (plies > 1 && (step == STEP_AGAIN || step == STEP_PASSES))
        holds = position_forces(game, step == STEP_AGAIN ? win : !win, plies - 1);
    game->undo(game->state, move, saved);
    return holds ? HOLDS : FAILS;
}

/* The side to move wins if one of its moves does, and loses if it has moves and they all do. */
static bool position_forces(const Lookahead *game, bool win, int plies) {
    bool has_move = false;
    for (int move = 0; move < game->moves; move++) {
        Verdict verdict = move_forces(game, move, win, plies);
        if (verdict == (win ? HOLDS : FAILS))
            return win;
        has_move |= verdict != ILLEGAL;
    }
    return !win && has_move;
}

/* Marks the legal moves that win within `plies`; or, without `win`, that do not lose within
 * them, which for 0 plies is all. False if there is none. */
static bool mark(const Lookahead *game, bool win, int plies, bool *marked) {
    assert(game->moves <= PLYGATE_MOST_MOVES);
    bool any = false;
    for (int move = 0; move < game->moves; move++) {
        marked[move] = move_forces(game, move, win, plies) == (win ? HOLDS : FAILS);
        any |= marked[move];
    }
    return any;
}

static bool mark_soonest_wins(const Lookahead *game, int plies, bool *marked) {
    for (int k = 1; k <= plies; k++)
        if (mark(game, true, k, marked))
            return true;
    return false;
}

bool plygate_lookahead_candidates(const Lookahead *game, int plies, bool *marked) {
    if (mark_soonest_wins(game, plies, marked))
        return true;
    while (!mark(game, false, plies, marked) && plies > 0)
        plies--;
    return false;
}

void plygate_lookahead_allowed(const Lookahead *game, int plies, bool *marked) {
    if (!mark_soonest_wins(game, plies, marked) && !mark(game, false, plies, marked))
        mark(game, false, 0, marked);
}

int plygate_lookahead_first(const PlygateSearch *search, int moves, const bool *candidate) {
    for (int i = 0; i < moves; i++) {
        int move = search->order ? search->order[i] : i;
        if (candidate[move])
            return move;
    }
    return -1;
}
