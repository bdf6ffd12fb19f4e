/* The cells of which a mapped netlist is made. */
#pragma once

#include "depth/design.h"

/* Appends the Yosys commands that keep those cells whole, before the design is flattened. */
bool cell_library_prepare(Design *design, const Runner *runner, GString *script, GError **error);
