/* The names that one signal has: its own, and those of the wires and ports that only show it. */
#pragma once

#include "depth/graph.h"

typedef struct Aliases Aliases;

/* Takes time in proportion to the number of nodes. The graph must have no loop. */
Aliases *aliases_find(const TimingGraph *graph);
void aliases_free(Aliases *aliases);

/* The gate, register or input that a node shows; the node itself unless it is a mere wire. */
guint aliases_driver(const Aliases *aliases, guint node);

/* The names that the endpoint `named` shares, in UTF-8 and ending in NULL; its own may be one.
 * A register has those of all its wires and ports. An output of logic has those of the wires alone,
 * since another port is an endpoint of the same depth. A port that shows a register has none. */
const char *const *aliases_of_endpoint(const Aliases *aliases, guint named);
