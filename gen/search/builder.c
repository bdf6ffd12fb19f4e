/* The builder of search cores. */
#include "flow/tables.h"
#include "search/checks.h"
#include "search/emit.h"
#include "search/model.h"
#include "search/step.h"

static Net *circuit(const Contract *contract, Arch arch G_GNUC_UNUSED,
                    GError **error G_GNUC_UNUSED) {
    return step_build(contract->rules, search_design(contract));
}

static void describe(const Contract *contract, Report *report) {
    const SearchDesign *design = search_design(contract);
    g_autoptr(Net) step = step_build(contract->rules, design);
    StackShape stack = step_stack_shape(&design->game, step);
    json_put(report->facts, "measured", json_string("step logic"));
    json_put(report->facts, "most_cycles", json_integer(contract->most_cycles));
    json_put(report->facts, "memory_bits",
             json_integer((json_int_t)stack.width * stack.depth +
                          (json_int_t)design->rom.words * design->rom.word_bits));
    json_put(report->facts, "book_entries", json_integer(design->rom.entries));
    g_string_append_printf(
        report->notes,
        "`rst` is synchronous and active high. The rising edge that sees `start` is cycle 1, and "
        "`done`\nrises by cycle %u. Keep the position steady until then. The move counts only "
        "while "
        "`done` is\nhigh, and both stay until the next `start`.\n",
        contract->most_cycles);
}

static void play(const Contract *contract, PortValues *values) {
    search_model_answer(contract, values, UINT32_MAX);
}

static void clear(Strategy *strategy) {
    plygate_model_close(((SearchStrategy *)strategy)->model);
    g_free(((SearchStrategy *)strategy)->design.rom.word);
}

static Strategy *derive(const Request *request, Game *game, GError **error) {
    static const StrategyClass class = {circuit, .clear = clear};
    static const ClockedClass clocked = {search_verilog, search_bench, search_model_text,
                                         describe,       play,         .checks = search_checks};
    const Plan *plan = request->plan;
    if (!game->rules->moves) {
        fail_input(error,
                   "--law search: a position may have up to %d moves, and this game's have more; "
                   "--law derived takes it",
                   PLYGATE_MOST_MOVES);
        return NULL;
    }
    SearchStrategy *strategy = strategy_new(&class, sizeof *strategy, plan->promise);
    g_autoptr(Strategy) base = &strategy->base;
    SearchDesign *design = &strategy->design;
    *design = (SearchDesign){game->class->search(game), .alpha = 0, .beta = 1};
    if (!search_budget(game->rules, &design->game, plan->cycles,
                       plan->promise.guarantee > GUARANTEE_LEGAL, &design->budget, error))
        return NULL;
    base->clocked = &clocked;
    base->most_cycles = search_most_cycles(design);
    base->title = g_strdup("an alpha-beta search");
    return g_steal_pointer(&base);
}

const Builder search_builder = {"search",
                                "a clocked alpha-beta search, for games too large to solve",
                                GAMES_ALL & ~GAMES_GRAPH, .derive = derive, .takes_cycles = true};
