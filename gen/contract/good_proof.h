/* The proof that a circuit's `good` meets contract/good.h. */
#pragma once

#include "contract/good.h"

/* The circuit has the core's ports, and no LUTs. If `good` is right, the check is unchanged.
 * Otherwise this concludes the check and returns false. */
bool good_prove(const Contract *contract, const Net *circuit, Check *check);

/* For a check that has proved the rest of a core: proves its `good` too, if it has one, and adds
 * that to what the check says. */
void good_extend_proof(const Contract *contract, const Net *circuit, Check *check);
