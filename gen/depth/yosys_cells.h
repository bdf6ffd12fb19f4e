/* One cell of Yosys's netlist, and what Yosys's own types of cell do. */
#pragma once

#include "depth/netlist.h"

enum { MOST_TABLE_INPUTS = 6 };

typedef struct {
    char *type, *name;
    const char *source;     /* Yosys's `src`, in the graph's strings; or NULL */
    bool derived;           /* Yosys has taken its parameters into its module */
    GPtrArray *pins;        /* such as "A" or "D[3]" */
    GArray *nodes;          /* of guint, by pin */
    GHashTable *parameters; /* name to a text, or to binary digits with no leading zero */
    GHashTable *texts;      /* the names of those that are texts */
} Cell;

Cell *cell_new(const char *type, const char *const *pins, const guint *nodes, guint count);
void cell_free(Cell *cell);

/* From the text after BLIF's `.param`. */
void cell_add_parameter(Cell *cell, const char *text);

static inline const char *cell_pin(const Cell *cell, guint index) {
    return cell->pins->pdata[index];
}

static inline guint cell_node(const Cell *cell, guint index) {
    return g_array_index(cell->nodes, guint, index);
}

/* Whether a node is one of the constants in Yosys's netlist. */
bool node_is_constant(const TimingGraph *graph, guint node);

/* The number in a pin's brackets, or 0. */
guint pin_bit(const char *pin);

/* The type of a gate, whose output is Y; NULL for any other cell. With `as_given`, every gate is
 * one level. */
const GateType *cell_gate(const Cell *cell, bool as_given);

/* A flip-flop or latch, whose output is Q. */
bool cell_is_register(const Cell *cell);

/* For a gate or any LUT with up to six inputs: an input's bit in a row's number, and the truth
 * table. */
guint cell_input_place(const Cell *cell, const char *pin);
guint64 cell_table(const Cell *cell);

/* The table of a vendor's LUT. False if it has none, several, or one in an unknown notation. */
bool cell_lut_table(const Cell *cell, guint64 *table);

/* Returns a cover of prime implicants, because ABC's result depends on the structure that it is
 * given. */
Cover table_cover(guint64 table, guint inputs, GStringChunk *strings);

/* The module that a type such as "$paramod\NAME\WIDTH=8" comes from. */
char *module_of_type(const char *type);
