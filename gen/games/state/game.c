#include "games/state/game.h"

#include "contract/describe.h"
#include "optimize/optimize.h"

void *state_game_new(const GameClass *class, size_t size, const Plan *plan, Rules *rules) {
    g_assert(size >= sizeof(StateGame));
    StateGame *game = g_malloc0(size);
    game->base = (Game){class, rules, .module = game_file_module(plan->game.operand, "game")};
    game->tester = g_new(StateTester, 1);
    *game->tester = (StateTester){.moves = expansion_new(rules->words)};
    return game;
}

void state_clear(Game *game) {
    StateTester *tester = ((StateGame *)game)->tester;
    plygate_model_close(tester->model);
    g_clear_pointer(&tester->starts, g_array_unref);
    expansion_clear(&tester->moves);
    g_free(tester);
    rules_free((Rules *)game->rules);
}

bool state_can_search(const Plan *plan, const Game *game) {
    if (!plan->circuit.optimize || !solution_list(game->solution))
        return false;
    g_auto(Census) census = list_census(solution_list(game->solution));
    return census.positions <= STATE_MOST_JUDGED &&
           optimize_can_choose(solution_list(game->solution), plan->promise, plan->assume_legal);
}

void state_declare_ports(const Game *game, Net *net) {
    net_input(net, "state", game->rules->input_bits);
    net_declare(net, PORT_OUTPUT, "valid", SCALAR);
    net_declare(net, PORT_OUTPUT, "move", game->rules->output_bits - 1);
}

void state_describe(const Plan *plan, const Contract *contract, Report *report) {
    describe_strategy(plan, contract, report);
    describe_solved_outcome(contract, report);
    g_string_append(
        report->notes,
        "`valid` is 1 exactly when play goes on at `state` and some move is legal. `move` is then\n"
        "legal, and otherwise zero.\n");
    if (contract->live_only)
        g_string_append(
            report->notes,
            "That holds only at live positions: any other input may give any output.\n");
    json_put(report->facts, "state_bits", json_integer(contract->rules->input_bits));
    json_put(report->facts, "move_bits", json_integer(contract->rules->output_bits - 1));
}
