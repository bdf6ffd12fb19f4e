/* The names of one signal: its own, and those of the wires and ports that are connected directly to
 * it. */
#pragma once

#include "depth/graph.h"

typedef struct Aliases Aliases;

/* Takes time in proportion to the number of nodes. The graph must have no loop. */
Aliases *aliases_find(const TimingGraph *graph);
void aliases_free(Aliases *aliases);

/* The gate, register or input that drives a plain wire. Any other node is its own driver. */
guint aliases_driver(const Aliases *aliases, guint node);

/* The other names of an endpoint, in UTF-8 and ending in NULL; its own name may be among them. A
 * register has the names of all its wires and ports. A combinational output has only those of
 * wires, because each other port is an endpoint itself. A port driven directly by a register has
 * none. */
const char *const *aliases_of_endpoint(const Aliases *aliases, guint named);
