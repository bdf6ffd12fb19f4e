/* Numbers as people type them. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A whole number, with white space around it allowed. Messages start with `what`. */
bool parse_number(const char *what, const char *text, uint64_t least, uint64_t most,
                  uint64_t *number, GError **error);

/* An array of uint64_t from a list with commas or spaces between its numbers. */
GArray *parse_numbers(const char *what, const char *text, uint64_t least, uint64_t most,
                      GError **error);
