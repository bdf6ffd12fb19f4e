/* Compares the netlist of a core with its original source in simulation. */
#pragma once

#include "verify/context.h"

/* Needs the context's `design` and `netlist`. A difference becomes the context's `flaw`. */
bool source_check(VerifyContext *context, GError **error);
