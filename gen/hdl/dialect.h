/* A second netlist, for Verilog that simulation and synthesis may read differently. Simulation
 * finds most differences, but a proof on both netlists also finds one that occurs on a single input
 * in 2^32. */
#pragma once

#include "hdl/netlist.h"

#define DIALECT_ARRAYS "an index past the end of an array"

typedef struct {
    HdlNetlist *netlist; /* as a simulator reads the design; NULL if nothing can differ */
    char *causes;        /* the words that only synthesis obeys, or else DIALECT_ARRAYS */
} Dialect;

/* Follows hdl_netlist_read of the same design. It also refuses an incomplete sensitivity list.
 * A translated design has no second netlist. */
bool dialect_read(const HdlReading *reading, const Runner *runner, Dialect *dialect,
                  GError **error);
void dialect_clear(Dialect *dialect);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Dialect, dialect_clear)
