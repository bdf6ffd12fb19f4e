/* Yosys treats a zero or non-ASCII byte as the end of a Verilog file. Between two modules it does
 * so silently, and the rest of the design is lost. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Bad input if the text, or a file that it includes from one of `folders`, has such a byte outside
 * its comments, strings and escaped names. */
bool stray_bytes_check(const char *path, const char *text, size_t length, const GPtrArray *folders,
                       GError **error);
