/* The assignments in `always` blocks, read before Yosys turns them into multiplexers. */
#pragma once

#include "run/tool.h"

typedef struct {
    char *value;         /* in RTLIL */
    guint64 first, last; /* positions of the innermost `if` or `case` around it */
} Assignment;

/* Appends the Yosys command that must run while the design still has its processes. */
void assignments_prepare(GString *script);

/* Leaves out the default that `full_case` adds. */
GHashTable *assignments_read(const Runner *runner);

/* Of Assignment; or NULL. `variable` is the name in its own module. */
const GArray *assignments_to(GHashTable *assignments, const char *file, const char *variable);

/* Whether a place in a `src` attribute, which may be NULL, lies in that `if` or `case`. */
bool assignment_encloses(const Assignment *assignment, const char *source);
