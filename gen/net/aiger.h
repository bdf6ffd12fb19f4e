/* Reads back a circuit that Yosys has written with `write_aiger -ascii -symbols`. */
#pragma once

#include "net/net.h"

/* Takes a circuit with its ANDs in topological order. The ports come in alphabetical order, and
 * all latches are the register `latches`. As the file is a tool's and not the user's, an error is
 * `undecided`. */
Net *aiger_read(const char *text, GError **error);

/* The same for the output of formal/netlist.ys. Unnamed inputs are the design's undefined bits, and
 * become the last input port if there are any. `initial`, unless NULL, receives '0', '1' or 'x' for
 * each latch. */
#define UNDEFINED_PORT "undefined"
Net *aiger_read_undefined(const char *text, char **initial, GError **error);
