#include "base/numbers.h"
#include "games/nim/paper/paper.h"
#include "plygate/nim.h"

#include <inttypes.h>

/* Every tick lists the whole board. */
enum { MOST_TICKS = 100000, MOST_TICK_HEAPS = 4000000 };

static const char *const kind_names[] = {[PLYGATE_TICK_RESET] = "reset",
                                         [PLYGATE_TICK_MOVE] = "move",
                                         [PLYGATE_TICK_TEST] = "test",
                                         [PLYGATE_TICK_RELOAD] = "reload",
                                         [PLYGATE_TICK_STOP] = "stop"};

static bool read_shape(const GArray *board, const GamePlan *plan, NimShape *shape, GError **error) {
    uint64_t largest = 0;
    for (guint i = 0; i < board->len; i++)
        largest = MAX(largest, g_array_index(board, uint64_t, i));
    int needed = (int)g_bit_storage(largest);
    *shape = (NimShape){.heaps = (int)board->len,
                        .bits = plan->bits ? plan->bits : needed,
                        .circuit = NIM_CONTROLLER,
                        .early = plan->early};
    if (shape->bits < needed)
        return fail_input(error, "--bits %d: a heap of %" PRIu64 " needs %d or more", shape->bits,
                          largest, needed);
    double ticks =
        nim_run_cost(&g_array_index(board, uint64_t, 0), shape->heaps, shape->bits, shape->early)
            .ticks;
    int most = MIN(MOST_TICKS, MOST_TICK_HEAPS / shape->heaps);
    return ticks <= most ||
           fail_input(error, "this run takes %.*g ticks; on %d heaps, trace shows up to %d",
                      ticks < 1e15 ? 15 : 3, ticks, shape->heaps, most);
}

static json_t *outcome_list(uint64_t outcomes, int count) {
    json_t *list = json_array();
    for (int j = 0; j < count; j++)
        json_push(list, json_integer((json_int_t)(outcomes >> j & 1)));
    return list;
}

static void say_outcomes(Result *result, uint64_t outcomes, int count) {
    for (int j = 0; j < count; j++)
        result_say(result, "%d", (int)(outcomes >> j & 1));
}

static void add_tick(Result *result, PlygateTick kind, const PlygateNimController *state) {
    json_t *ticks = json_object_get(result->json, "ticks"), *board = json_array();
    result_say(result, "%6zu  %-6s  %4d  %6d  ", json_array_size(ticks) + 1, kind_names[kind],
               state->head, state->parity);
    say_outcomes(result, state->outcomes, state->bits);
    result_say(result, "%*s", MAX(8 - state->bits, 0) + 2, "");
    for (size_t i = 0; i < state->heaps; i++) {
        json_push(board, json_integer((json_int_t)state->work[i]));
        result_say(result, "%" PRIu64 "%c", state->work[i], i + 1 < state->heaps ? ',' : '\n');
    }
    json_push(ticks, json_pack("{s:s, s:o, s:i, s:i, s:o}", "kind", kind_names[kind], "board",
                               board, "head", state->head, "parity", state->parity, "outcomes",
                               outcome_list(state->outcomes, state->bits)));
}

static void add_summary(Result *result, const PlygateNimController *state, const uint64_t *board,
                        const int *moves) {
    size_t ticks = json_array_size(json_object_get(result->json, "ticks"));
    json_t *counts = json_array();
    result_say(result, "\n%zu ticks; ", ticks);
    for (int j = 0; j <= state->head; j++) {
        json_push(counts, json_integer(moves[j]));
        result_say(result, "%s%d", j ? " + " : "", moves[j]);
    }
    size_t evaluations = ticks + !state->early;
    result_say(result, " moves; %zu evaluations; outcomes ", evaluations);
    say_outcomes(result, state->outcomes, state->head + 1);
    result_say(result, "\nThe player to move %s.\n", state->outcomes ? "wins" : "loses");
    json_put(result->json, "moves", counts);
    json_put(result->json, "outcomes", outcome_list(state->outcomes, state->head + 1));
    json_put(result->json, "evaluations", json_integer((json_int_t)evaluations));
    json_put(result->json, "winning", json_boolean(state->outcomes != 0));
    json_put(result->json, "move", json_null());
    PlygateHeapMove move =
        plygate_nim_choose(board, state->heaps, plygate_nim_rebuild(state->outcomes, state->bits));
    if (state->early || !move.valid)
        return;
    json_put(result->json, "move",
             json_pack("{s:I, s:I}", "heap", (json_int_t)move.heap, "size", (json_int_t)move.size));
    result_say(result, "Move: heap %zu to %" PRIu64 ".\n", move.heap, move.size);
}

bool nim_trace(const Plan *plan, const char *heaps, Result *result, GError **error) {
    g_autoptr(GArray) sizes = parse_numbers("heaps", heaps, 0, UINT64_MAX, error);
    NimShape shape;
    if (!sizes || !read_shape(sizes, &plan->game, &shape, error))
        return false;
    const uint64_t *board = &g_array_index(sizes, uint64_t, 0);
    g_autofree uint64_t *work = g_new(uint64_t, shape.heaps);
    PlygateNimController *state =
        &(PlygateNimController){shape.heaps, shape.bits, shape.early, work};
    int moves[64] = {0};
    json_put(result->json, "ticks", json_array());
    result_say(result, "Outcomes are listed from that of head 0 on.\n");
    result_say(result, "  tick  kind    head  parity  %-*s  board\n", shape.bits, "outcomes");
    for (bool start = true; !state->done; start = false) {
        PlygateTick kind = plygate_nim_tick(state, board, false, start);
        moves[state->head] += kind == PLYGATE_TICK_MOVE;
        add_tick(result, kind, state);
    }
    add_summary(result, state, board, moves);
    return true;
}
