#include "games/heap/rules.h"

#include "net/bus.h"

Status heap_status(const Rules *rules, const uint64_t *state) {
    const PlygateHeapGame *game = &heap_rules(rules)->game;
    PlygateSide turn = bits_test(state, rules->input_bits) ? PLYGATE_SECOND : PLYGATE_FIRST;
    for (int heap = 0; heap < game->heaps; heap++)
        if (heap_size(rules, state, heap) >= heap_least(rules))
            return (Status){turn, OUTCOME_OPEN};
    return (Status){turn, outcome_won_by(game->misere ? turn : other_side(turn))};
}

/* The place of an amount in the list, or -1. */
static int amount_index(const PlygateMoves *amounts, uint64_t amount) {
    int index = amounts->count - 1;
    while (index >= 0 && amounts->amount[index] != amount)
        index--;
    return index;
}

static bool is_legal(const Rules *rules, const uint64_t *state, uint64_t heap, uint64_t amount) {
    const PlygateHeapGame *game = &heap_rules(rules)->game;
    return heap < (uint64_t)game->heaps && amount > 0 && amount <= heap_size(rules, state, heap) &&
           (!game->moves || amount_index(game->moves, amount) >= 0);
}

bool heap_take(const Rules *rules, const uint64_t *state, uint64_t heap, uint64_t amount,
               uint64_t *next) {
    int bits = heap_rules(rules)->game.bits;
    if (!is_legal(rules, state, heap, amount))
        return false;
    words_copy(next, state, rules->words);
    bits_put_field(next, heap * bits, bits, heap_size(rules, state, heap) - amount);
    bits_put_field(next, rules->input_bits, 1, !bits_test(state, rules->input_bits));
    return true;
}

uint64_t heap_amount(const Rules *rules, const uint64_t *state, Move move) {
    const HeapRules *heap = heap_rules(rules);
    uint64_t size = heap_size(rules, state, move / heap->each), index = move % heap->each;
    return heap->game.moves ? heap->amounts.amount[index] : size - MIN(index, size);
}

PlygateHeapMove heap_answer(const Rules *rules, const uint64_t *outputs) {
    const PlygateHeapGame *game = &heap_rules(rules)->game;
    int width = index_width(game->heaps);
    return (PlygateHeapMove){outputs[0] & 1, bits_field(outputs, 1, width),
                             bits_field(outputs, 1 + width, game->bits)};
}

static GArray *starts(const Rules *rules) {
    GArray *states = g_array_set_size(rules_new_states(rules), 1U << rules->input_bits);
    for (guint board = 0; board < states->len; board++)
        *states_at(rules, states, board) = board;
    return states;
}

static void expand(const Rules *rules, const uint64_t *states, size_t count, Expansion *into) {
    for (const uint64_t *state = states; state < states + count; state++) {
        expansion_add_position(into, heap_status(rules, state));
        for (Move move = 0; move < rules->moves; move++) {
            uint64_t next = 0;
            if (heap_take(rules, state, move / heap_rules(rules)->each,
                          heap_amount(rules, state, move), &next))
                *expansion_add_move(into, move) = next;
        }
    }
}

static Move decode(const Rules *rules, const uint64_t *state, const uint64_t *outputs) {
    const HeapRules *heap = heap_rules(rules);
    PlygateHeapMove move = heap_answer(rules, outputs);
    if (!move.valid || move.heap >= (size_t)heap->game.heaps)
        return NO_MOVE;
    uint64_t amount = heap_size(rules, state, move.heap) - move.size;
    if (!is_legal(rules, state, move.heap, amount))
        return NO_MOVE;
    return (Move)(move.heap * heap->each +
                  (heap->game.moves ? (uint64_t)amount_index(&heap->amounts, amount) : move.size));
}

static void encode(const Rules *rules, const uint64_t *state, uint64_t *inputs) {
    int words = words_for(rules->input_bits);
    words_copy(inputs, state, words);
    inputs[words - 1] &= low_bits(rules->input_bits - 64 * (words - 1));
}

void heap_rules_init(HeapRules *heap, int heaps, int bits, bool misere,
                     const PlygateMoves *amounts) {
    static const RulesListing listing = {.starts = starts, .expand = expand, .decode = decode};
    static const char *const inputs[] = {"board", NULL};
    static const char *const outputs[] = {"valid", "heap", "size", NULL};
    *heap = (HeapRules){.game = {heaps, bits, misere, amounts ? &heap->amounts : NULL}};
    if (amounts)
        heap->amounts = *amounts;
    Move moves = (Move)plygate_heap_moves(&heap->game);
    heap->each = moves / heaps;
    heap->rules =
        (Rules){.title = amounts ? "the subtraction game" : "Nim",
                .words = words_for((size_t)heaps * bits + 1),
                .moves = moves,
                .symmetries = 1,
                .side_name = {[PLYGATE_FIRST] = "first", [PLYGATE_SECOND] = "second"},
                .safety = "a legal move",
                .prompt = heaps > 1 ? "heap, stones to take" : "stones to take",
                .inputs = inputs,
                .outputs = outputs,
                .input_bits = heaps * bits,
                .output_bits = 1 + index_width(heaps) + bits,
                .encode = encode,
                .transition = heap_transition(&heap->game),
                .listing = moves && heaps * bits <= HEAP_MOST_LISTED_BITS ? &listing : NULL,
                .gates = moves ? &heap_gates : NULL,
                .notation = &heap_notation};
}
