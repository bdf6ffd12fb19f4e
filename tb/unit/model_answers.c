/* Prints what a model file answers on a fixed series of inputs. tb/data/released holds this
 * program's output with the releases that wrote the files, so the series must stay as it is. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "plygate/model.h"

enum { QUESTIONS = 96, WORDS = 8 };

/* Knuth's MMIX linear congruential generator. */
static uint32_t random_below(uint32_t limit) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 33) % limit;
}

static bool has_bit(const uint32_t *vector, int bit) {
    return vector[bit / 32] >> bit % 32 & 1;
}

static void set_bit(uint32_t *vector, int bit) {
    vector[bit / 32] |= 1U << bit % 32;
}

static void print_vector(const uint32_t *vector, int bits) {
    for (int word = (bits - 1) / 32; word >= 0; word--)
        printf("%" PRIx32 "%c", vector[word], word ? '_' : ' ');
}

/* mine, theirs, side, the model's move, and the cells that are allowed. The sides have placed
 * stones in turn, so that many positions are live. */
static void ask_line_game(PlygateModel *model) {
    int cells = plygate_model_cells(model), stones = (int)random_below(cells + 1);
    uint32_t mine[WORDS] = {0}, theirs[WORDS] = {0}, allowed[WORDS] = {0};
    for (int placed = 0; placed < stones;) {
        int cell = (int)random_below(cells);
        if (!has_bit(mine, cell) && !has_bit(theirs, cell))
            set_bit(placed++ % 2 ? mine : theirs, cell);
    }
    bool side = random_below(2);
    for (int cell = 0; cell < cells; cell++) {
        uint32_t move[WORDS] = {0};
        set_bit(move, cell);
        if (plygate_model_line_allows(model, mine, theirs, side, move))
            set_bit(allowed, cell);
    }
    print_vector(mine, cells);
    print_vector(theirs, cells);
    printf("%d %d ", side, plygate_model_line_move(model, mine, theirs, side));
    print_vector(allowed, cells);
}

/* The board, whether it is won, the move, and whether that and taking one more are allowed. */
static void ask_heap_game(PlygateModel *model) {
    int bits = plygate_model_heaps(model) * plygate_model_bits(model);
    uint32_t board[WORDS] = {0}, sparseness = 2 + random_below(4);
    for (int bit = 0; bit < bits; bit++)
        if (random_below(sparseness) == 0)
            set_bit(board, bit);
    PlygateHeapMove move = plygate_model_heap_move(model, board), one_more = move;
    one_more.size--;
    print_vector(board, bits);
    printf("%d %d %zu %" PRIx64 " %d %d ", plygate_model_heap_winning(model, board), move.valid,
           move.heap, move.size, plygate_model_heap_allows(model, board, move),
           plygate_model_heap_allows(model, board, one_more));
}

/* The state, the model's move, and the allowed moves, along games of random legal moves. */
static void ask_state_game(PlygateModel *model) {
    static uint32_t state[WORDS];
    uint32_t allowed[WORDS] = {0}, moves = 1U << plygate_model_move_bits(model);
    if (plygate_model_state_result(model, state) != 0)
        memset(state, 0, sizeof state);
    print_vector(state, plygate_model_state_bits(model));
    printf("%d %d ", plygate_model_state_move(model, state),
           plygate_model_state_allowed(model, state, allowed));
    print_vector(allowed, (int)moves);
    for (uint32_t move = random_below(moves), tried = 0; tried < moves; tried++)
        if (plygate_model_state_next(model, state, (move + tried) % moves, state))
            break;
}

int main(int argc, char **argv) {
    const char *cause = "usage: model_answers FILE.model";
    PlygateModel *model = argc == 2 ? plygate_model_open(argv[1], &cause) : NULL;
    if (!model) {
        printf("%s\n", cause);
        return 1;
    }
    int cells = plygate_model_cells(model), heaps = plygate_model_heaps(model);
    int bits = plygate_model_bits(model);
    printf("cells %d heaps %d bits %d\n", cells, heaps, bits);
    for (int question = 0; question < QUESTIONS && cells + heaps * bits <= 32 * WORDS; question++) {
        (cells ? ask_line_game : heaps ? ask_heap_game : ask_state_game)(model);
        printf(";\n");
    }
    plygate_model_close(model);
    return 0;
}
