/* Verilog libraries, as a file list names them with -v and -y. A library supplies only the modules
 * that the design uses and does not declare. */
#pragma once

#include "hdl/sources.h"

/* Adds those modules to the staged sources, as copies of their files in which every other module is
 * blank. Each line keeps its number. */
bool libraries_stage(Sources *sources, const Runner *runner, GError **error);
