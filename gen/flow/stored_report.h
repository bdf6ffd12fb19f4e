/* Reads a stored core's netlist back from its file, to report its size and depth. */
#pragma once

#include "core/core.h"

/* `core` is from flow_contract. If the text is not laid out as plygate writes it, the core is left
 * without a circuit, and the error says why. */
bool stored_read_circuit(const Request *request, Core *core, const char *text, GError **error);
