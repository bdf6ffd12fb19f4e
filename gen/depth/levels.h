/* The longest paths in a user's design. */
#pragma once

#include "depth/graph.h"

/* Yosys expands `and (y, a, b, c)` into a chain of gates with the same source location. This turns
 * all but the last into wires. */
void levels_join_chains(TimingGraph *graph);

/* The nodes in topological order. A loop is bad input, and the message names its wires. */
guint *levels_order(const TimingGraph *graph, GError **error);

/* The same, and the nodes of a loop are appended to `members`. */
guint *levels_order_or_loop(const TimingGraph *graph, GArray *members, GError **error);

/* By node: the levels of the longest path that ends there. NULL after a loop. */
int *levels_find(const TimingGraph *graph, bool ac0, GError **error);
