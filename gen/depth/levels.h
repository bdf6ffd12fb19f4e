/* The longest paths in a user's design. */
#pragma once

#include "depth/graph.h"

/* Yosys spells `and (y, a, b, c)` as a chain of gates with one place in the source. This makes
 * aliases of all but the last. */
void levels_join_chains(TimingGraph *graph);

/* All the nodes, each after its inputs. A loop is bad input, by its names. */
guint *levels_order(const TimingGraph *graph, GError **error);

/* The same, and the nodes of a loop are appended to `members`. */
guint *levels_order_or_loop(const TimingGraph *graph, GArray *members, GError **error);

/* By node: the levels of the longest path that ends there. NULL after a loop. */
int *levels_find(const TimingGraph *graph, bool ac0, GError **error);
