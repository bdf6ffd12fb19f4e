/* A heap game as a search core sees it. */
#include "model_reader.h"

#include <assert.h>

typedef struct {
    int heap;
    uint64_t size;
} Change;

typedef struct {
    const PlygateHeapGame *game;
    int choice_bits; /* the low bits of a move number; the rest is the heap */
    uint64_t least;  /* the smallest size that has a move */
    int movable;     /* how many heaps have one */
    uint64_t size[PLYGATE_MOST_MOVES];
    Change undone[CORE_MOST_DEPTH];
    int plies;
} CoreHeaps;

static void resize(CoreHeaps *heaps, Change change) {
    heaps->movable += (change.size >= heaps->least) - (heaps->size[change.heap] >= heaps->least);
    heaps->size[change.heap] = change.size;
}

static void load(void *game, const uint32_t *inputs) {
    CoreHeaps *heaps = game;
    int bits = heaps->game->bits;
    for (int heap = 0; heap < heaps->game->heaps; heap++)
        resize(heaps, (Change){heap, vector_field(inputs, (size_t)heap * bits, bits)});
}

static bool is_over(void *game, int *value) {
    const CoreHeaps *heaps = game;
    *value = heaps->game->misere ? CORE_WIN : CORE_LOSS;
    return heaps->movable == 0;
}

static int score(void *game) {
    (void)game;
    return 0;
}

/* An illegal move leaves the size as it is. */
static Change decode(const CoreHeaps *heaps, int move) {
    const PlygateMoves *amounts = heaps->game->moves;
    int heap = move >> heaps->choice_bits, choice = move - (heap << heaps->choice_bits);
    uint64_t size = heaps->size[heap];
    if (!amounts)
        return (Change){heap, (uint64_t)choice < size ? (uint64_t)choice : size};
    bool fits = choice < amounts->count && amounts->amount[choice] <= size;
    return (Change){heap, fits ? size - amounts->amount[choice] : size};
}

static bool is_legal(void *game, int move) {
    const CoreHeaps *heaps = game;
    Change change = decode(heaps, move);
    return change.size < heaps->size[change.heap];
}

static bool play(void *game, int move) {
    CoreHeaps *heaps = game;
    Change change = decode(heaps, move);
    assert(heaps->plies < CORE_MOST_DEPTH);
    heaps->undone[heaps->plies++] = (Change){change.heap, heaps->size[change.heap]};
    resize(heaps, change);
    return false;
}

static void undo(void *game) {
    CoreHeaps *heaps = game;
    resize(heaps, heaps->undone[--heaps->plies]);
}

/* The ports are `valid`, `heap`, `size` and `winning`. */
static void write_move(void *game, int move, bool winning, uint32_t *outputs) {
    const CoreHeaps *heaps = game;
    int size_at = 1 + number_width(heaps->game->heaps);
    vector_put(outputs, size_at + heaps->game->bits, winning);
    if (move < 0)
        return;
    Change change = decode(heaps, move);
    vector_put(outputs, 0, 2 * change.heap + 1);
    vector_put(outputs, size_at, change.size);
}

void plygate_core_take_heaps(Reader *r, Core *core) {
    static const CoreRules rules = {load, is_over, score, is_legal, play, undo, write_move};
    const PlygateHeapGame *game = &r->model->heap;
    CoreHeaps *heaps = core->game = take(r, 1, sizeof *heaps);
    int choice_bits = game->moves ? number_width(game->moves->count) : game->bits;
    if (plygate_heap_moves(game) == 0 || core->moves != game->heaps << choice_bits)
        fail(r, "the model's search core does not have as many moves as its game");
    if (r->cause || !heaps)
        return;
    heaps->game = game;
    heaps->choice_bits = choice_bits;
    heaps->least = game->moves ? game->moves->amount[0] : 1;
    core->rules = &rules;
    core->input_bits = game->heaps * game->bits;
    core->output_bits = 2 + number_width(game->heaps) + game->bits;
}
