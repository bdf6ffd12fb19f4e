#include "model_data.h"

#include <string.h>

int plygate_model_cells(const PlygateModel *model) {
    return model->law.cells;
}

int plygate_model_heaps(const PlygateModel *model) {
    return model->heap.heaps;
}

int plygate_model_bits(const PlygateModel *model) {
    return model->heap.bits;
}

static PlygatePosition position_of(const PlygateModel *model, const uint32_t *mine,
                                   const uint32_t *theirs, bool side) {
    PlygatePosition position = {.side = side || !model->sided ? PLYGATE_FIRST : PLYGATE_SECOND};
    for (int cell = 0; cell < model->law.cells; cell++) {
        position.mine[cell] = vector_bit(mine, cell);
        position.theirs[cell] = vector_bit(theirs, cell);
    }
    return position;
}

static int core_line_move(const PlygateModel *model, const PlygatePosition *position) {
    uint32_t inputs[2 * PLYGATE_MOST_CELLS / 32 + 1] = {0}, move[PLYGATE_MOST_CELLS / 32];
    size_t cells = model->law.cells;
    for (size_t cell = 0; cell < cells; cell++) {
        vector_put(inputs, cell, position->mine[cell]);
        vector_put(inputs, cells + cell, position->theirs[cell]);
    }
    vector_put(inputs, 2 * cells, position->side == PLYGATE_FIRST);
    plygate_core_answer(model, inputs, move);
    int cell = (int)cells - 1;
    while (cell >= 0 && !vector_bit(move, cell))
        cell--;
    return cell;
}

int plygate_model_line_move(const PlygateModel *model, const uint32_t *mine, const uint32_t *theirs,
                            bool side) {
    PlygatePosition position = position_of(model, mine, theirs, side);
    if (!model->judge)
        return -1;
    if (model->core)
        return core_line_move(model, &position);
    return model->search ? plygate_line_search(&model->line, model->search, &position)
                         : plygate_line_move(&model->law, &position);
}

/* Where the core has no port `side`, the judge deduces it from the stones. */
static PlygatePosition position_to_judge(const PlygateModel *model, const uint32_t *mine,
                                         const uint32_t *theirs, bool side) {
    PlygatePosition position = position_of(model, mine, theirs, side);
    position.side = model->sided ? position.side : PLYGATE_EITHER;
    return position;
}

static size_t cell_words(const PlygateModel *model) {
    return ((size_t)model->law.cells + 31) / 32;
}

int plygate_model_line_allowed(PlygateModel *model, const uint32_t *mine, const uint32_t *theirs,
                               bool side, uint32_t *mask) {
    if (!model->judge)
        return 0;
    PlygatePosition position = position_to_judge(model, mine, theirs, side);
    bool allowed[PLYGATE_MOST_CELLS];
    int count = 0;
    plygate_judge_moves(model->judge, &position, allowed);
    memset(mask, 0, cell_words(model) * sizeof *mask);
    for (int cell = 0; cell < model->law.cells; cell++) {
        mask[cell / 32] |= (uint32_t)allowed[cell] << cell % 32;
        count += allowed[cell];
    }
    return count;
}

bool plygate_model_line_allows(PlygateModel *model, const uint32_t *mine, const uint32_t *theirs,
                               bool side, const uint32_t *move) {
    if (!model->judge)
        return false;
    uint32_t mask[PLYGATE_MOST_CELLS / 32] = {0};
    bool any = plygate_model_line_allowed(model, mine, theirs, side, mask) > 0;
    int chosen = 0;
    for (size_t w = 0; w < cell_words(model); w++) {
        if (move[w] & ~mask[w])
            return false;
        chosen += __builtin_popcount(move[w]);
    }
    return chosen == any;
}

bool plygate_model_line_is_live(PlygateModel *model, const uint32_t *mine, const uint32_t *theirs,
                                bool side) {
    PlygatePosition position = position_to_judge(model, mine, theirs, side);
    return model->judge && plygate_judge_is_live(model->judge, &position);
}

PlygateWinner plygate_model_line_winner(const PlygateModel *model, const uint32_t *mine,
                                        const uint32_t *theirs, bool side) {
    PlygatePosition position = position_to_judge(model, mine, theirs, side);
    return model->judge ? plygate_judge_winner(model->judge, &position) : PLYGATE_WINNER_NONE;
}

PlygateValue plygate_model_line_value(PlygateModel *model, const uint32_t *mine,
                                      const uint32_t *theirs, bool side) {
    PlygatePosition position = position_to_judge(model, mine, theirs, side);
    return model->judge ? plygate_judge_value(model->judge, &position) : PLYGATE_VALUE_UNKNOWN;
}

static void load(PlygateModel *model, const uint32_t *board) {
    for (size_t heap = 0; heap < (size_t)model->heap.heaps; heap++)
        model->board[heap] = vector_field(board, heap * model->heap.bits, model->heap.bits);
}

static PlygateHeapMove core_heap_move(const PlygateModel *model, const uint32_t *board,
                                      bool *winning) {
    uint32_t outputs[3]; /* `valid`, `heap` of up to 10 bits, `size` of up to 64, and `winning` */
    int width = number_width(model->heap.heaps), bits = model->heap.bits;
    plygate_core_answer(model, board, outputs);
    *winning = vector_bit(outputs, 1 + width + bits);
    return (PlygateHeapMove){vector_bit(outputs, 0), vector_field(outputs, 1, width),
                             vector_field(outputs, 1 + width, bits)};
}

static bool searches_heaps(const PlygateModel *model) {
    return model->search && model->heap.heaps > 0;
}

/* For Nim, and for a subtraction game whose model has no search. */
static bool is_won(const PlygateModel *model) {
    if (model->subtraction)
        return plygate_subtraction_sum(model->subtraction, model->board) != 0;
    return model->heap.misere ? plygate_nim_misere_winning(model->board, model->heap.heaps)
                              : plygate_nim_sum(model->board, model->heap.heaps) != 0;
}

PlygateHeapMove plygate_model_heap_move(PlygateModel *model, const uint32_t *board) {
    bool winning = false;
    if (model->core && model->heap.heaps > 0)
        return core_heap_move(model, board, &winning);
    load(model, board);
    if (searches_heaps(model))
        return plygate_heap_search(&model->heap, model->search, model->board, NULL);
    if (model->subtraction)
        return plygate_subtraction_choose(model->subtraction, model->board);
    return model->heap.misere
               ? plygate_nim_misere_choose(model->board, model->heap.heaps)
               : plygate_nim_choose(model->board, model->heap.heaps,
                                    plygate_nim_sum(model->board, model->heap.heaps));
}

bool plygate_model_heap_winning(PlygateModel *model, const uint32_t *board) {
    bool winning = false;
    load(model, board);
    if (model->core && model->heap.heaps > 0)
        core_heap_move(model, board, &winning);
    else if (searches_heaps(model))
        plygate_heap_search(&model->heap, model->search, model->board, &winning);
    else
        winning = is_won(model);
    return winning;
}

static PlygateValue loaded_value(PlygateModel *model) {
    if (!model->search || !model->heap.moves)
        return is_won(model) ? PLYGATE_VALUE_WIN : PLYGATE_VALUE_LOSS;
    return plygate_heap_solver_value(&model->heap_solver, &model->heap, model->board);
}

/* A search core must win at once if it can, and a strong one must keep a won board won. */
static bool core_allows(PlygateModel *model, PlygateHeapMove move) {
    bool wins = false;
    PlygateSearch one_ply = {.plies = 1, .moves = plygate_heap_moves(&model->heap)};
    plygate_heap_search(&model->heap, &one_ply, model->board, &wins);
    if (!plygate_heap_keeps_promise(&model->heap, wins, model->board, move))
        return false;
    if (!model->core->strong || loaded_value(model) != PLYGATE_VALUE_WIN)
        return true;
    model->board[move.heap] = move.size;
    return loaded_value(model) == PLYGATE_VALUE_LOSS;
}

bool plygate_model_heap_allows(PlygateModel *model, const uint32_t *board, PlygateHeapMove move) {
    if (!plygate_model_heap_is_live(model, board))
        return model->heap.heaps > 0 && !move.valid && move.heap == 0 && move.size == 0;
    if (!move.valid || move.heap >= (size_t)model->heap.heaps ||
        move.size >= model->board[move.heap])
        return false;
    if (model->core)
        return core_allows(model, move);
    if (searches_heaps(model))
        return plygate_heap_keeps_promise(&model->heap, model->search->plies, model->board, move);
    bool legal = !model->subtraction, won = is_won(model);
    for (int m = 0; model->subtraction && m < model->subtraction->moves.count; m++)
        legal |= model->subtraction->moves.amount[m] == model->board[move.heap] - move.size;
    model->board[move.heap] = move.size;
    return legal && !(won && is_won(model));
}

bool plygate_model_heap_is_live(PlygateModel *model, const uint32_t *board) {
    uint64_t least = model->heap.moves ? model->heap.moves->amount[0] : 1;
    load(model, board);
    for (int heap = 0; heap < model->heap.heaps; heap++)
        if (model->board[heap] >= least)
            return true;
    return false;
}

PlygateWinner plygate_model_heap_winner(PlygateModel *model, const uint32_t *board) {
    if (model->heap.heaps == 0 || plygate_model_heap_is_live(model, board))
        return PLYGATE_WINNER_NONE;
    return model->heap.misere ? PLYGATE_WINNER_MINE : PLYGATE_WINNER_THEIRS;
}

PlygateValue plygate_model_heap_value(PlygateModel *model, const uint32_t *board) {
    if (model->heap.heaps == 0)
        return PLYGATE_VALUE_UNKNOWN;
    load(model, board);
    return loaded_value(model);
}
