/* Finds where a design that Yosys has read loses logic on the way to an endpoint. */
#pragma once

#include "depth/cut_list.h"
#include "depth/snapshot.h"

/* `graph` is the design as it is measured. It knows the directions of the vendors' pins. */
void lost_logic_find(const Elaboration *elaboration, const TimingGraph *graph, CutList *cuts);
