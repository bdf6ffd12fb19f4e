#include "games/nim/model.h"

#include "emit/verilog.h"

NimModel *nim_model_new(const NimShape *shape) {
    NimModel *model = g_new(NimModel, 1);
    *model = (NimModel){.shape = *shape,
                        .board = g_new0(uint64_t, shape->heaps),
                        .previous = g_new0(uint64_t, shape->heaps),
                        .controller = {.heaps = shape->heaps,
                                       .bits = shape->bits,
                                       .early = shape->early,
                                       .work = g_new0(uint64_t, shape->heaps)}};
    return model;
}

void nim_model_free(NimModel *nim) {
    g_free(nim->board);
    g_free(nim->previous);
    g_free(nim->controller.work);
    g_free(nim);
}

static bool one_in(GRand *random, int count) {
    return g_rand_int_range(random, 0, count) == 0;
}

static uint64_t random_head(GRand *random, int bits) {
    return UINT64_C(1) << g_rand_int_range(random, 0, bits);
}

/* A run takes up to bits * (the board's stones) ticks, so only few stones let one end in time. */
static void thin_out(NimModel *nim, const Sampling *sampling) {
    const NimShape *shape = &nim->shape;
    uint64_t stones = MIN(MAX(sampling->count / 8 / shape->bits, 1), 256);
    int start = g_rand_int_range(sampling->random, 0, shape->heaps);
    for (int i = 0; i < shape->heaps; i++) {
        uint64_t *heap = &nim->board[(start + i) % shape->heaps];
        *heap %= stones + 1;
        stones -= *heap;
    }
}

/* One run in four has a board of any size, and is cut off by `rst` or by a new `start`. */
static void sample_controller(NimModel *nim, const Sampling *sampling, PortValues *values) {
    enum { LONGEST_CUT_RUN = 48, LONGEST_REST = 3 };
    GRand *random = sampling->random;
    if (sampling->index == 0) {
        nim->runs = nim->pause = 0;
        memset(nim->board, 0, nim->shape.heaps * sizeof *nim->board);
        values_set(values, "rst", true);
        return;
    }
    bool due =
        nim->pause ? --nim->pause == 0 : !nim->controller.running && one_in(random, LONGEST_REST);
    if (due && nim->controller.running && one_in(random, 2)) {
        values_set(values, "rst", true);
        values_set(values, "start", one_in(random, 4));
    } else if (due) {
        values_set(values, "start", true);
        Sampling run = {random, nim->runs % 3 ? SIZE_MAX : nim->runs / 3, 0};
        heaps_sample(&run, nim->shape.heaps, nim->shape.bits, nim->board);
        if (nim->runs++ % 4 == 1)
            nim->pause = g_rand_int_range(random, 1, LONGEST_CUT_RUN);
        else
            thin_out(nim, sampling);
    }
    values_set_words(values, "board", nim->shape.bits, nim->board);
}

static void sample_state(NimModel *nim, const Sampling *sampling, PortValues *values) {
    GRand *random = sampling->random;
    int bits = nim->shape.bits;
    heaps_sample(sampling, nim->shape.heaps, bits, nim->board);
    values_set_words(values, "work_q", bits, nim->board);
    values_set(values, "rst", one_in(random, 16));
    values_set(values, "start", one_in(random, 16));
    values_set(values, "head_q", random_head(random, bits));
    values_set(values, "parity_q", one_in(random, 2));
    values_set(values, "finished_q", one_in(random, 4));
    values_set(values, "running_q", !one_in(random, 8));
    values_set(values, "stopped_q", one_in(random, 8));
    values_set(values, "stored_q", random_word(random, bits));
}

/* Mostly as the rule assumes: one heap of `board` was such as to make the nim-sum 0. */
static void sample_previous(NimModel *nim, const Sampling *sampling, PortValues *values) {
    int heaps = nim->shape.heaps;
    memcpy(nim->previous, nim->board, heaps * sizeof *nim->board);
    if (one_in(sampling->random, 4))
        heaps_sample(sampling, heaps, nim->shape.bits, nim->previous);
    else
        nim->previous[g_rand_int_range(sampling->random, 0, heaps)] ^=
            plygate_nim_sum(nim->board, heaps);
    values_set_words(values, "previous", nim->shape.bits, nim->previous);
}

/* All heaps but one or two become 0 or 1, as at the end of a game. */
static void near_the_end(NimModel *nim, GRand *random) {
    int spared = g_rand_int_range(random, -1, nim->shape.heaps);
    int also = one_in(random, 4) ? g_rand_int_range(random, 0, nim->shape.heaps) : -1;
    for (int i = 0; i < nim->shape.heaps; i++)
        if (i != spared && i != also)
            nim->board[i] &= 1;
}

bool nim_sample(const Contract *contract, const Sampling *sampling, PortValues *values) {
    NimModel *nim = nim_model(contract);
    GRand *random = sampling->random;
    int bits = nim->shape.bits;
    if (nim->shape.circuit == NIM_CONTROLLER) {
        sample_controller(nim, sampling, values);
        return true;
    }
    heaps_sample(sampling, nim->shape.heaps, bits, nim->board);
    if (nim->shape.misere && sampling->index % 2)
        near_the_end(nim, random);
    values_set_words(values, "board", bits, nim->board);
    if (nim->shape.circuit == NIM_POLICY) {
        values_set(values, "head", random_head(random, bits));
    } else if (nim->shape.circuit == NIM_READOUT) {
        uint64_t sum = one_in(random, 2)
                           ? plygate_nim_sum(nim->board, nim->shape.heaps)
                           : random_word(random, g_rand_int_range(random, 1, bits + 1));
        /* The rebuilding is its own inverse. */
        values_set(values, "outcomes", plygate_nim_rebuild(sum, bits));
    } else if (nim->shape.circuit == NIM_RESTORE) {
        sample_previous(nim, sampling, values);
    } else if (nim->shape.circuit == NIM_TICK) {
        sample_state(nim, sampling, values);
    }
    return true;
}

/* The place of the one set bit, or -1. */
static int head_of(uint64_t word) {
    return __builtin_popcountll(word) == 1 ? __builtin_ctzll(word) : -1;
}

static void choose(const NimModel *nim, PortValues *values, uint64_t sum) {
    heaps_set_move(values, plygate_nim_choose(nim->board, nim->shape.heaps, sum));
    heaps_set_winning(values, sum != 0);
}

static void tick(NimModel *nim, const PortValues *values) {
    plygate_nim_tick(&nim->controller, nim->board, values_get(values, "rst"),
                     values_get(values, "start"));
}

static bool answer_tick(NimModel *nim, PortValues *values) {
    PlygateNimController *state = &nim->controller;
    state->head = head_of(values_get(values, "head_q"));
    if (state->head < 0 && !values_get(values, "rst") && !values_get(values, "start"))
        return false;
    values_get_words(values, "work_q", state->bits, state->work);
    state->parity = values_get(values, "parity_q");
    state->finished = values_get(values, "finished_q");
    state->running = values_get(values, "running_q");
    state->done = values_get(values, "stopped_q");
    state->outcomes = values_get(values, "stored_q");
    tick(nim, values);
    values_set_words(values, "work_d", state->bits, state->work);
    values_set(values, "head_d", UINT64_C(1) << state->head);
    values_set(values, "parity_d", state->parity);
    values_set(values, "finished_d", state->finished);
    values_set(values, "running_d", state->running);
    values_set(values, "stopped_d", state->done);
    values_set(values, "stored_d", state->outcomes);
    return true;
}

static void answer_controller(NimModel *nim, PortValues *values) {
    const PlygateNimController *state = &nim->controller;
    tick(nim, values);
    values_set(values, "done", state->done);
    values_set(values, "outcomes", state->outcomes);
    uint64_t sum = plygate_nim_rebuild(state->outcomes, state->bits);
    if (state->early)
        heaps_set_winning(values, sum != 0);
    else
        choose(nim, values, sum);
}

static bool answer_policy(const NimModel *nim, PortValues *values) {
    int head = head_of(values_get(values, "head"));
    if (head >= 0)
        heaps_set_move(values, plygate_nim_policy(nim->board, nim->shape.heaps, head));
    return head >= 0;
}

static void answer_restore(const NimModel *nim, PortValues *values) {
    values_get_words(values, "previous", nim->shape.bits, nim->previous);
    uint64_t change = plygate_nim_change(nim->previous, nim->board, nim->shape.heaps);
    heaps_set_move(values, plygate_nim_choose(nim->board, nim->shape.heaps, change));
}

static void answer_direct(const NimModel *nim, PortValues *values) {
    if (!nim->shape.misere) {
        choose(nim, values, plygate_nim_sum(nim->board, nim->shape.heaps));
        return;
    }
    heaps_set_move(values, plygate_nim_misere_choose(nim->board, nim->shape.heaps));
    heaps_set_winning(values, plygate_nim_misere_winning(nim->board, nim->shape.heaps));
}

bool nim_answer(const Contract *contract, PortValues *values) {
    NimModel *nim = nim_model(contract);
    values_get_words(values, "board", nim->shape.bits, nim->board);
    switch (nim->shape.circuit) {
    case NIM_POLICY:
        return answer_policy(nim, values);
    case NIM_TICK:
        return answer_tick(nim, values);
    case NIM_CONTROLLER:
        answer_controller(nim, values);
        break;
    case NIM_READOUT:
        choose(nim, values, plygate_nim_rebuild(values_get(values, "outcomes"), nim->shape.bits));
        break;
    case NIM_RESTORE:
        answer_restore(nim, values);
        break;
    case NIM_DIRECT:
        answer_direct(nim, values);
        break;
    }
    return true;
}

/* A controller's outputs count only once it is done. */
bool nim_accepts(const Contract *contract, const PortValues *got, const PortValues *expected) {
    NimModel *nim = nim_model(contract);
    int heaps = nim->shape.heaps;
    if (nim->shape.circuit == NIM_CONTROLLER)
        return values_get(expected, "done") ? values_same(got, expected, PORT_OUTPUT)
                                            : !values_get(got, "done");
    values_get_words(expected, "board", nim->shape.bits, nim->previous);
    if (!heaps_accept(got, expected, heaps, nim->shape.bits, nim->board))
        return false;
    if (nim->shape.misere)
        return !values_get(got, "valid") || !plygate_nim_misere_winning(nim->previous, heaps) ||
               !plygate_nim_misere_winning(nim->board, heaps);
    return !plygate_nim_sum(nim->previous, heaps) || !plygate_nim_sum(nim->board, heaps);
}

/* Every winning move flips the same bits of its heap as the model's does. */
void nim_condition(const Contract *contract, const Cases *cases G_GNUC_UNUSED,
                   GString *declarations, GString *expression) {
    const NimShape *shape = &nim_model(contract)->shape;
    int bits = shape->bits;
    if (shape->circuit == NIM_CONTROLLER) {
        g_string_append(expression, "done == case_done && (!done || ");
        verilog_append_vector(expression, contract->ports, PORT_OUTPUT, "");
        g_string_append(expression, " ==\n                 ");
        verilog_append_vector(expression, contract->ports, PORT_OUTPUT, "case_");
        g_string_append(expression, ")");
        return;
    }
    g_string_append_printf(declarations,
                           "    // Whether the nim-sum is 0.\n"
                           "    function balanced(input [%d:0] heaps);\n"
                           "        reg [%d:0] sum;\n"
                           "        integer i;\n"
                           "        begin\n"
                           "            sum = 0;\n"
                           "            for (i = 0; i < %d; i = i + 1)\n"
                           "                sum = sum ^ heaps[i*%d +: %d];\n"
                           "            balanced = sum == 0;\n"
                           "        end\n"
                           "    endfunction\n\n",
                           shape->heaps * bits - 1, bits - 1, shape->heaps, bits, bits);
    g_autofree char *wins =
        g_strdup_printf("balanced(case_board) || (size ^ case_board[heap*%d +: %d]) ==\n"
                        "                  (case_size ^ case_board[case_heap*%d +: %d])",
                        bits, bits, bits, bits);
    heaps_condition(contract->ports, shape->heaps, bits, wins, expression);
}
