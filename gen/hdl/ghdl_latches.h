/* GHDL writes a latch as a loop of multiplexers, or as a block that lacks its condition. */
#pragma once

#include "hdl/ghdl_module.h"

/* Rewrites both forms as a block from which Yosys infers a latch. */
void ghdl_latches_restore(GhdlModule *module);
