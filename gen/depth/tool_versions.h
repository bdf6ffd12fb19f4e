/* The versions of the programs that a design's depths depend on. */
#pragma once

#include "depth/design.h"

/* An object with "plygate", and with "yosys", "abc" and "ghdl" where they were used. */
json_t *tool_versions_find(const Runner *runner, const Design *design, GError **error);

/* A sentence on how the versions of a baseline differ from those of this run; NULL if none does. */
char *tool_versions_compare(json_t *earlier, json_t *now);
