/* Line numbers in source text, counted from 1 as tools report them. */
#pragma once

#include <glib.h>

/* The start of the line whose decimal number is at `number`, or of the last line. */
static inline const char *line_start(const char *text, const char *number) {
    for (guint64 n = g_ascii_strtoull(number, NULL, 10); n > 1 && strchr(text, '\n'); n--)
        text = strchr(text, '\n') + 1;
    return text;
}

static inline guint line_number(const char *text, size_t offset) {
    guint line = 1;
    for (size_t i = 0; i < offset; i++)
        line += text[i] == '\n';
    return line;
}
