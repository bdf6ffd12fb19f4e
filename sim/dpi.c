/* The functions that plygate_dpi.sv imports, in the C types of DPI-C. */
#include "plygate/model.h"

#include <string.h>

/* The sizes of the package's cells_t, board_t, state_t and moves_t. */
enum { CELL_BITS = 256, BOARD_BITS = 4096, STATE_WORDS = 4, MOVE_MASK_BITS = 1024 };

/* The package holds the declarations, and no C file calls these functions. */
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#pragma GCC visibility push(default)

void *plygate_dpi_open(const char *path, const char **cause) {
    PlygateModel *model = plygate_model_open(path, cause);
    if (!model)
        return NULL;
    *cause = "";
    if (plygate_model_heaps(model) * plygate_model_bits(model) <= BOARD_BITS)
        return model;
    *cause = "the DPI-C package takes boards of up to 4096 bits";
    plygate_model_close(model);
    return NULL;
}

void plygate_dpi_close(void *model) {
    plygate_model_close(model);
}

int plygate_dpi_line_move(void *model, const uint32_t *mine, const uint32_t *theirs, uint8_t side) {
    return plygate_model_line_move(model, mine, theirs, side);
}

uint8_t plygate_dpi_line_allows(void *model, const uint32_t *mine, const uint32_t *theirs,
                                const uint32_t *move, uint8_t side) {
    /* The library reads only the words that hold cells. */
    for (int w = (plygate_model_cells(model) + 31) / 32; w < CELL_BITS / 32; w++)
        if (move[w])
            return false;
    return plygate_model_line_allows(model, mine, theirs, side, move);
}

void plygate_dpi_heap_move(void *model, const uint32_t *board, uint8_t *valid, unsigned *heap,
                           unsigned long long *size) {
    PlygateHeapMove move = plygate_model_heap_move(model, board);
    *valid = move.valid;
    *heap = (unsigned)move.heap;
    *size = move.size;
}

uint8_t plygate_dpi_heap_winning(void *model, const uint32_t *board) {
    return plygate_model_heap_winning(model, board);
}

uint8_t plygate_dpi_heap_allows(void *model, const uint32_t *board, uint8_t valid, unsigned heap,
                                unsigned long long size) {
    return plygate_model_heap_allows(model, board, (PlygateHeapMove){valid, heap, size});
}

int plygate_dpi_state_move(void *model, const uint32_t *state) {
    return plygate_model_state_move(model, state);
}

uint8_t plygate_dpi_state_allows(void *model, const uint32_t *state, uint8_t valid, unsigned move) {
    return plygate_model_state_allows(model, state, valid, move);
}

uint8_t plygate_dpi_state_next(void *model, const uint32_t *state, unsigned move, uint32_t *next) {
    uint32_t after[STATE_WORDS] = {0};
    bool legal = plygate_model_state_next(model, state, move, after);
    memcpy(next, after, sizeof after);
    return legal;
}

uint8_t plygate_dpi_line_is_live(void *model, const uint32_t *mine, const uint32_t *theirs,
                                 uint8_t side) {
    return plygate_model_line_is_live(model, mine, theirs, side);
}

int plygate_dpi_line_winner(void *model, const uint32_t *mine, const uint32_t *theirs,
                            uint8_t side) {
    return plygate_model_line_winner(model, mine, theirs, side);
}

int plygate_dpi_line_value(void *model, const uint32_t *mine, const uint32_t *theirs,
                           uint8_t side) {
    return plygate_model_line_value(model, mine, theirs, side);
}

uint8_t plygate_dpi_heap_is_live(void *model, const uint32_t *board) {
    return plygate_model_heap_is_live(model, board);
}

int plygate_dpi_heap_winner(void *model, const uint32_t *board) {
    return plygate_model_heap_winner(model, board);
}

int plygate_dpi_heap_value(void *model, const uint32_t *board) {
    return plygate_model_heap_value(model, board);
}

uint8_t plygate_dpi_state_is_live(void *model, const uint32_t *state) {
    return plygate_model_state_is_live(model, state);
}

int plygate_dpi_state_result(void *model, const uint32_t *state) {
    return plygate_model_state_result(model, state);
}

int plygate_dpi_state_value(void *model, const uint32_t *state) {
    return plygate_model_state_value(model, state);
}

int plygate_dpi_line_allowed(void *model, const uint32_t *mine, const uint32_t *theirs,
                             uint32_t *mask, uint8_t side) {
    uint32_t allowed[CELL_BITS / 32] = {0};
    int count = plygate_model_line_allowed(model, mine, theirs, side, allowed);
    memcpy(mask, allowed, sizeof allowed);
    return count;
}

int plygate_dpi_state_allowed(void *model, const uint32_t *state, uint32_t *mask) {
    uint32_t allowed[MOVE_MASK_BITS / 32] = {0};
    bool fits = 1 << plygate_model_move_bits(model) <= MOVE_MASK_BITS;
    int count = fits ? plygate_model_state_allowed(model, state, allowed) : -1;
    memcpy(mask, allowed, sizeof allowed);
    return count;
}

#pragma GCC visibility pop
