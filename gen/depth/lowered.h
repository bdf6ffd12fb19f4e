/* Reads the netlist that Yosys has lowered a design to. */
#pragma once

#include "depth/design.h"
#include "depth/netlist.h"

typedef struct {
    const char *const *declared; /* the modules that the design declares as black boxes */
    const char *const *named;    /* and those that the user does */
} BlackBoxes;

/* From `write_blif -icells -attr -param -cname -conn`. The cells of --liberty are those kept in the
 * same folder. It adds to the design's list of black boxes. Gates have their covers, save in the
 * models ac0 and cells. An unknown module, a cell that the model cannot count and a wire with two
 * drivers are bad input. */
Netlist *lowered_read(Design *design, const char *path, BlackBoxes boxes, GError **error);
