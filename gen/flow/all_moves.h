/* --all-moves: the output `good`, which is built and mapped separately and then joined to a core.
 */
#pragma once

#include "core/core.h"

/* Adds the port to a contract that is being drawn up, or refuses a core that cannot have it. */
bool all_moves_require(Job *job, Contract *contract, GError **error);

void all_moves_describe(const Contract *contract, Report *report);

/* Adds the port's logic to a circuit that is complete except for its pipeline. */
bool all_moves_add(const Request *request, Core *core, GError **error);
