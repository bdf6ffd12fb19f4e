/* A circuit as AIGER or BLIF gives it: a flat graph in which every gate is a sum of products. */
#pragma once

#include "depth/graph.h"

enum { NETLIST_MOST_SIGNALS = 20000000, NETLIST_MOST_MEGABYTES = 2000 };

/* The output is `value` where some cube matches the node's inputs, and else the opposite. */
typedef struct {
    const char *cubes; /* end to end, each a '0', '1' or '-' for each input; NULL if no gate */
    guint count;
    bool value;
} Cover;

/* A node with a cover and no inputs is a constant. Any other is one level in the `cells` model,
 * except a `graph_alias`, which may invert here. */
typedef struct {
    TimingGraph *graph;
    GArray *covers; /* of Cover, by node */
} Netlist;

extern const GateType netlist_cover, netlist_and;

Netlist *netlist_new(void);
void netlist_free(Netlist *netlist);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Netlist, netlist_free)

static inline Cover *netlist_cover_of(const Netlist *netlist, guint node) {
    return &g_array_index(netlist->covers, Cover, node);
}

/* Adds a node that nothing drives yet. The name, from netlist_name, must outlast the graph. */
guint netlist_add(Netlist *netlist, const char *name);

/* Returns `name`; or, if it starts with GRAPH_UNNAMED, a copy in `strings` with a backslash in
 * front. */
const char *netlist_name(GStringChunk *strings, const char *name);

/* Makes the node a gate, or a constant if `count` is 0. */
void netlist_drive(Netlist *netlist, guint node, const GateType *type, const guint *inputs,
                   guint count, Cover cover);

/* The cover of a wire or an inverter. */
static inline Cover cover_passing(bool inverted) {
    return (Cover){.cubes = "1", .count = 1, .value = !inverted};
}
