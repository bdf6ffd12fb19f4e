#include "heap_solver.h"

#include <assert.h>
#include <stdlib.h>

enum { MOST_TABLE_BITS = 20 };

static PlygateSubtraction *find_grundy_values(const PlygateHeapGame *game) {
    PlygateSubtraction *periodic = calloc(1, sizeof *periodic);
    if (periodic && plygate_subtraction_init(periodic, game->moves, (size_t)game->heaps))
        return periodic;
    free(periodic);
    return NULL;
}

/* `won` must be known for every lower board, which is where all moves lead. */
static bool wins(const PlygateHeapGame *game, const bool *won, uint32_t board) {
    const PlygateMoves *moves = game->moves;
    bool finished = true;
    for (int shift = 0; shift < game->heaps * game->bits; shift += game->bits) {
        uint32_t size = board >> shift & ((UINT32_C(1) << game->bits) - 1);
        for (int m = 0; m < moves->count && moves->amount[m] <= size; m++) {
            if (!won[board - (moves->amount[m] << shift)])
                return true;
            finished = false;
        }
    }
    return finished && game->misere;
}

static bool *solve_every_board(const PlygateHeapGame *game) {
    if (game->heaps * game->bits > MOST_TABLE_BITS)
        return NULL;
    uint32_t boards = UINT32_C(1) << game->heaps * game->bits;
    bool *won = calloc(boards, sizeof *won);
    for (uint32_t board = 0; won && board < boards; board++)
        won[board] = wins(game, won, board);
    return won;
}

static PlygateValue value_of(bool won) {
    return won ? PLYGATE_VALUE_WIN : PLYGATE_VALUE_LOSS;
}

PlygateValue plygate_heap_solver_value(HeapSolver *solver, const PlygateHeapGame *game,
                                       const uint64_t *board) {
    assert(game->moves);
    if (!solver->tried) {
        solver->tried = true;
        solver->periodic = game->misere ? NULL : find_grundy_values(game);
        solver->won = solver->periodic ? NULL : solve_every_board(game);
    }
    if (solver->periodic)
        return value_of(plygate_subtraction_sum(solver->periodic, board) != 0);
    if (!solver->won)
        return PLYGATE_VALUE_UNKNOWN;
    uint64_t number = 0;
    for (int heap = 0; heap < game->heaps; heap++)
        number |= board[heap] << heap * game->bits;
    return value_of(solver->won[number]);
}

void plygate_heap_solver_clear(HeapSolver *solver) {
    free(solver->periodic);
    free(solver->won);
}
