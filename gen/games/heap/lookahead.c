#include "games/heap/lookahead.h"

#include "games/heap/options.h"
#include "games/heap/ports.h"
#include "games/heap/referee.h"
#include "hdl/options.h"
#include "net/bus.h"
#include "synth/policy.h"

bool heap_read_promise(const Options *options, Promise *promise, GError **error) {
    bool lookahead = option_number(options, &opt_heap_law) == HEAP_LAW_LOOKAHEAD;
    if (option_given(options, &opt_dut) && option_given(options, &opt_plies))
        return fail_input(error, "--plies: your own core of a heap game is held to perfect play");
    return (lookahead || options_forbid(options, OPTIONS(&opt_plies),
                                        "this law; it is for --law lookahead", NULL, error)) &&
           read_promise(options, lookahead, GUARANTEE_STRONG, promise, error);
}

/* Every other board has only a few moves left in it, so that the search sees its end. */
static bool sample(const Core *core, const Sampling *sampling, PortValues *values) {
    const PlygateHeapGame *game = heap_game(core);
    g_autofree uint64_t *board = g_new(uint64_t, game->heaps);
    heaps_sample(sampling, game->heaps, game->bits, board);
    for (int heap = 0; sampling->index % 2 && heap < game->heaps; heap++)
        board[heap] = g_rand_int_range(sampling->random, 0, game->heaps) > core->promise.plies
                          ? 0
                          : board[heap] % (heap_least(core->rules) * (core->promise.plies + 2));
    values_set_words(values, "board", game->bits, board);
    return true;
}

static bool answer(const Core *core, PortValues *values) {
    const PlygateHeapGame *game = heap_game(core);
    PlygateSearch search = {.plies = core->promise.plies, .moves = (int)core->rules->moves};
    g_autofree uint64_t *board = g_new(uint64_t, game->heaps);
    bool winning = false;
    values_get_words(values, "board", game->bits, board);
    heaps_set_move(values, plygate_heap_search(game, &search, board, &winning));
    heaps_set_winning(values, winning);
    return true;
}

static void specify_rules(const Core *core, RulesSpecification *specification) {
    const PlygateHeapGame *game = heap_game(core);
    int amounts = game->moves ? game->moves->count : 0;
    int index_bits = !amounts ? game->bits : amounts > 1 ? index_width(amounts) : 0;
    specification->file = "rtl/heap_rules.v";
    specification->state_bits = game->heaps * game->bits + 1;
    specification->moves = (Move)game->heaps << index_bits;
    g_string_append_printf(
        specification->body,
        "    plygate_heap_rules #(.N(%d), .B(%d), .MISERE(%d), .AMOUNTS(%d), .AMOUNT({32'd1",
        game->heaps, game->bits, game->misere, amounts);
    for (int m = amounts - 1; m >= 0; m--)
        g_string_append_printf(specification->body, ",\n        32'd%u", game->moves->amount[m]);
    g_string_append(specification->body, "})) spec (");
}

/* How many boards the model answers in a few seconds. */
static size_t most_samples(const Core *core) {
    enum { STEPS = 1 << 27 };
    size_t samples = STEPS;
    for (int ply = 0; ply < core->promise.plies; ply++)
        samples /= core->rules->moves;
    return samples + 1;
}

Core *heap_lookahead_core(const Request *request, const PlygateHeapGame *game, Promise promise,
                          GError **error) {
    static const CoreClass class = {.sample = sample,
                                    .answer = answer,
                                    .specify_rules = specify_rules,
                                    .show = heap_show,
                                    .model_file = heap_model_file,
                                    .set_up = heap_set_up,
                                    .referee = &heap_referee,
                                    .explain = heap_explain};
    g_autoptr(Core) core = heap_core_new(&class, sizeof(HeapCore), game);
    if (!core->rules->moves) {
        fail_input(error,
                   "--law lookahead: a board may have up to %d moves, and --heaps %d --bits %d "
                   "gives more; --law derived takes it",
                   PLYGATE_MOST_MOVES, game->heaps, game->bits);
        return NULL;
    }
    job_progress(request->job, "building the circuit");
    g_autoptr(Policy) policy = policy_new(core->rules, promise.plies);
    if (!(core->gates = policy_circuit(core->rules, policy, ARCH_FPGA, error)))
        return NULL;
    core->promise = promise;
    core->most_samples = most_samples(core);
    return g_steal_pointer(&core);
}

void heap_describe_lookahead(Core *core) {
    json_put(core->facts, "law", json_string("lookahead"));
    if (heap_game(core)->misere)
        g_string_append(core->notes, "Misere play: whoever moves last loses.\n");
    describe_promise(core->promise, core->notes, core->facts);
    g_string_append(core->notes, "`winning` says whether it sees a win.\n");
}
