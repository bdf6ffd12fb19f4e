/* What synthesis and simulation with GHDL have in common. */
#pragma once

#include "run/tool.h"

#define GHDL_LANGUAGE "--std=08", "-fsynopsys", "-frelaxed"

bool ghdl_major_version(const Runner *runner, int *version, GError **error);

/* The line of a log that gives the cause of a failure. */
char *ghdl_first_error(const char *log);
