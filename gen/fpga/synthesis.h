/* Yosys maps a core to a family's cells, and they are counted. */
#pragma once

#include "verify/context.h"

typedef enum { FAMILY_ICE40, FAMILY_ECP5, FAMILY_XILINX, FAMILY_GOWIN, FAMILY_COUNT } Family;

/* Returns the core's cell counts as an object with `family`, `luts`, `flip_flops`, `carries` and
 * `block_rams`. For iCE40 it also writes design.json: the same netlist inside `top`, the Verilog of
 * MODULE_top. If `top` has `tied` some of the core's inputs to constants, the core is mapped again
 * there. */
json_t *synthesise(const VerifyContext *context, Family family, const char *top, bool tied,
                   GError **error);
