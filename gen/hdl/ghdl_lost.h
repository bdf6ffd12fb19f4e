/* Finds where GHDL's netlist has less logic than the VHDL, for a caller that has no simulation of
 * the source to compare it with. */
#pragma once

#include "hdl/ghdl_module.h"

/* GHDL drives what is never assigned with a constant; this leaves it undriven instead. Logic that
 * GHDL has dropped is the module's error. */
void ghdl_lost_expose(GhdlModule *module);
