/* What synthesis and simulation with GHDL have in common. */
#pragma once

#include "hdl/options.h"
#include "run/tool.h"

bool ghdl_is_vhdl93(const Options *options);

/* The start of a command line, with the standard and the library that the options give. */
GStrvBuilder *ghdl_command(const char *command, const Options *options);

/* The VHDL files among `files` as one text, without comments. */
char *ghdl_read_source(const Runner *runner, const GPtrArray *files, GError **error);

bool ghdl_major_version(const Runner *runner, int *version, GError **error);

/* The lines of a log that give the cause of a failure. */
char *ghdl_first_error(const char *log);
