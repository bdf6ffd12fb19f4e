/* The timing graph of a user's design. Gates are in any order, and may form a loop. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *cell; /* Yosys's type */
    const char *name;
    int ac0, aig; /* the levels that it adds; a LUT adds one in both */
    bool carry;   /* a carry cell, which adds no level and is counted apart */
} GateType;

/* What drives a wire, other than a gate. A pad is an `inout` or a tri-state wire. */
typedef enum { ORIGIN_NONE, ORIGIN_SOURCE, ORIGIN_PAD } Origin;

typedef struct {
    const char *name;     /* starts with GRAPH_UNNAMED unless it is the user's */
    const char *source;   /* Yosys's `src`, or with `line` the name of a netlist's file; or NULL */
    const GateType *type; /* NULL at an input, a register or a constant */
    guint first, count;   /* of TimingGraph's `inputs` */
    Origin origin;
    guint line; /* in that file, from 1; or 0 */
} Node;

#define NO_NODE G_MAXUINT

enum { GRAPH_UNNAMED = '@' };
extern const char graph_no_name[];

/* A pin at which paths end: `node` feeds the output or register `named`. All ends with the same
 * `named`, such as a register's data and enable, form one endpoint. */
typedef struct {
    guint node, named;
    const char *clock; /* of a register, or NULL; it lasts as long as the graph */
} End;

typedef struct {
    GArray *nodes, *inputs, *ends; /* of Node, guint and End */
    GStringChunk *strings;
    size_t gates, flip_flops;
} TimingGraph;

TimingGraph *graph_empty(void);
void graph_free(TimingGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TimingGraph, graph_free)

static inline Node *graph_node(const TimingGraph *graph, guint index) {
    return &g_array_index(graph->nodes, Node, index);
}

static inline End *graph_end(const TimingGraph *graph, guint index) {
    return &g_array_index(graph->ends, End, index);
}

static inline guint graph_input(const TimingGraph *graph, const Node *node, guint index) {
    return g_array_index(graph->inputs, guint, node->first + index);
}

/* Returns the new node's index. It invalidates pointers to nodes. */
guint graph_add(TimingGraph *graph, Node node);

/* Makes a node a gate of those inputs; or with none, a start of paths. */
void graph_drive(TimingGraph *graph, guint index, const GateType *type, const guint *inputs,
                 guint count);

/* By node: whether an end depends on it. */
bool *graph_live_nodes(const TimingGraph *graph);
size_t graph_live_gates(const TimingGraph *graph);

/* The wire that only passes its one input on. */
extern const GateType graph_alias;
