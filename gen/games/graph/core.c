/* A graph's core is a table, with a move for each node. */
#include "games/graph/core.h"

#include "core/faults.h"
#include "emit/verilog.h"
#include "games/graph/referee.h"
#include "games/state/core.h"
#include "games/state/model_text.h"
#include "net/arithmetic.h"
#include "play/match.h"
#include "rules/probe.h"
#include "solve/solve.h"

/* Of a state and a move. A searched core is checked against a table with so many address bits. */
enum { MOST_BITS_TO_SEARCH = 16 };

typedef struct {
    StateCore state;
    Move *choice; /* by node; NO_MOVE where there is none */
} GraphCore;

static Move *choose_moves(const Graph *graph, const Table *table, Promise promise) {
    Move *choice = g_new(Move, graph->nodes);
    for (uint32_t node = 0; node < graph->nodes; node++)
        choice[node] = graph_degree(graph, node) ? 0 : NO_MOVE;
    for (uint32_t entry = 0; entry < table->entries; entry++) {
        if (!table->label[entry].live || !promise_binds(promise, table_turn(table, entry)))
            continue;
        /* A table is no smaller for being weak, and so is strong. */
        Demand demand =
            promise.guarantee == GUARANTEE_LEGAL
                ? table_demand_ahead(table, entry, promise.plies)
                : table_demand(table, entry, MAX(promise.guarantee, GUARANTEE_STRONG), VALUE_LOST);
        Move *move = &choice[*table_state(table, entry)];
        while (!demand_met(table, demand, table->edge[table->first[entry] + *move]))
            ++*move;
    }
    return choice;
}

/* {move, valid} for every value of `state`. */
static uint32_t *strategy_words(const Graph *graph, const Move *choice) {
    uint32_t *words = g_new0(uint32_t, (size_t)1 << graph->state_bits);
    for (uint32_t node = 0; node < graph->nodes; node++)
        words[node] = choice[node] == NO_MOVE ? 0 : choice[node] << 1 | 1;
    return words;
}

static Net *circuit(const Graph *graph, const Move *choice) {
    g_autofree uint32_t *words = strategy_words(graph, choice);
    Net *net = net_new(ARCH_FPGA);
    Bus word = bus_lookup(net, net_input(net, "state", graph->state_bits), words,
                          (size_t)1 << graph->state_bits, 1 + graph->move_bits);
    net_output_bit(net, "valid", word.bit[0]);
    net_output(net, "move", bus_name(net, bus_slice(word, 1, graph->move_bits), "move"));
    net_sweep(net);
    return net;
}

static void specify(const Core *core, GString *instance) {
    const Graph *graph = graph_of(core->rules);
    g_autofree uint32_t *words = strategy_words(graph, ((const GraphCore *)core)->choice);
    g_string_append_printf(instance, "plygate_graph #(.NODES(%u), .S(%d), .M(%d)", graph->nodes,
                           graph->state_bits, graph->move_bits);
    verilog_append_table(instance, "STRATEGY", words, graph->nodes, 1 + graph->move_bits);
    g_string_append(instance, ") spec (");
}

static void specify_rules(const Core *core, RulesSpecification *specification) {
    const Graph *graph = graph_of(core->rules);
    size_t slots = (size_t)graph->nodes << graph->move_bits;
    g_autofree uint32_t *nodes = g_new(uint32_t, graph->nodes), *targets = g_new0(uint32_t, slots);
    for (uint32_t node = 0; node < graph->nodes; node++) {
        Status status = graph->status[node];
        nodes[node] = graph_degree(graph, node) << 3 | (status.turn == PLYGATE_SECOND) << 2 |
                      (status.outcome ^ 3);
        for (Move move = 0; move < graph_degree(graph, node); move++)
            targets[node << graph->move_bits | move] = graph_target(graph, node, move);
    }
    GString *text = specification->body;
    *specification = (RulesSpecification){"rtl/graph_rules.v", text, graph->state_bits,
                                          (Move)1 << graph->move_bits, .same_states = true};
    g_string_append_printf(text, "    plygate_graph_rules #(.NODES(%u), .S(%d), .M(%d)",
                           graph->nodes, graph->state_bits, graph->move_bits);
    verilog_append_table(text, "NODE", nodes, graph->nodes, graph->move_bits + 4);
    verilog_append_table(text, "TARGET", targets, slots, graph->state_bits);
    g_string_append(text, ") spec (");
}

/* A state has at most 20 bits, so every one is tried. */
static bool prove_safe(const Core *core, const Net *net, Check *check) {
    const Graph *graph = graph_of(core->rules);
    size_t count = (size_t)1 << graph->state_bits;
    g_autofree uint64_t *states = g_new(uint64_t, count);
    for (size_t state = 0; state < count; state++)
        states[state] = state;
    g_autoptr(Probe) probe = probe_new(core->rules, net, core->rules->outputs);
    g_autofree uint64_t *answer = probe_run(probe, states, count);
    for (size_t state = 0; state < count; state++) {
        uint32_t moves = state < graph->nodes ? graph_degree(graph, state) : 0;
        if (moves ? answer[state] & 1 && answer[state] >> 1 < moves : answer[state] == 0)
            continue;
        Misplay kind = moves && !(answer[state] & 1) ? MISPLAY_NO_MOVE : MISPLAY_ILLEGAL;
        if (faults_find(check, kind))
            continue;
        g_autoptr(PortValues) values = values_at_state(net, core->rules, &states[state]);
        if (check->status != CHECK_FAILED) {
            check_conclude(check, CHECK_FAILED,
                           "it is false that the move is legal, or zero when there is none");
            check_witness(check, values, NULL, NULL);
        }
        faults_add(check, kind, values, "");
    }
    return check->status != CHECK_FAILED;
}

static GString *model_file(const Core *core) {
    return graph_model_text(core->rules, graph_of(core->rules)->nodes, core->promise,
                            ((const GraphCore *)core)->choice);
}

static bool set_up(const Core *core, const Options *options, uint64_t *state,
                   GString *text G_GNUC_UNUSED, GError **error) {
    const char *name = option_text(options, &opt_start);
    *state = name ? graph_find(graph_of(core->rules), name) : *table_state(core->table, 0);
    return *state != NO_NODE || fail_input(error, "--start '%s': the graph has no such node", name);
}

static void clear(Core *core) {
    g_free(((GraphCore *)core)->choice);
    state_clear(core);
}

/* Lookahead binds at every node, reachable or not. The ranks say what it would see. */
static Move *find_choice(Job *job, const Graph *graph, const Table *table, Promise promise,
                         GError **error) {
    if (!promise.plies)
        return choose_moves(graph, table, promise);
    Graph whole = graph_from_anywhere(graph);
    g_autoptr(Table) everywhere = solve(job, &whole.rules, "give a smaller graph", error);
    return everywhere ? choose_moves(graph, everywhere, promise) : NULL;
}

Core *graph_core(const Request *request, Graph *graph, Table *table, GError **error) {
    static const CoreClass class = {STATE_CLASS,
                                    .specify = specify,
                                    .specify_rules = specify_rules,
                                    .prove_more = prove_safe,
                                    .model_file = model_file,
                                    .set_up = set_up,
                                    .referee = &graph_referee,
                                    .clear = clear};
    Promise promise = {0};
    bool read = state_read_promise(request->options, &promise, error);
    GraphCore *own = state_core_new(&class, sizeof *own, request, &graph->rules, table, promise);
    g_autoptr(Core) core = &own->state.core;
    if (!read || !(own->choice = find_choice(request->job, graph, table, promise, error)))
        return NULL;
    job_progress(request->job, "building the circuit");
    core->gates = circuit(graph, own->choice);
    core->specification = core->any_good_move ? NULL : "rtl/graph_spec.v";
    own->state.keeps_moves = graph->state_bits + graph->move_bits > MOST_BITS_TO_SEARCH;
    state_core_describe(&own->state, request, "a table");
    g_string_append(core->notes, "`state` is a node's place in `nodes`, and `move` a place in that "
                                 "node's `moves`, both from 0.\n");
    return g_steal_pointer(&core);
}
