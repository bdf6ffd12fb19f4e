/* The lookup in a search core's book. */
#include "model_data.h"

#include <assert.h>

enum { ADDRESS_STEPS = 24 };

static bool step(uint32_t *hash, uint32_t polynomial, bool input) {
    bool output = input ^ (*hash >> 31);
    *hash = *hash << 1 ^ (output ? polynomial : 0);
    return output;
}

/* The same bit of the mirror image. The port `side` is its own image. */
static int mirror_bit(const PlygateLineGame *game, int bit) {
    return bit < 2 * game->cells ? bit + game->cols - 1 - 2 * (bit % game->cols) : bit;
}

static bool image_is_lower(const PlygateLineGame *game, const uint32_t *inputs) {
    for (int bit = 2 * game->cells - 1; bit >= 0; bit--)
        if (vector_bit(inputs, bit) != vector_bit(inputs, mirror_bit(game, bit)))
            return vector_bit(inputs, bit);
    return false;
}

static int mirror_move(const Core *core, int move) {
    int image = 0;
    while (core->order[image] != core->moves - 1 - core->order[move])
        image++;
    return image;
}

int plygate_core_look_up(const PlygateModel *model, const uint32_t *inputs) {
    const Core *core = model->core;
    const CoreBook *book = &core->book;
    bool mirrored = book->mirrored && image_is_lower(&model->line, inputs);
    uint32_t hash = UINT32_MAX, result = 0;
    for (int bit = 0; bit < core->input_bits; bit++)
        step(&hash, book->polynomial,
             vector_bit(inputs, mirrored ? mirror_bit(&model->line, bit) : bit));
    int address = 0, starts = book->words - (BOOK_SPAN - 1);
    for (int k = 0; k < ADDRESS_STEPS; k++)
        address = (address + (step(&hash, book->polynomial, false) ? starts : 0)) / 2;
    assert(address < starts);
    for (int j = 0; j < BOOK_SPAN; j++)
        if (step(&hash, book->polynomial, false) || j == 0)
            result ^= book->word[address + j];
    result ^= hash & UINT32_MAX >> (32 - book->word_bits);
    if (result >= (uint32_t)core->moves) /* as it is if a check bit is set */
        return -1;
    return mirrored ? mirror_move(core, (int)result) : (int)result;
}
