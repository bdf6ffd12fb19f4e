/* Cells that a newer Yosys writes, and an older one refuses to read. */
#pragma once

#include "hdl/sources.h"

/* Replaces each JSON netlist that has such cells by a copy with their older equivalents. */
bool newer_cells_rewrite(Sources *sources, const Runner *runner, GError **error);
