/* Explicit graphs and their certificates: the game, and its row in the table of games. */
#include "contract/faults.h"
#include "emit/verilog.h"
#include "flow/certificate.h"
#include "flow/flow.h"
#include "games/graph/read.h"
#include "games/graph/referee.h"
#include "games/graph/strategy.h"
#include "games/state/game.h"
#include "games/state/model_text.h"
#include "rules/probe.h"
#include "solve/solve.h"

static bool solve_graph(Game *game, const Request *request, const char *advice G_GNUC_UNUSED,
                        GError **error) {
    return (game->solution = solve(request->job, game->rules, "give a smaller graph", error)) !=
           NULL;
}

static void specify_rules(const Contract *contract, RulesSpecification *specification) {
    const Graph *graph = graph_of(contract->rules);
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
static bool prove_safe(const Contract *contract, const Net *net, Check *check) {
    const Graph *graph = graph_of(contract->rules);
    size_t count = (size_t)1 << graph->state_bits;
    g_autofree uint64_t *states = g_new(uint64_t, count);
    for (size_t state = 0; state < count; state++)
        states[state] = state;
    g_autoptr(Probe) probe = probe_new(contract->rules, net, contract->rules->outputs);
    g_autofree uint64_t *answer = probe_run(probe, states, count);
    for (size_t state = 0; state < count; state++) {
        uint32_t moves = state < graph->nodes ? graph_degree(graph, state) : 0;
        if (moves ? answer[state] & 1 && answer[state] >> 1 < moves : answer[state] == 0)
            continue;
        Misplay kind = moves && !(answer[state] & 1) ? MISPLAY_NO_MOVE : MISPLAY_ILLEGAL;
        if (faults_find(check, kind))
            continue;
        g_autoptr(PortValues) values = values_at_state(net, contract->rules, &states[state]);
        if (check->status != CHECK_FAILED) {
            check_conclude(check, CHECK_FAILED,
                           "it is false that the move is legal, or zero when there is none");
            check_witness(check, values, NULL, NULL);
        }
        faults_add(check, kind, values, "");
    }
    return check->status != CHECK_FAILED;
}

static GString *model_file(const Contract *contract) {
    return graph_model_text(contract->rules, graph_of(contract->rules)->nodes, contract->promise,
                            graph_choice(contract));
}

static void describe(const Plan *plan, const Contract *contract, Report *report) {
    state_describe(plan, contract, report);
    g_string_append(report->notes, "`state` is a node's place in `nodes`, and `move` a place in "
                                   "that node's `moves`, both from 0.\n");
}

static void summarise(const Game *game, Result *result) {
    const Graph *graph = graph_of(game->rules);
    uint32_t moves = graph->first[graph->nodes];
    result_say(result, "Rules of %s\n  %u node%s and %u move%s.\n", graph->rules.title,
               graph->nodes, graph->nodes == 1 ? "" : "s", moves, moves == 1 ? "" : "s");
    json_put(result->json, "game", json_string(graph->rules.title));
    json_put(result->json, "nodes", json_integer(graph->nodes));
    json_put(result->json, "moves", json_integer(moves));
}

static bool set_up(const Game *game, const Plan *plan, uint64_t *state, GString *text G_GNUC_UNUSED,
                   GError **error) {
    const char *name = plan->start;
    *state = name ? graph_find(graph_of(game->rules), name)
                  : *list_state(solution_list(game->solution), 0);
    return *state != NO_NODE || fail_input(error, "--start '%s': the graph has no such node", name);
}

static Game *read_game(const Request *request, GError **error) {
    static const GameClass class = {STATE_CLASS,
                                    .solve = solve_graph,
                                    .specify_rules = specify_rules,
                                    .prove_more = prove_safe,
                                    .model_file = model_file,
                                    .referee = &graph_referee,
                                    .describe = describe,
                                    .summarise = summarise,
                                    .set_up = set_up,
                                    .clear = state_clear};
    if (request->plan->circuit.arch == ARCH_AC0) {
        fail_input(error, "--arch ac0: a graph's core is a tree of selectors; use --arch fpga");
        return NULL;
    }
    job_progress(request->job, "reading the graph");
    Graph *graph = graph_from_file(request->plan->game.operand, error);
    return graph ? state_game_new(&class, sizeof(StateGame), request->plan, &graph->rules) : NULL;
}

/* A graph's certificate has all its nodes, under their own names, whether play reaches them or not.
 */
static bool derive(const Request *request, Result *result, GError **error) {
    g_autoptr(Core) core = flow_study(request, result, error);
    if (!core)
        return false;
    const Graph *graph = graph_of(core->game->rules);
    Graph whole = graph_from_anywhere(graph);
    g_autoptr(GArray) starts = graph->rules.listing->starts(&graph->rules);
    return certificate_derive(request, &whole.rules, &(NodeNames){graph->name, starts}, result,
                              error);
}

static bool check(const char *path, const char *text, Result *result, GError **error) {
    g_autoptr(GraphCertificate) certificate = graph_certificate_from_text(path, text, error);
    if (certificate)
        graph_certificate_check(certificate, result);
    return certificate != NULL;
}

const GameType graph_game = {
    .name = "GRAPH.json",
    .usage = "a graph, {\"nodes\": [...]}, or its certificate",
    .family = GAMES_GRAPH,
    .options = ARGV(STATE_OPTIONS),
    .recognise = graph_file_is,
    .read = read_game,
    .derive = derive,
    .is_certificate = graph_text_is,
    .check = check,
};
