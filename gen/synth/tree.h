/* Top-down induction of a decision tree, as in CART, where an example accepts any of several
 * answers. A leaf is an answer that all of its examples accept. */
#pragma once

#include "base/bits.h"
#include "plygate/search.h"

#include <glib.h>

/* A row is a bit for each feature, and then, from a new word, a bit for each acceptable answer.
 * Two rows with the same features have some answer in common. */
typedef struct {
    int features, answers;
    GArray *rows;
} Examples;

Examples examples_new(int features, int answers);
void examples_clear(Examples *examples);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Examples, examples_clear)

static inline size_t examples_stride(const Examples *examples) {
    return (size_t)words_for(examples->features) + words_for(examples->answers);
}

static inline uint64_t *examples_row(const Examples *examples, size_t index) {
    return (uint64_t *)(void *)examples->rows->data + index * examples_stride(examples);
}

static inline uint64_t *examples_answers(const Examples *examples, size_t index) {
    return examples_row(examples, index) + words_for(examples->features);
}

/* Adds a row that accepts nothing yet, and gives its answers. */
uint64_t *examples_add(Examples *examples, const uint64_t *features);

/* Of PlygateNode; empty if there are no examples. It reorders the rows. */
GArray *tree_learn(Examples *examples);

/* The answer at the leaf that these features lead to; -1 in an empty tree. */
int tree_answer(const GArray *tree, const uint64_t *features);
