/* Nim's row in the table of games. */
#include "games/certificate.h"
#include "games/game.h"
#include "games/heap/lookahead.h"
#include "games/heap/referee.h"
#include "games/heap/rules.h"
#include "games/nim/model.h"
#include "games/nim/optimize.h"
#include "games/nim/options.h"
#include "games/nim/paper/cost.h"
#include "games/nim/paper/proposition.h"
#include "games/nim/paper/sweep.h"
#include "games/nim/paper/trace.h"
#include "games/nim/proof.h"

enum { MOST_BOARD_BITS = 1 << 20, MOST_AC0_BOARD_BITS = 1 << 17 };

static const struct {
    const char *notes, *assumption;
} circuits[] = {
    [NIM_DIRECT] = {"The move is legal, and leaves nim-sum 0 whenever one can.\n"
                    "`winning` says whether the nim-sum is not 0.\n",
                    NULL},
    [NIM_POLICY] =
        {"One step of rollout j, where head[j] is set: 2^j from the first heap that has\n"
         "as many, else 1 from the first that has any.\n",
         "`head` is one-hot"},
    [NIM_READOUT] =
        {"Rebuilds the nim-sum from `outcomes`, the parities of the rollouts' lengths.\n"
         "On the true outcomes, the move leaves nim-sum 0 whenever one can.\n",
         NULL},
    [NIM_RESTORE] = {"Brings the nim-sum back to 0, from the bits in which `board` and `previous`\n"
                     "differ. The move is legal on every input.\n",
                     "`previous` had nim-sum 0 and `board` is one move later"},
    [NIM_TICK] = {"The controller's next-state function: each register R enters as R_q and leaves\n"
                  "as R_d.\n",
                  "`head_q` is one-hot, as `rst` and `start` leave it"},
    [NIM_CONTROLLER] =
        {"Plays out the rollouts, one move a clock. `rst` is synchronous. The edge\n"
         "that sees `start` is tick 1; the outputs are right while `done` is high.\n",
         "`rst` or `start` comes first, and `board` is steady from `start` on"},
};

static const char misere_notes[] =
    "Misere play: whoever takes the last stone loses. The move wins whenever one can, and\n"
    "`winning` says whether the player to move wins.\n";

static const char *name_of(const NimShape *shape) {
    return shape->misere ? "misere" : nim_circuit_names[shape->circuit];
}

/* In a lost position, where the model takes one stone. */
static bool empties_a_heap(const NimShape *shape) {
    return shape->circuit == NIM_DIRECT && shape->structure != NIM_PLAIN;
}

static void specify(const Core *core, GString *instance) {
    const NimShape *shape = &nim_model(core)->shape;
    g_string_append_printf(instance, "plygate_nim_%s #(.N(%d), .B(%d)%s%s) spec (", name_of(shape),
                           shape->heaps, shape->bits, shape->early ? ", .EARLY(1)" : "",
                           empties_a_heap(shape) ? ", .EMPTYING(1)" : "");
}

static void prove(const Core *core, const Net *circuit, Check *check) {
    nim_prove(&nim_model(core)->shape, circuit, check);
}

static void clear(Core *core) {
    nim_model_free(nim_model(core));
}

#define NIM_CLASS                                                                                  \
    .sample = nim_sample, .answer = nim_answer, .specify = specify, .prove = prove,                \
    .show = heap_show, .model_file = heap_model_file, .set_up = heap_set_up,                       \
    .referee = &heap_referee, .explain = heap_explain, .clear = clear

/* A core that plays a whole move has a choice of good ones. The parts of the controller do not. */
static const CoreClass part_class = {NIM_CLASS};
static const CoreClass player_class = {NIM_CLASS, .accepts = nim_accepts,
                                       .condition = nim_condition};

static bool read_shape(const Options *options, NimShape *shape, GError **error) {
    if (!options_require(options, OPTIONS(&opt_heaps, &opt_bits), "nim", error))
        return false;
    *shape = (NimShape){.heaps = (int)option_number(options, &opt_heaps),
                        .bits = (int)option_number(options, &opt_bits),
                        .circuit = (NimCircuit)option_number(options, &opt_circuit),
                        .early = option_number(options, &opt_schedule) == SCHEDULE_EARLY,
                        .misere = option_given(options, &opt_nim_misere)};
    bool ac0 = option_number(options, &opt_arch) == ARCH_AC0;
    int most = ac0 ? MOST_AC0_BOARD_BITS : MOST_BOARD_BITS;
    if (shape->heaps * shape->bits > most)
        return fail_input(error,
                          "--heaps %d --bits %d: a board of %d bits; --arch %s takes up to %d",
                          shape->heaps, shape->bits, shape->heaps * shape->bits,
                          option_text(options, &opt_arch), most);
    if (ac0 && shape->circuit == NIM_DIRECT)
        return fail_input(error,
                          "--arch ac0: --circuit direct computes the parity of the heaps, and "
                          "parity has no circuits of constant depth; use --arch fpga, or "
                          "--circuit policy, readout, restore, tick or controller");
    if (shape->circuit != NIM_DIRECT &&
        !options_forbid(options, OPTIONS(&opt_nim_misere),
                        "this circuit; it is for --circuit direct", 0, error))
        return false;
    return shape->circuit == NIM_TICK || shape->circuit == NIM_CONTROLLER ||
           options_forbid(options, OPTIONS(&opt_schedule),
                          "this circuit; it is for --circuit tick and controller", 0, error);
}

static void state_cost(Core *core, const NimShape *shape) {
    static const double clock_hertz = 50e6;
    double ticks = nim_most_ticks(shape->heaps, shape->bits), seconds = ticks / clock_hertz;
    char *cost = g_strdup_printf("a run takes up to %.*g ticks, or %.3g s at 50 MHz%s",
                                 ticks < 1e15 ? 15 : 3, ticks, seconds,
                                 seconds > 1 ? "; --circuit direct answers in one" : "");
    g_string_append_printf(core->notes, "Cost: %s.\n", cost);
    json_put(core->facts, "cost", json_take_string(cost));
    json_put(core->facts, "most_ticks",
             ticks < 0x1p53 ? json_integer((json_int_t)ticks) : json_real(ticks));
}

static Core *circuit_core(Job *job, const NimShape *shape, const PlygateHeapGame *game, Arch arch) {
    bool plays = shape->circuit == NIM_DIRECT || shape->circuit == NIM_CONTROLLER;
    NimCore *nim = heap_core_new(plays ? &player_class : &part_class, sizeof *nim, game);
    Core *core = &nim->heap.core;
    nim->model = nim_model_new(shape);
    job_progress(job, "building the circuit");
    core->gates = nim_build(shape, arch);
    core->specification = "rtl/nim_spec.v";
    core->assumption = circuits[shape->circuit].assumption;
    return core;
}

static Core *build(const Request *request, GError **error) {
    NimShape shape;
    Promise promise;
    if (!read_shape(request->options, &shape, error) ||
        !heap_read_promise(request->options, &promise, error) ||
        (promise.plies &&
         !options_forbid(request->options, OPTIONS(&opt_circuit), "--law lookahead", NULL, error)))
        return NULL;
    Arch arch = (Arch)option_number(request->options, &opt_arch);
    PlygateHeapGame game = {shape.heaps, shape.bits, shape.misere, NULL};
    Core *core = promise.plies ? heap_lookahead_core(request, &game, promise, error)
                               : circuit_core(request->job, &shape, &game, arch);
    if (!core)
        return NULL;
    core->module =
        g_strconcat("nim_", promise.plies ? "lookahead" : nim_circuit_names[shape.circuit], NULL);
    g_string_printf(core->notes, "Nim: %d heaps of %d bits.\n" HEAP_PORT_NOTES, shape.heaps,
                    shape.bits, shape.bits, shape.bits);
    if (promise.plies)
        heap_describe_lookahead(core);
    else
        g_string_append(core->notes, shape.misere ? misere_notes : circuits[shape.circuit].notes);
    json_put(core->facts, "misere", json_boolean(shape.misere));
    if (shape.early)
        g_string_append(core->notes, "It stops at the first outcome 1, and gives no move.\n");
    if (shape.circuit == NIM_CONTROLLER)
        state_cost(core, &shape);
    heap_describe_outcome(core, request->options);
    if (arch == ARCH_AC0) {
        json_put(core->facts, "bound", json_integer(nim_depth_bound(shape.circuit)));
        json_put(core->facts, "threshold_bound",
                 json_integer(2 * nim_depth_bound(shape.circuit) + 2));
    }
    return core;
}

static bool derive(const Request *request, Result *result, GError **error) {
    NimShape shape;
    if (!read_shape(request->options, &shape, error) ||
        !options_forbid(request->options, OPTIONS(&opt_plies), "`derive nim`", NULL, error))
        return false;
    HeapRules heap;
    heap_rules_init(&heap, shape.heaps, shape.bits, false, NULL);
    if (!certificate_fits(request, &heap.rules, error))
        return false;
    proposition_check(request->job, shape.heaps, shape.bits,
                      (uint32_t)option_number(request->options, &opt_seed), result);
    return certificate_derive(request, &heap.rules, NULL, result, error);
}

static bool trace(const Request *request, char **position, Result *result, GError **error) {
    if (!*position)
        return fail_input(error,
                          "too few arguments; usage: plygate trace nim HEAPS, such as 3,4,6");
    g_autofree char *heaps = g_strjoinv(" ", position);
    return nim_trace(heaps, request->options, result, error);
}

static NimShape largest_swept(const Options *options) {
    enum { DEFAULT_HEAPS = 256, DEFAULT_BITS = 8 };
    return (NimShape){.heaps = (int)option_number_or(options, &opt_heaps, DEFAULT_HEAPS),
                      .bits = (int)option_number_or(options, &opt_bits, DEFAULT_BITS)};
}

static bool check_sweep(const Options *options, GError **error) {
    NimShape largest = largest_swept(options);
    return (largest.heaps >= 2 && largest.heaps * largest.bits <= MOST_AC0_BOARD_BITS) ||
           fail_input(error,
                      "--heaps %d --bits %d: expected 2 heaps or more, and up to %d bits in all",
                      largest.heaps, largest.bits, MOST_AC0_BOARD_BITS);
}

static GArray *sweep(const Request *request, Result *result) {
    NimShape largest = largest_swept(request->options);
    return sweep_nim(request->job, largest.heaps, largest.bits, result);
}

const Game nim_game = {
    .name = "nim",
    .usage = "--heaps N --bits B [--circuit C] [--schedule all|early] [--misere]",
    .options = OPTIONS(&opt_heaps, &opt_bits, &opt_circuit, &opt_schedule, &opt_nim_misere,
                       &opt_heap_law, &opt_plies),
    .build = build,
    .derive = derive,
    .optimize = nim_optimize,
    .fit_to_start = heaps_fit_to_start,
    .trace = {.options = OPTIONS(&opt_bits, &opt_schedule), .run = trace},
    .sweep = {.options = OPTIONS(&opt_heaps, &opt_bits), .check = check_sweep, .run = sweep},
};
