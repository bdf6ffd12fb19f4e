/* Has Yosys turn a rules module into gates, and checks its ports and its structure. */
#pragma once

#include "games/verilog/module.h"
#include "hdl/netlist.h"

/* How the loader takes a rules module. */
HdlReading module_reading(Sources *sources);

/* Fills in all of `module` but its `path` and its `net`. Gives the gates as they were written. */
HdlNetlist *module_elaborate(Module *module, Sources *sources, const Runner *runner,
                             GError **error);
