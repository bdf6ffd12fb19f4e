/* The part CORE of a model file. */
#include "model_reader.h"

enum { MOST_CORE_MOVES = 2 * PLYGATE_MOST_MOVES, MOST_BOOK_WORDS = 1 << 24 };

static uint32_t unsigned_field(Reader *r, const char *keyword) {
    expect(r, keyword);
    return (uint32_t)wide_number(r, 0, UINT32_MAX);
}

static void read_book(Reader *r, Core *core) {
    CoreBook *book = &core->book;
    book->words = field(r, "words", 0, MOST_BOOK_WORDS);
    if (book->words == 0)
        return;
    if (book->words < BOOK_SPAN)
        fail(r, "the model's book has fewer than 64 words");
    book->word_bits = field(r, "bits", number_width(core->moves), 32);
    book->polynomial = unsigned_field(r, "polynomial");
    book->word = take(r, book->words, sizeof *book->word);
    for (int w = 0; !r->cause && w < book->words; w++)
        book->word[w] = (uint32_t)wide_number(r, 0, UINT32_MAX >> (32 - book->word_bits));
}

void plygate_read_core(Reader *r) {
    Core *core = r->model->core = take(r, 1, sizeof *core);
    if (!core)
        return;
    expect(r, "core");
    core->first = unsigned_field(r, "first");
    core->proof = unsigned_field(r, "proof");
    core->lookup = unsigned_field(r, "book");
    core->deepening = unsigned_field(r, "deepening");
    core->alpha = field(r, "window", -1, 0);
    core->beta = number(r, core->alpha + 1, 1);
    core->depth = field(r, "depth", 2, CORE_MOST_DEPTH);
    core->strong = field(r, "strong", 0, 1);
    core->stuck = field(r, "stuck", 0, 1);
    core->book.mirrored = field(r, "mirrored", 0, 1);
    core->moves = field(r, "moves", 1, MOST_CORE_MOVES);
    if (field(r, "ordered", 0, core->moves <= PLYGATE_MOST_CELLS))
        core->order = plygate_read_order(r, core->moves);
    read_book(r, core);
    uint64_t budgets = (uint64_t)core->first + core->proof + core->lookup + core->deepening;
    if (1 + budgets + core->moves + 2 > UINT32_MAX)
        fail(r, "the budgets of the model's search core add up to 2^32 cycles or more");
}

void plygate_attach_core(Reader *r) {
    PlygateModel *model = r->model;
    Core *core = model->core;
    bool of_lines = model->line.cells > 0;
    if ((core->order && !of_lines) || (core->stuck && !model->state.module) ||
        (core->book.mirrored && !model->line.gravity))
        fail(r, "the model's search core has a setting that does not suit its game");
    else if (of_lines)
        plygate_core_take_line(r, core);
    else if (model->heap.heaps > 0)
        plygate_core_take_heaps(r, core);
    else if (model->state.module)
        plygate_core_take_module(r, core);
    else
        fail(r, "the model's game is a graph, which has no search core");
    if (core->book.words > 0 && core->lookup != (uint32_t)core->input_bits + BOOK_EXTRA_CYCLES)
        fail(r, "the model's search core has the wrong budget for its book");
}
