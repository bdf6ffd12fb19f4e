#include "depth/graph.h"

enum { NAME_CHUNK_BYTES = 1 << 16 };

const char graph_no_name[] = {GRAPH_UNNAMED, '\0'};
const GateType graph_alias = {.cell = "$_BUF_", .name = "wire"};

TimingGraph *graph_empty(void) {
    TimingGraph *graph = g_new(TimingGraph, 1);
    *graph = (TimingGraph){.nodes = g_array_new(FALSE, FALSE, sizeof(Node)),
                           .inputs = g_array_new(FALSE, FALSE, sizeof(guint)),
                           .ends = g_array_new(FALSE, FALSE, sizeof(End)),
                           .strings = g_string_chunk_new(NAME_CHUNK_BYTES)};
    return graph;
}

void graph_free(TimingGraph *graph) {
    g_array_unref(graph->nodes);
    g_array_unref(graph->inputs);
    g_array_unref(graph->ends);
    g_string_chunk_free(graph->strings);
    g_free(graph);
}

guint graph_add(TimingGraph *graph, Node node) {
    return g_array_append_val(graph->nodes, node)->len - 1;
}

void graph_drive(TimingGraph *graph, guint index, const GateType *type, const guint *inputs,
                 guint count) {
    Node *node = graph_node(graph, index);
    node->type = count ? type : NULL;
    node->origin = count ? ORIGIN_NONE : ORIGIN_SOURCE;
    node->first = graph->inputs->len;
    node->count = count;
    g_array_append_vals(graph->inputs, inputs, count);
}

bool *graph_live_nodes(const TimingGraph *graph) {
    bool *live = g_new0(bool, graph->nodes->len + 1);
    g_autofree guint *pending = g_new(guint, graph->nodes->len + 1);
    guint count = 0;
    for (guint i = 0; i < graph->ends->len; i++) {
        guint end = graph_end(graph, i)->node;
        if (!live[end])
            live[pending[count++] = end] = true;
    }
    while (count > 0) {
        const Node *node = graph_node(graph, pending[--count]);
        for (guint i = 0; i < node->count; i++) {
            guint input = graph_input(graph, node, i);
            if (!live[input])
                live[pending[count++] = input] = true;
        }
    }
    return live;
}

size_t graph_live_gates(const TimingGraph *graph) {
    g_autofree bool *live = graph_live_nodes(graph);
    size_t gates = 0;
    for (guint i = 0; i < graph->nodes->len; i++)
        gates +=
            live[i] && graph_node(graph, i)->type && graph_node(graph, i)->type != &graph_alias;
    return gates;
}
