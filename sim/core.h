/* The reference model of a search core, as docs/reference/search.md defines it. */
#pragma once

#include "plygate/model.h"

enum { CORE_WIN = 1 << 30, CORE_LOSS = -CORE_WIN };
enum { CORE_MOST_DEPTH = 256, CORE_MOST_RANKED = 16, BOOK_SPAN = 64, BOOK_EXTRA_CYCLES = 90 };

/* A search gives up, with a meaningless value, once `cycles` exceeds `budget`. */
typedef struct {
    int depth; /* of the root */
    uint64_t cycles, budget, nodes;
    bool horizon;
    int choice;
} Pass;

/* The rules, on a current position that is kept in `game`. Moves have the core's numbers. */
typedef struct {
    void (*load)(void *game, const uint32_t *inputs);
    bool (*is_over)(void *game, int *value);
    int (*score)(void *game);
    bool (*is_legal)(void *game, int move);
    bool (*play)(void *game, int move); /* returns whether the same side moves again */
    void (*undo)(void *game);

    /* Sets the zeroed outputs to a legal move, or to none if `move` is -1. */
    void (*write)(void *game, int move, bool winning, uint32_t *outputs);

    /* Only in a pruned game: replaces the general search. */
    int (*search)(void *game, Pass *pass, int alpha, int beta, int depth);
} CoreRules;

typedef struct {
    int words, word_bits; /* `words` is 0 if there is no book */
    uint32_t polynomial, *word;
    bool mirrored;
} CoreBook;

typedef struct {
    uint32_t first, proof, lookup, deepening; /* the budgets */
    int alpha, beta, depth, moves;
    bool strong, stuck;
    const int *order; /* of a line game: the square or column of each move */
    CoreBook book;

    int input_bits, output_bits;
    const CoreRules *rules;
    void *game;
} Core;

static inline bool vector_bit(const uint32_t *vector, size_t index) {
    return vector[index / 32] >> index % 32 & 1;
}

static inline uint64_t vector_field(const uint32_t *vector, size_t low, int width) {
    uint64_t value = 0;
    for (int k = 0; k < width; k++)
        value |= (uint64_t)vector_bit(vector, low + k) << k;
    return value;
}

/* The field must be zero. */
static inline void vector_put(uint32_t *vector, size_t low, uint64_t value) {
    for (; value; value >>= 1, low++)
        vector[low / 32] |= (uint32_t)(value & 1) << low % 32;
}

/* The width of a port that numbers `count` things: at least 1. */
static inline int number_width(int count) {
    return 32 - __builtin_clz((unsigned)(count - 1) | 1);
}

/* As plygate_model_search, with no bound on the cycles. Each function that returns a move of a
 * search core calls it. */
void plygate_core_answer(const PlygateModel *model, const uint32_t *inputs, uint32_t *outputs);

/* The book's move, or -1. */
int plygate_core_look_up(const PlygateModel *model, const uint32_t *inputs);
