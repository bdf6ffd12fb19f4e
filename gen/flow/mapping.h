/* Maps a core's circuit to LUTs, for --target and --optimize. */
#pragma once

#include "core/core.h"

/* Replaces the plain circuit, which does not have the output `good` yet. */
bool map_circuit(const Request *request, Core *core, GError **error);

/* Maps any net in the same way, but keeps its function on every input. */
Net *map_part(const Request *request, const Net *part, GError **error);

/* Adds the number and the depth of the LUTs to the report. */
void describe_mapping(const Request *request, Core *core);
