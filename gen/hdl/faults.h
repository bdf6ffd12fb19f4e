/* Describes unsupported structures in a netlist, from the listings that formal/netlist.ys writes.
 */
#pragma once

#include "run/tool.h"

/* Empties the listings, so that those of an earlier run cannot be read by mistake. */
bool faults_forget(const Runner *runner, GError **error);

/* A sentence on the first wire with several drivers, latch, loop, or port of
 * ambiguous width; or NULL. */
char *faults_of_structure(const Runner *runner);

/* A sentence on the first register or written memory; or NULL. */
char *faults_of_state(const Runner *runner);

/* A sentence on the first register that is not simply clocked by `clk`; or NULL. */
char *faults_of_clocks(const Runner *runner);
