/* read_slang's netlist lacks some of what Yosys's own reader records. This puts it back, so that
 * both readers' designs can be judged alike:
 *
 * - A variable that nothing assigns is undriven, where slang ties it to X.
 * - A module has the name that the user gave it, in Yosys's form for a module with parameters.
 * - A wire has the line of its declaration.
 * - A latch that is not from an `always_latch` block has the attribute `plygate_inferred`. */
#pragma once

#include "hdl/sources.h"

/* An empty module, of which an instance is bound to the end of every other module. slang ties the
 * unassigned variables after that instance, and the user's own assignments of X come before it. */
#define SLANG_END_MARK "plygate_end"

char *slang_rtlil_repair(const Runner *runner, const char *rtlil, const char *top);
