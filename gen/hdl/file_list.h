/* File lists, as simulators take them after -f. */
#pragma once

#include "hdl/options.h"

/* Only a list sets these: -v, -y, +libext+, and the path of each list, nested ones too. */
extern const Option opt_library_file, opt_library_folder, opt_library_ending, opt_list_read;

/* The files of each --file-list, and then `paths`. A list's macros, folders and libraries go into
 * `options`. */
GStrv file_lists_expand(char *const *paths, Options *options, GError **error);
