/* Translates HDL that Yosys's own reader does not accept into plain Verilog, which then replaces
 * those files for every tool. */
#pragma once

#include "hdl/sources.h"

/* Through GHDL's synthesis, if there is any VHDL. */
bool translate_vhdl(Sources *sources, const Runner *runner, GError **error);

/* Through Yosys's read_slang, which newer versions have. */
bool translate_has_slang(const Runner *runner);
bool translate_systemverilog(Sources *sources, const Runner *runner, GError **error);

/* Takes the files of one kind out of the list. */
GPtrArray *translate_take_files(Sources *sources, bool (*is_of_kind)(const char *path));

/* Call after translating the whole design, which builds in the choice of top and its parameters. */
void translate_settle_options(Sources *sources);
