/* What synthesis and simulation with GHDL have in common. */
#pragma once

#include "plan/hdl.h"
#include "run/tool.h"

/* The start of a command line, with the standard and the library that the plan gives. */
GStrvBuilder *ghdl_command(const char *command, const SourcePlan *plan);

/* The VHDL files among `files` as one text, without comments. */
char *ghdl_read_source(const Runner *runner, const GPtrArray *files, GError **error);

bool ghdl_major_version(const Runner *runner, int *version, GError **error);

/* The lines of a log that give the cause of a failure. */
char *ghdl_first_error(const char *log);
