/* Two tables: one by node, and one by node and move. A state past the last node is a drawn game. */
#include "games/graph/referee.h"

#include "base/error.h"
#include "games/graph/graph.h"
#include "net/arithmetic.h"
#include "wrap/console.h"

enum { MOST_ADDRESS_BITS = 14 }; /* of a state and a move */

/* The fields of a word of the first table. */
enum { START_BIT, TURN_BIT, RESULT_BIT, NODE_BITS = RESULT_BIT + 2 };

static uint32_t *node_words(const Graph *graph) {
    size_t states = (size_t)1 << graph->state_bits;
    uint32_t *words = g_new0(uint32_t, states);
    for (size_t node = 0; node < states; node++)
        words[node] = node >= graph->nodes
                          ? OUTCOME_DRAW << RESULT_BIT
                          : graph->status[node].outcome << RESULT_BIT |
                                (graph->status[node].turn == PLYGATE_SECOND) << TURN_BIT |
                                !graph->starts << START_BIT;
    for (guint s = 0; graph->starts && s < graph->starts->len; s++)
        words[*states_at(&graph->rules, graph->starts, s)] |= 1 << START_BIT;
    return words;
}

/* {next, legal} by {state, move}. */
static uint32_t *move_words(const Graph *graph) {
    uint32_t *words = g_new0(uint32_t, (size_t)1 << (graph->state_bits + graph->move_bits));
    for (uint32_t node = 0; node < graph->nodes; node++)
        for (Move move = 0; move < graph_degree(graph, node); move++)
            words[node << graph->move_bits | move] = graph_target(graph, node, move) << 1 | 1;
    return words;
}

static Bus look_up_node(const Rules *rules, Net *net, Bus state) {
    g_autofree uint32_t *nodes = node_words(graph_of(rules));
    return bus_lookup(net, state, nodes, (size_t)1 << state.width, NODE_BITS);
}

static Wire is_start(const Rules *rules, Net *net, Bus state) {
    return look_up_node(rules, net, state).bit[START_BIT];
}

static StatusWires status(const Rules *rules, Net *net, Bus state) {
    Bus node = look_up_node(rules, net, state);
    return (StatusWires){node.bit[TURN_BIT], bus_slice(node, RESULT_BIT, 2)};
}

static Transition step(const Rules *rules, Net *net, Bus state, MoveWires move, StepParts parts) {
    Bus address = {0};
    bus_extend(net, &address, move.bits);
    bus_extend(net, &address, state);
    g_assert(address.width <= MOST_ADDRESS_BITS && !(parts & STEP_UNROLLED));
    g_autofree uint32_t *moves = move_words(graph_of(rules));
    Bus edge = bus_lookup(net, address, moves, (size_t)1 << address.width, 1 + state.width);
    Transition result = {.legal = edge.bit[0], .next = bus_slice(edge, 1, state.width)};
    if (parts & STEP_RESULT)
        transition_set_result(rules, net, status(rules, net, state).turn, &result);
    return result;
}

RulesTransition graph_transition(const Graph *graph) {
    return (RulesTransition){graph->state_bits,    graph->move_bits, graph->move_bits,
                             .is_start = is_start, .status = status, .step = step};
}

static bool describe(const Contract *contract, Referee *referee, GError **error) {
    const Graph *graph = graph_of(contract->rules);
    if (graph->state_bits + graph->move_bits > MOST_ADDRESS_BITS)
        return fail_input(error,
                          "the graph needs %d bits for a node and %d for a move; a referee takes "
                          "up to %d in all",
                          graph->state_bits, graph->move_bits, MOST_ADDRESS_BITS);
    g_string_append(referee->layout, "`state` is a node's place in `nodes`, and `move` a place in "
                                     "that node's `moves`, both from 0.\n");
    uint64_t lowest = graph->starts ? graph->nodes : 0;
    for (guint s = 0; graph->starts && s < graph->starts->len; s++)
        lowest = MIN(lowest, *states_at(&graph->rules, graph->starts, s));
    for (int k = 0; k < referee->state_bits; k++)
        referee->start[k] = lowest >> k & 1;
    return true;
}

static void specify(const Contract *contract, const Referee *referee G_GNUC_UNUSED, GString *text) {
    const Graph *graph = graph_of(contract->rules);
    contract->game->class->specify_rules(contract, &(RulesSpecification){.body = text});
    g_string_append(text,
                    "\n        .state(rules_state), .move(rules_move), .turn(rules_turn),\n"
                    "        .result(rules_result), .legal(rules_legal), .next(rules_next));\n");
    g_string_append_printf(text, "    assign rules_start = |{rules_state < %u",
                           graph->starts ? 0 : graph->nodes);
    for (guint s = 0; graph->starts && s < graph->starts->len; s++)
        g_string_append_printf(text, ",\n        rules_state == %u",
                               (unsigned)*states_at(&graph->rules, graph->starts, s));
    g_string_append(text, "};\n");
}

const RefereeClass graph_referee = {
    .describe = describe,
    .specify = specify,
    .files = ARGV("rtl/graph_rules.v", "rtl/lookup.v"),
    .connect = referee_connect_directly,
    .console = menu_of_states,
};
