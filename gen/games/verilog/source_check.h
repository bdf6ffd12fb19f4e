/* Compares the netlist of a rules module with its original source in simulation. */
#pragma once

#include "games/verilog/module.h"
#include "hdl/netlist.h"

/* `written` is from module_elaborate, and the module has its `net`. A difference is bad input. */
bool module_check_source(const Module *module, const Sources *sources, const HdlNetlist *written,
                         const Runner *runner, GError **error);
