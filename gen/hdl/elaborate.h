/* Prepares a user's files for the tools, finds the top module, and elaborates it. */
#pragma once

#include "hdl/sources.h"

/* Links the files into the working folder, translates any VHDL, and adds library modules. The
 * result borrows the plan's strings. */
Sources *sources_stage(const Runner *runner, char *const *paths, const SourcePlan *plan,
                       GError **error);

/* Has Yosys elaborate the top module with its parameters, and then run `commands`. */
bool sources_elaborate(Sources *sources, const Runner *runner, const char *commands,
                       GError **error);

/* After sources_elaborate: the names of all the modules in the files, used or not. */
GStrv sources_modules(const Runner *runner, GError **error);
