/* Reads the netlist that Yosys has lowered a design to. */
#pragma once

#include "depth/design.h"
#include "depth/netlist.h"

/* Reads the output of `write_blif -icells -attr -param -cname -conn`, with any --liberty cells from
 * the same folder. `declared` lists the modules that the source declares as black boxes; those in
 * use are added to the design's list. Gates keep their covers, except in the ac0 and cells models.
 * An unknown module, a cell that the model cannot count, or a wire with two drivers is bad input.
 */
Netlist *lowered_read(Design *design, const char *path, char *const *declared, GError **error);
