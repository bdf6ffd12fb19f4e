#include "search/book.h"

Book *book_new(const Rules *rules) {
    Book *book = g_new(Book, 1);
    *book = (Book){state_set_new(words_for(rules->input_bits)),
                   g_array_new(FALSE, FALSE, sizeof(Move))};
    return book;
}

void book_free(Book *book) {
    state_set_clear(&book->keys);
    g_array_unref(book->moves);
    g_free(book);
}

Move book_find(const Book *book, const uint64_t *key) {
    uint32_t entry = state_set_find(&book->keys, key);
    return entry == NO_STATE ? NO_MOVE : g_array_index(book->moves, Move, entry);
}

void book_add(Book *book, const uint64_t *key, Move move) {
    if (state_set_add(&book->keys, key) == book->moves->len)
        g_array_append_val(book->moves, move);
}

static uint64_t *mirror_image(const Rules *rules, int cols, const uint64_t *key) {
    uint64_t *image = g_new0(uint64_t, words_for(rules->input_bits));
    for (int k = 0; k < rules->input_bits; k++)
        if (bits_test(key, k))
            bits_set(image, k - k % cols + cols - 1 - k % cols);
    return image;
}

void book_unfold(Book *book, const Rules *rules, SearchGame *game) {
    int cols = game->mirror_cols;
    for (uint32_t entry = cols ? book->keys.count : 0; entry-- > 0;) {
        g_autofree uint64_t *image = mirror_image(rules, cols, state_set_at(&book->keys, entry));
        book_add(book, image, (Move)cols - 1 - g_array_index(book->moves, Move, entry));
    }
    game->mirror_cols = 0;
}

bool book_key(const Rules *rules, const SearchGame *game, const uint64_t *state, uint64_t *key) {
    int words = words_for(rules->input_bits), cols = game->mirror_cols;
    memset(key, 0, words * sizeof *key);
    rules->encode(rules, state, key);
    if (!cols)
        return false;
    g_autofree uint64_t *image = mirror_image(rules, cols, key);
    if (words_compare(image, key, words) >= 0)
        return false;
    words_copy(key, image, words);
    return true;
}
