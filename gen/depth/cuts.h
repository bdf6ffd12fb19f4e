/* Where a path may start or stop. */
#pragma once

#include "depth/design.h"
#include "depth/netlist.h"

/* Appends the Yosys commands that make black boxes, and then flatten the design. */
bool cuts_prepare(Design *design, const Runner *runner, GString *script, GError **error);

/* Call after Yosys has run; `lowered` is true if it finished. Returns the modules that the source
 * declares as black boxes. An error from here replaces Yosys's own. */
GStrv cuts_check_source(Design *design, const Runner *runner, bool lowered, GError **error);

/* After the netlist has been read. A loop is bad input, and so is any cut that the user has neither
 * declared nor accepted. */
bool cuts_check_netlist(Design *design, const Runner *runner, Netlist *netlist, GError **error);

/* Appends the command that empties the modules of that name. */
void append_black_box(GString *script, const char *pattern);
