/* Finds the files of a design, and the order in which to read them. */
#pragma once

#include "hdl/sources.h"
#include "plan/depth.h"

/* File lists, as simulators take them after -f. Puts the files of each of `lists` before the plan's
 * own, and adds the lists' macros, folders and libraries to its SourcePlan. */
bool file_lists_expand(char *const *lists, DepthPlan *plan, GError **error);

/* Verilog libraries, as a file list names them with -v and -y. A library supplies only the modules
 * that the design uses and does not declare. Adds those modules to the staged sources, as copies of
 * their files in which every other module is blank. Each line keeps its number. */
bool libraries_stage(Sources *sources, const Runner *runner, GError **error);

/* Yosys's own reader must see a package before its users. Moves each staged file that holds only
 * packages ahead of the first file that uses one of them. */
bool package_order_apply(Sources *sources, const Runner *runner, GError **error);
