/* Expands a netlist's covers into the gates of a model. */
#pragma once

#include "depth/netlist.h"
#include "depth/strash.h"

/* A netlist as an and-inverter graph. */
typedef struct {
    Strash *strash;
    guint *literals; /* by node, of those that the netlist had */
    bool *used;      /* by variable: whether an end depends on it */
    guint ands;      /* of those */
} Aig;

void aig_clear(Aig *aig);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Aig, aig_clear)

/* Whether the cover is an XOR of two inputs, or with `inverted` an XNOR. */
bool cover_is_xor(const Node *node, const Cover *cover, bool *inverted);

/* An upper bound on the gates that any function below adds. */
guint64 covers_growth(const Netlist *netlist);

/* `order` is from levels_order. The netlist is not changed. */
Aig covers_to_aig(const Netlist *netlist, const guint *order);

/* These rewrite the graph, after which the covers mean nothing. Each node keeps its number.
 *
 * In the first, products and sums are balanced trees of two-input gates, and a node has the depth
 * of its literal. Two gates with one literal both stay, so that a path has the right names. */
Aig covers_lower_to_aig(Netlist *netlist, const guint *order);
void covers_lower_to_ac0(Netlist *netlist);
