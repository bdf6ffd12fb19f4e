/* A rules module for the search core, with the module's own `score` if it has one. */
#include "games/verilog/rules.h"
#include "net/arithmetic.h"
#include "net/instance.h"
#include "search/step.h"

static Bus score_for_mover(const Module *module, Net *net, Bus node, Wire turn) {
    if (!net_find_port(module->net, "score"))
        return (Bus){0};
    Bus score = {0};
    bus_extend(net, &score,
               net_instance_ports(net, module->net, PORTS("state"), node, PORTS("score")));
    bus_push(net, &score, score.bit[score.width - 1]); /* room to negate the lowest value */
    return bus_negate_if(net, turn, score);
}

static StepWires build(const Rules *rules, const SearchGame *game, Net *net, Bus node, Bus index,
                       Wire winning G_GNUC_UNUSED) {
    Bus state = net_input(net, "state", rules->input_bits);
    StepWires wires = step_from_transition(rules, game, net, node, index);
    wires.position = state;
    wires.score = score_for_mover(rules_module(rules), net, node, wires.turn);
    wires.legal = net_and(net, wires.legal, net_not(net, wires.over));
    net_output_bit(net, "valid", wires.legal);
    net_output(net, "move", bus_when(net, wires.legal, index));
    return wires;
}

SearchGame module_search_game(const Game *game) {
    return (SearchGame){.moves = game->rules->moves,
                        .depth = SEARCH_DEFAULT_DEPTH,
                        .stuck = netlist_rules(game->rules)->may_be_stuck,
                        .build = build};
}
