/* Standard cells from Liberty files, as Yosys reads them: which inputs reach which outputs. */
#pragma once

#include "run/tool.h"

/* Has Yosys read the files, and keeps the result in the working folder. Returns the cells' names.
 */
GStrv liberty_read(const Runner *runner, char *const *paths, GError **error);

typedef struct Liberty Liberty;

/* What liberty_read has kept in that folder. It has no cells if that was not called. */
Liberty *liberty_open(const char *folder);
void liberty_free(Liberty *liberty);

enum { LIBERTY_MOST_PINS = 64 }; /* a cell with more has no model */

typedef struct {
    const char *name;
    bool input, output; /* both for an `inout` */
    bool clock;         /* an input that clocks a flip-flop or opens a latch */
    bool stored;        /* an input on which the next state depends */
    guint64 from;       /* of an output: a bit for each pin that reaches it within a clock */
} LibertyPin;

typedef struct {
    LibertyPin *pins;
    guint count;
    bool modelled;         /* else only the pins' names and directions are known */
    const char *complaint; /* if Yosys could model no cell of the file, its reason; or NULL */
    bool tri_state, buffer;
    guint registers; /* flip-flops and latches */
} LibertyCell;

/* NULL if no library has the type. */
const LibertyCell *liberty_cell(Liberty *liberty, const char *type);

/* A pin is a name, or as in "D[3]". NULL if the cell has no such pin. */
const LibertyPin *liberty_pin(const LibertyCell *cell, const char *pin);
