/* A design in AIGER or BLIF, which is read without Yosys. */
#pragma once

#include "depth/design.h"

/* Leaves `graph` NULL, with no error, if the files need Yosys: those in other formats, and BLIF
 * with Yosys's or a vendor's cells. */
bool netlist_files_read(Design *design, const Runner *runner, GError **error);
