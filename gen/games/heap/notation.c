/* A heap game's positions and moves for a person. A move is a heap and the stones taken from it. */
#include "base/numbers.h"
#include "games/heap/rules.h"
#include "rules/promise.h"

#include <inttypes.h>

static void draw(const Rules *rules, const uint64_t *state, bool prompting G_GNUC_UNUSED,
                 GString *text) {
    for (int heap = 0; heap < heap_rules(rules)->game.heaps; heap++)
        g_string_append_printf(text, "        heap %d: %" PRIu64 "\n", heap,
                               heap_size(rules, state, heap));
}

static json_t *position_json(const Rules *rules, const uint64_t *state) {
    json_t *board = json_array();
    for (int heap = 0; heap < heap_rules(rules)->game.heaps; heap++)
        json_push(board, json_integer((json_int_t)heap_size(rules, state, heap)));
    return json_pack("{s:o, s:s}", "board", board, "side",
                     side_names[heap_status(rules, state).turn]);
}

static void say_move(const Rules *rules, const uint64_t *state, Move move, GString *text) {
    g_string_append_printf(text, "%u:%" PRIu64, move / heap_rules(rules)->each,
                           heap_amount(rules, state, move));
}

static void say_typed(const Rules *rules, const uint64_t *state, Move move, GString *text) {
    if (heap_rules(rules)->game.heaps > 1)
        g_string_append_printf(text, "%u ", move / heap_rules(rules)->each);
    g_string_append_printf(text, "%" PRIu64, heap_amount(rules, state, move));
}

static json_t *move_json(const Rules *rules, const uint64_t *state, Move move) {
    return json_pack("{s:i, s:I}", "heap", (int)(move / heap_rules(rules)->each), "takes",
                     (json_int_t)heap_amount(rules, state, move));
}

static const char *follow_person(const Rules *rules, const uint64_t *state, const char *typed,
                                 uint64_t *next) {
    bool alone = heap_rules(rules)->game.heaps == 1;
    g_autoptr(GArray) numbers = parse_numbers("", typed, 0, UINT64_MAX, NULL);
    if (numbers && numbers->len == 1 && alone)
        g_array_prepend_vals(numbers, &(uint64_t){0}, 1);
    if (!numbers || numbers->len != 2)
        return alone ? "Type a number" : "Type two numbers, such as 0 2";
    return heap_take(rules, state, g_array_index(numbers, uint64_t, 0),
                     g_array_index(numbers, uint64_t, 1), next)
               ? NULL
               : "The rules allow no such move. Try another";
}

static bool follow_core(const Rules *rules, const uint64_t *state, const uint64_t *outputs,
                        uint64_t *next, GString *text) {
    PlygateHeapMove move = heap_answer(rules, outputs);
    if (!move.valid || move.heap >= (size_t)heap_rules(rules)->game.heaps)
        return false;
    uint64_t amount = heap_size(rules, state, move.heap) - move.size;
    g_string_append_printf(text, "takes %" PRIu64 " from heap %zu", amount, move.heap);
    return heap_take(rules, state, move.heap, amount, next);
}

const RulesNotation heap_notation = {.draw = draw,
                                     .position_json = position_json,
                                     .say_move = say_move,
                                     .move_json = move_json,
                                     .say_typed = say_typed,
                                     .follow_person = follow_person,
                                     .follow_core = follow_core,
                                     .status = heap_status};
