/* File lists, as simulators take them after -f. */
#pragma once

#include "plan/depth.h"

/* Puts the files of each of `lists` before the plan's own, and adds the lists' macros, folders and
 * libraries to its SourcePlan. */
bool file_lists_expand(char *const *lists, DepthPlan *plan, GError **error);
