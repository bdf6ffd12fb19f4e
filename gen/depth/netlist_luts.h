/* Maps a netlist to LUTs for depth, through ABC. */
#pragma once

#include "depth/netlist.h"
#include "run/tool.h"

/* Afterwards every end's cone is of LUTs with up to `width` inputs. If the covers were that narrow,
 * no end is deeper than it was. `order` is from levels_order. */
bool netlist_map_luts(const Runner *runner, Netlist *netlist, const guint *order, guint width,
                      GError **error);

/* The same, but slower: each end's depth is a function of the structure of its own cone. */
bool netlist_map_cones(const Runner *runner, Netlist *netlist, const guint *order, guint width,
                       GError **error);
