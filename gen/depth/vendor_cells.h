/* The cells of Yosys's synth_ice40, synth_ecp5, synth_gowin and synth_xilinx: which of a cell's
 * inputs reach which of its outputs within a clock. */
#pragma once

#include "depth/graph.h"

typedef enum {
    ROLE_ZERO,
    ROLE_ONE,
    ROLE_LUT,      /* its function is the parameter INIT or LUT_INIT */
    ROLE_LOGIC,    /* any other cell without state */
    ROLE_REGISTER, /* one flip-flop or latch */
    ROLE_MIXED,    /* has state, and paths through it too: a LUT RAM or a DSP */
    ROLE_PAD,      /* passes the paths that it has no register on */
    ROLE_BLOCK,    /* cuts every path; its pins are not listed */
} CellRole;

typedef struct VendorCell VendorCell;

/* NULL unless a cell has this type and all these pins. A pin is a name, or as in "DO[3]". */
const VendorCell *vendor_cell(const char *type, const char *const *pins, guint count);

CellRole vendor_role(const VendorCell *cell);
const GateType *vendor_gate(const VendorCell *cell);
bool vendor_is_output(const VendorCell *cell, const char *pin);
bool vendor_is_clock(const VendorCell *cell, const char *pin);

/* A pin of the package, which is neither an input nor an output. */
bool vendor_is_pad(const VendorCell *cell, const char *pin);

/* Whether parameters decide which paths there are. */
bool vendor_has_modes(const VendorCell *cell);

/* An input reaches an output if their sets of arcs meet, and vendor_bits_reach allows it.
 * `parameters` maps names to values: a text, or binary digits with no leading zero. */
guint32 vendor_arcs_from(const VendorCell *cell, GHashTable *parameters, const char *input);
guint32 vendor_arcs_to(const VendorCell *cell, const char *output);
bool vendor_bits_reach(const VendorCell *cell, const char *input, const char *output);
