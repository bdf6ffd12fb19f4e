/* Repairs the Verilog that GHDL's synthesis writes, where it does not mean what the VHDL does.
 *
 * GHDL writes each gate of its netlist from a fixed template, so a faulty one is known by its text.
 * A repair runs only on the versions that have its fault. What the Verilog has lost is taken from
 * GHDL's other listings of the same netlist, whose nets have the same names. */
#pragma once

#include "hdl/ghdl_module.h"

bool ghdl_verilog_needs_raw(const char *verilog);
bool ghdl_verilog_needs_dump(const char *verilog);

/* Whether a module declares one name twice. */
bool ghdl_verilog_has_clash(const char *verilog);

/* A construct that cannot be repaired is bad input, and the message gives its place. */
char *ghdl_verilog_repair(const GhdlListings *listings, GError **error);
