/* Nim's row in the table of games. */
#include "flow/certificate.h"
#include "flow/tables.h"
#include "games/heap/rules.h"
#include "games/nim/model.h"
#include "games/nim/paper/paper.h"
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

static void prove(const Contract *contract, const Net *circuit, Check *check) {
    nim_prove(&nim_model(contract)->shape, circuit, check);
}

static void declare_ports(const Game *game, Net *net) {
    nim_declare_ports(&((const NimGame *)game)->model->shape, net);
}

static void clear(Game *game) {
    nim_model_free(((NimGame *)game)->model);
    heap_clear(game);
}

#define NIM_CLASS                                                                                  \
    HEAP_CLASS, .declare_ports = declare_ports, .sample = nim_sample, .answer = nim_answer,        \
                .prove = prove, .clear = clear

/* A core that plays a whole move has a choice of good ones. The parts of the controller do not. */
static const GameClass part_class = {NIM_CLASS};
static const GameClass player_class = {NIM_CLASS, .accepts = nim_accepts,
                                       .condition = nim_condition};

static bool check_size(const Plan *plan, GError **error) {
    const GamePlan *game = &plan->game;
    bool ac0 = plan->circuit.arch == ARCH_AC0;
    int most = ac0 ? MOST_AC0_BOARD_BITS : MOST_BOARD_BITS;
    if (game->heaps * game->bits > most)
        return fail_input(
            error, "--heaps %d --bits %d: a board of %d bits; --arch %s takes up to %d",
            game->heaps, game->bits, game->heaps * game->bits, ac0 ? "ac0" : "fpga", most);
    return !ac0 || game->circuit != NIM_DIRECT ||
           fail_input(error, "--arch ac0: --circuit direct computes the parity of the heaps, and "
                             "parity has no circuits of constant depth; use --arch fpga, or "
                             "--circuit policy, readout, restore, tick or controller");
}

static void describe_cost(const NimShape *shape, Report *about) {
    static const double clock_hertz = 50e6;
    double ticks = nim_most_ticks(shape->heaps, shape->bits), seconds = ticks / clock_hertz;
    char *cost = g_strdup_printf("a run takes up to %.*g ticks, or %.3g s at 50 MHz%s",
                                 ticks < 1e15 ? 15 : 3, ticks, seconds,
                                 seconds > 1 ? "; --circuit direct answers in one" : "");
    g_string_append_printf(about->notes, "Cost: %s.\n", cost);
    json_put(about->facts, "cost", json_take_string(cost));
    json_put(about->facts, "most_ticks",
             ticks < 0x1p53 ? json_integer((json_int_t)ticks) : json_real(ticks));
}

static void describe_circuit(const NimShape *shape, Arch arch, Report *about) {
    g_string_append(about->notes, shape->misere ? misere_notes : circuits[shape->circuit].notes);
    if (shape->early)
        g_string_append(about->notes, "It stops at the first outcome 1, and gives no move.\n");
    if (shape->circuit == NIM_CONTROLLER)
        describe_cost(shape, about);
    if (arch == ARCH_AC0) {
        json_put(about->facts, "bound", json_integer(nim_depth_bound(shape->circuit)));
        json_put(about->facts, "threshold_bound",
                 json_integer(2 * nim_depth_bound(shape->circuit) + 2));
    }
}

static Game *read_game(const Request *request, GError **error) {
    const Plan *plan = request->plan;
    if (!check_size(plan, error) || !heap_check_plan(plan, error))
        return NULL;
    NimShape shape = {plan->game.heaps, plan->game.bits, plan->game.circuit, plan->game.early,
                      plan->game.misere};
    bool lookahead = heap_plays_by_rules(plan);
    bool plays = shape.circuit == NIM_DIRECT || shape.circuit == NIM_CONTROLLER;
    NimGame *nim =
        heap_game_new(lookahead ? &heap_lookahead_class
                      : plays   ? &player_class
                                : &part_class,
                      sizeof *nim, &(PlygateHeapGame){shape.heaps, shape.bits, shape.misere, NULL});
    Game *game = &nim->heap.base;
    Report *about = &nim->heap.about;
    game->module = g_strconcat(
        "nim_", lookahead ? plan->builder->name : nim_circuit_names[shape.circuit], NULL);
    game->assumption = circuits[shape.circuit].assumption;
    g_string_printf(about->notes, "Nim: %d heaps of %d bits.\n" HEAP_PORT_NOTES, shape.heaps,
                    shape.bits, shape.bits, shape.bits);
    json_put(about->facts, "misere", json_boolean(shape.misere));
    if (!lookahead) {
        nim->model = nim_model_new(&shape);
        describe_circuit(&shape, plan->circuit.arch, about);
    }
    return game;
}

static bool derive(const Request *request, Result *result, GError **error) {
    const Plan *plan = request->plan;
    if (!check_size(plan, error))
        return false;
    HeapRules heap;
    heap_rules_init(&heap, plan->game.heaps, plan->game.bits, false, NULL);
    if (!certificate_fits(request, &heap.rules, error))
        return false;
    proposition_check(request->job, plan->game.heaps, plan->game.bits, plan->seed, result);
    return certificate_derive(request, &heap.rules, NULL, result, error);
}

static GArray *sweep(const Request *request, Result *result, GError **error) {
    enum { DEFAULT_HEAPS = 256, DEFAULT_BITS = 8 };
    const GamePlan *plan = &request->plan->game;
    int heaps = plan->heaps ? plan->heaps : DEFAULT_HEAPS;
    int bits = plan->bits ? plan->bits : DEFAULT_BITS;
    if (heaps >= 2 && heaps * bits <= MOST_AC0_BOARD_BITS)
        return sweep_nim(request->job, heaps, bits, result);
    fail_input(error, "--heaps %d --bits %d: expected 2 heaps or more, and up to %d bits in all",
               heaps, bits, MOST_AC0_BOARD_BITS);
    return NULL;
}

const GameType nim_game = {
    .name = "nim",
    .usage = "--heaps N --bits B [--circuit C] [--schedule all|early] [--misere]",
    .family = GAMES_NIM,
    .options = ARGV("heaps", "bits", "circuit", "schedule", "misere", "law", "plies", "cycles",
                    "book", "guarantee"),
    .required = ARGV("heaps", "bits"),
    .read = read_game,
    .derive = derive,
    .trace = nim_trace,
    .sweep = sweep,
};
