/* Proves with Z3 that a rules module's outputs are well defined: that no X counts, that only
 * `legal` and `next` depend on `move`, and that some state is a start. */
#pragma once

#include "games/verilog/module.h"

/* `written` is from module_elaborate. Gives the net that Module describes. */
Net *module_define(const Module *module, const Net *written, GError **error);

/* Proves that `simulated`, the module as a simulator reads it, is the same game as its `net`.
 * `causes` are what the two may read differently. */
bool module_check_same(const Module *module, const Net *simulated, const char *causes,
                       GError **error);
