/* A simulator runs `always @(a)` only when `a` changes, while Yosys takes every list as `@*`.
 * Simulation finds most such faults. This finds a missing signal that hardly ever changes. */
#pragma once

#include "hdl/sources.h"

/* Bad input if a block without a clock reads a signal that it neither lists nor assigns. */
bool sensitivity_check(const Sources *sources, const Runner *runner, GError **error);
