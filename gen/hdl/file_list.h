/* File lists, as simulators take them after -f. */
#pragma once

#include "hdl/options.h"

/* The files of each --file-list, and then `paths`. A list's macros and folders go into `options`.
 */
GStrv file_lists_expand(char *const *paths, Options *options, GError **error);
