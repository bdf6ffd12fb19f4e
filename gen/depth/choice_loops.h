/* Combinational loops through nothing but multiplexers, which Yosys would take for latches. */
#pragma once

#include "base/json.h"
#include "depth/design.h"

/* Bad input if one of the modules, from before Yosys infers latches, has such a loop. */
bool choice_loops_check(const Design *design, json_t *modules, GError **error);
