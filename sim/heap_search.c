#include "lookahead.h"

typedef struct {
    const PlygateHeapGame *game;
    int moves_per_heap;
    uint64_t least; /* the smallest size that has a move */
    int movable;    /* how many heaps have one */
    uint64_t size[PLYGATE_MOST_MOVES];
} Heaps;

int plygate_heap_moves(const PlygateHeapGame *game) {
    uint64_t each = game->moves ? (uint64_t)game->moves->count : UINT64_MAX >> (64 - game->bits);
    if (each > PLYGATE_MOST_MOVES || each * game->heaps > PLYGATE_MOST_MOVES)
        return 0;
    return (int)each * game->heaps;
}

/* All zeros if the move is illegal. */
static PlygateHeapMove decode(const Heaps *heaps, int move) {
    const PlygateMoves *amounts = heaps->game->moves;
    size_t heap = move / heaps->moves_per_heap, index = move % heaps->moves_per_heap;
    uint64_t size = heaps->size[heap];
    if (amounts ? amounts->amount[index] > size : index >= size)
        return (PlygateHeapMove){.valid = false};
    return (PlygateHeapMove){
        .valid = true, .heap = heap, .size = amounts ? size - amounts->amount[index] : index};
}

static void resize(Heaps *heaps, size_t heap, uint64_t size) {
    heaps->movable += (size >= heaps->least) - (heaps->size[heap] >= heaps->least);
    heaps->size[heap] = size;
}

static Step play(void *state, int number, uint64_t *saved) {
    Heaps *heaps = state;
    PlygateHeapMove move = decode(heaps, number);
    if (!move.valid)
        return STEP_ILLEGAL;
    *saved = heaps->size[move.heap];
    resize(heaps, move.heap, move.size);
    if (heaps->movable > 0)
        return STEP_PASSES;
    return heaps->game->misere ? STEP_LOSES : STEP_WINS;
}

static void undo(void *state, int number, uint64_t saved) {
    Heaps *heaps = state;
    resize(heaps, number / heaps->moves_per_heap, saved);
}

/* A game with too many moves is given none. */
static Lookahead begin(Heaps *heaps, const PlygateHeapGame *game, const uint64_t *board) {
    int moves = plygate_heap_moves(game);
    if (moves > 0) {
        *heaps = (Heaps){.game = game,
                         .moves_per_heap = moves / game->heaps,
                         .least = game->moves ? game->moves->amount[0] : 1};
        for (int heap = 0; heap < game->heaps; heap++)
            resize(heaps, heap, board[heap]);
    }
    return (Lookahead){.moves = moves, .state = heaps, .play = play, .undo = undo};
}

PlygateHeapMove plygate_heap_search(const PlygateHeapGame *game, const PlygateSearch *search,
                                    const uint64_t *board, bool *winning) {
    Heaps heaps;
    Lookahead lookahead = begin(&heaps, game, board);
    bool candidate[PLYGATE_MOST_MOVES];
    bool wins = plygate_lookahead_candidates(&lookahead, search->plies, candidate);
    if (winning)
        *winning = wins;
    int move = plygate_lookahead_first(search, lookahead.moves, candidate);
    return move < 0 ? (PlygateHeapMove){.valid = false} : decode(&heaps, move);
}

bool plygate_heap_keeps_promise(const PlygateHeapGame *game, int plies, const uint64_t *board,
                                PlygateHeapMove move) {
    Heaps heaps;
    Lookahead lookahead = begin(&heaps, game, board);
    bool allowed[PLYGATE_MOST_MOVES];
    plygate_lookahead_allowed(&lookahead, plies, allowed);
    for (int number = 0; number < lookahead.moves; number++) {
        PlygateHeapMove other = decode(&heaps, number);
        if (allowed[number] && other.heap == move.heap && other.size == move.size)
            return true;
    }
    return false;
}
