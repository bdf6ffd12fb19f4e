/* --resume: reads an earlier result's Verilog back, and checks it against the contract. */
#pragma once

#include "core/core.h"

/* Returns the file's LUTs, and notes in the report that the search was resumed. The core has its
 * plain circuit. A file that does not meet the contract is bad input. */
Net *resume_load(const Request *request, Core *core, GError **error);

/* Replaces the file's path in a recorded command, because only the file's contents matter. */
#define RESUME_PLACEHOLDER "EARLIER.v"
