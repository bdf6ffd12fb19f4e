/* Memories in the timing graph. A memory is not expanded, so its size costs no time. */
#pragma once

#include "depth/design.h"
#include "depth/yosys_cells.h"

typedef struct Memories Memories;

Memories *memories_new(Netlist *netlist, Model model);
void memories_free(Memories *memories);

/* Must see each of Yosys's cells, to find the read ports that feed only a register. */
void memories_note_cell(Memories *memories, const Cell *cell);

/* Takes a `$mem_v2`, whose read data the caller has marked as starts of paths. */
void memories_add(Memories *memories, Cell *cell);

/* After the last cell: ends paths at the memories, and passes them through asynchronous read ports.
 * For each new end, appends the node of its clock, or G_MAXUINT, to `clocks`. */
void memories_connect(Memories *memories, GArray *clocks);

/* After mapping to LUTs: makes the read ports take their addresses from the mapped logic. */
void memories_follow_mapping(TimingGraph *graph);
