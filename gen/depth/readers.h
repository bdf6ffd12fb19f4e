/* The ways in which a design is read into a netlist. */
#pragma once

#include "depth/blif_models.h"
#include "depth/design.h"
#include "depth/netlist.h"

/* An AIGER file as a netlist. Its endpoints are the latches, the outputs, and every literal of a
 * property or constraint. */
Netlist *netlist_read_aiger(const char *path, GError **error);

/* A design in AIGER or BLIF, which is read without Yosys. Leaves `graph` NULL, with no error, if
 * the files need Yosys: those in other formats, and BLIF with Yosys's or a vendor's cells. */
bool netlist_files_read(Design *design, const Runner *runner, GError **error);

/* A design in Verilog, VHDL or JSON, which Yosys lowers to gates or cells. */
bool through_yosys_read(Design *design, const Runner *runner, GError **error);

/* Makes one netlist of a BLIF model and those below it. */

/* The model `name`; or if that is NULL, the one that no other uses. */
BlifModel *blif_find_top(const BlifLibrary *library, const char *name, GError **error);

/* The library must define every model in use. The result takes over its strings and the top's
 * netlist. The names of the black boxes in use are added to `black_boxes`. */
Netlist *blif_flatten(BlifLibrary *library, BlifModel *top, GPtrArray *black_boxes, GError **error);

/* Reads the netlist that Yosys has lowered a design to. Reads the output of `write_blif -icells
 * -attr -param -cname -conn`, with any --liberty cells from the same folder. `declared` lists the
 * modules that the source declares as black boxes; those in use are added to the design's list.
 * Gates keep their covers, except in the ac0 and cells models. An unknown module, a cell that the
 * model cannot count, or a wire with two drivers is bad input.
 */
Netlist *lowered_read(Design *design, const char *path, char *const *declared, GError **error);
