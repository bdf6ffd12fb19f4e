/* Has ABC map the cone of each end by itself, in canonical form. */
#pragma once

#include "depth/netlist.h"
#include "run/tool.h"

/* Appends the covers of LUTs to a BLIF model. End 3 is its output `E3`, and a start of paths whose
 * entry in `literals` is 14 is its input `V7`. `order` is from levels_order. */
bool cone_luts_append(const Runner *runner, const Netlist *netlist, const guint *order,
                      const guint *literals, guint width, GString *blif, GError **error);
