#include "games/line/size.h"

#include "games/line/learn/move_table.h"

double board_arrangements(const Board *board) {
    /* shapes[k]: the sets of k cells that may be taken. Each stack adds from none to all of its
     * free cells; a stack is a column, or without gravity one cell. */
    double shapes[PLYGATE_MOST_CELLS + 1] = {1}, colourings = 1, all = 1;
    int stacks = board->gravity ? board->cols : board->cells, stones[2] = {0};
    for (int stack = 0; stack < stacks; stack++) {
        int height = 0;
        for (int cell = stack; cell < board->cells; cell += stacks)
            height += board_starts_free(board, cell);
        for (int k = board->turns; k > 0; k--)
            for (int added = 1; added <= MIN(height, k); added++)
                shapes[k] += shapes[k - added];
    }
    for (int ply = 0; ply < board->turns; ply++) {
        colourings *= (double)(ply + 1) / ++stones[board->mover[ply]];
        all += shapes[ply + 1] * colourings;
    }
    return all;
}

bool board_suits_patterns(const Board *board) {
    return board_is_plain(board) && board_free_cells(board) <= MOVE_TABLE_MOST_PLACES;
}

bool board_is_quick_to_solve(const Board *board) {
    enum { MOST_ARRANGEMENTS = 1 << 24 };
    return board_is_plain(board) ? board_suits_patterns(board)
                                 : board_free_cells(board) <= BITBOARD_MOST_PLACES &&
                                       board_arrangements(board) <= MOST_ARRANGEMENTS;
}
