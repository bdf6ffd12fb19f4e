/* Maps a netlist to LUTs for depth, through ABC. */
#pragma once

#include "depth/netlist.h"
#include "run/tool.h"

/* Maps every end's cone to LUTs of up to `width` inputs. An end whose covers were already that
 * narrow gets no deeper. `order` is from levels_order. With `by_cone` it is slower, but each end's
 * depth depends only on the structure of its own cone. */
bool netlist_map_luts(const Runner *runner, Netlist *netlist, const guint *order, guint width,
                      bool by_cone, GError **error);
