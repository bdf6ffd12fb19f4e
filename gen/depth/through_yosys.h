/* A design in Verilog, VHDL or JSON, which Yosys lowers to gates or cells. */
#pragma once

#include "depth/design.h"

bool through_yosys_read(Design *design, const Runner *runner, GError **error);
