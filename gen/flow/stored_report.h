/* Reads the netlist of a stored core back from its file, so that its size and depth are reported.
 */
#pragma once

#include "core/core.h"

/* `core` is from flow_contract. If the text is not laid out as plygate writes it, the core is left
 * without a circuit, and the error says why. */
bool stored_read_circuit(const Request *request, Core *core, const char *text, GError **error);
