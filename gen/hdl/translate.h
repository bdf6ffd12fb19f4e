/* Turns what Yosys's own reader does not take into plain Verilog, which then stands for those files
 * in every tool. */
#pragma once

#include "hdl/sources.h"

/* Through GHDL's synthesis, if there is any VHDL. */
bool translate_vhdl(Sources *sources, const Runner *runner, GError **error);

/* Through Yosys's read_slang, which newer versions have. */
bool translate_has_slang(const Runner *runner);
bool translate_systemverilog(Sources *sources, const Runner *runner, GError **error);

/* Takes the files of one kind out of the list. */
GPtrArray *translate_take_files(Sources *sources, bool (*is_of_kind)(const char *path));

/* A translation of the whole design has one top, with its parameters set. */
void translate_settle_options(Sources *sources);
