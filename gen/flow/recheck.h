/* Tests a circuit that a search or a mapper has made, before it is written. */
#pragma once

#include "core/core.h"

/* A fault is an error with exit 1. For `verify`, the faults that its checks would show in more
 * detail are left to them. */
bool recheck_circuit(const Request *request, const Core *core, GError **error);
