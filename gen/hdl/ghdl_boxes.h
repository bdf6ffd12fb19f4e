/* Makes the modules of GHDL's Verilog follow Verilog's rules for missing and empty modules.
 *
 * GHDL writes an empty module for a component that it cannot bind, gives no module a place, and
 * adds the values of an entity's generics to its name, as in fifo_16. */
#pragma once

#include "run/tool.h"

typedef struct {
    const Runner *runner;
    const GPtrArray *files;
    const char *notes;  /* GHDL's warnings */
    char *const *boxes; /* from --black-box */
    bool has_top;       /* GHDL's top is that of the whole design */
} GhdlDesign;

/* Leaves out each unbound component, so that a Verilog module or a vendor's cell can take its
 * place. Every other module gets its entity's place and, where that is unique, its entity's name.
 */
char *ghdl_boxes_resolve(const GhdlDesign *design, const char *verilog, GError **error);
