/* The cells of which a mapped netlist is made. */
#pragma once

#include "depth/design.h"

extern const Option opt_liberty;
#define CELL_OPTIONS &opt_model, &opt_liberty

/* Appends the Yosys commands that keep those cells whole, before the design is flattened. */
bool cell_library_prepare(Design *design, const Runner *runner, const Options *options,
                          GString *script, GError **error);
