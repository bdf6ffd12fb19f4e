/* Yosys takes a zero byte, or one beyond ASCII, for the end of a Verilog file. Between two modules
 * it does so without a word, and the rest of the design is lost. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Bad input if the text, or a file that it includes from one of `folders`, has such a byte outside
 * its comments, strings and escaped names. */
bool stray_bytes_check(const char *path, const char *text, size_t length, const GPtrArray *folders,
                       GError **error);
