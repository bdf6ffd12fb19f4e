/* Checks on the text of users' sources, for faults that simulation can miss. */
#pragma once

#include "run/tool.h"

#include <glib.h>
#include <stdbool.h>

typedef struct Sources Sources;

/* Works around two limits of Yosys's arrays by rewriting the source. Yosys cannot elaborate an
 * array of wires with a negative bound. And when it turns an array into registers, an index past
 * the end wraps around, whereas a simulator reads X.
 *
 * Both functions keep the line numbers, and return NULL if there is nothing to change. The result
 * is always compared with the original in simulation. The first makes each array with a negative
 * bound start at 0, and shifts its indices. */
char *array_bounds_rebase(const char *code);

/* The same, and each index of an array is X while it is outside the declared range. */
char *array_bounds_guard(const char *code);

/* A simulator runs `always @(a)` only when `a` changes, while Yosys takes every list as `@*`.
 * Simulation finds most such faults. This finds a missing signal that hardly ever changes. Bad
 * input if a block without a clock reads a signal that it neither lists nor assigns. */
bool sensitivity_check(const Sources *sources, const Runner *runner, GError **error);

/* Yosys treats a zero or non-ASCII byte as the end of a Verilog file. Between two modules it does
 * so silently, and the rest of the design is lost. Bad input if the text, or a file that it
 * includes from one of `folders`, has such a byte outside its comments, strings and escaped names.
 */
bool stray_bytes_check(const char *path, const char *text, size_t length, const GPtrArray *folders,
                       GError **error);
