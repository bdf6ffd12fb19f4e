#include "games/graph/graph.h"

#include "base/text.h"

static GArray *starts(const Rules *rules) {
    const Graph *graph = graph_of(rules);
    if (graph->starts)
        return g_array_ref(graph->starts);
    GArray *states = g_array_set_size(rules_new_states(rules), graph->nodes);
    for (uint32_t node = 0; node < graph->nodes; node++)
        *states_at(rules, states, node) = node;
    return states;
}

/* A core's port can hold a state past the last node. That is a finished game. */
static void expand(const Rules *rules, const uint64_t *states, size_t count, Expansion *into) {
    const Graph *graph = graph_of(rules);
    for (const uint64_t *state = states; state < states + count; state++) {
        bool exists = *state < graph->nodes;
        expansion_add_position(into, exists ? graph->status[*state]
                                            : (Status){PLYGATE_FIRST, OUTCOME_DRAW});
        for (Move move = 0; exists && move < graph_degree(graph, *state); move++)
            *expansion_add_move(into, move) = graph_target(graph, *state, move);
    }
}

static Move decode(const Rules *rules G_GNUC_UNUSED, const uint64_t *state G_GNUC_UNUSED,
                   const uint64_t *outputs) {
    return outputs[0] & 1 ? (Move)(outputs[0] >> 1) : NO_MOVE;
}

static void encode(const Rules *rules G_GNUC_UNUSED, const uint64_t *state, uint64_t *inputs) {
    *inputs = *state;
}

static void free_rules(Rules *rules) {
    graph_game_free((Graph *)rules);
}

Graph *graph_new(const char *path) {
    enum { CHUNK_BYTES = 1 << 16 };
    static const char *const inputs[] = {"state", NULL}, *const outputs[] = {"valid", "move", NULL};
    static const RulesListing listing = {.starts = starts, .expand = expand, .decode = decode};
    g_autofree char *base = g_filename_display_basename(path), *title = text_printable(base);
    Graph *graph = g_new0(Graph, 1);
    graph->texts = g_string_chunk_new(CHUNK_BYTES);
    graph->rules = (Rules){
        .title = g_string_chunk_insert(graph->texts, title),
        .words = 1,
        .moves = 1,
        .symmetries = 1,
        .side_name = {[PLYGATE_FIRST] = "the first player", [PLYGATE_SECOND] = "the second player"},
        .safety = "a legal move",
        .inputs = inputs,
        .outputs = outputs,
        .encode = encode,
        .listing = &listing,
        .notation = &graph_notation,
        .free = free_rules};
    return graph;
}

void graph_finish(Graph *graph) {
    Rules *rules = &graph->rules;
    for (uint32_t node = 0; node < graph->nodes; node++)
        rules->moves = MAX(rules->moves, graph_degree(graph, node));
    graph->state_bits = (int)g_bit_storage(graph->nodes - 1);
    graph->move_bits = (int)g_bit_storage(rules->moves - 1);
    rules->input_bits = graph->state_bits;
    rules->output_bits = 1 + graph->move_bits;
    rules->transition = graph_transition(graph);
}

void graph_game_free(Graph *graph) {
    g_free(graph->name);
    g_free(graph->status);
    g_free(graph->first);
    g_free(graph->target);
    g_clear_pointer(&graph->starts, g_array_unref);
    g_free(graph->index.slot);
    g_string_chunk_free(graph->texts);
    g_free(graph);
}

Graph graph_from_anywhere(const Graph *graph) {
    Graph copy = *graph;
    copy.starts = NULL;
    copy.rules.free = NULL;
    return copy;
}
