/* Values that Yosys replaces by X without an undriven wire. The logic behind them is lost. */
#pragma once

#include "depth/cut_list.h"
#include "depth/snapshot.h"

/* Notes each live signal that takes a constant index out of range, and each memory that is read but
 * never written or initialised. `live` is from snapshot_live_nets. */
void undefined_values_find(const Elaboration *given, const Snapshot *flat, const bool *live,
                           CutList *cuts);
