/* A graph's core is a table, with a move for each node. */
#pragma once

#include "contract/contract.h"

/* By node, and NO_MOVE where there is none; or NULL if the contract has no such table. */
const Move *graph_choice(const Contract *contract);
