/* The gate for CI: --max, --budget, --baseline and --slack. */
#pragma once

#include "base/result.h"
#include "depth/paths.h"

extern const Option opt_max, opt_budget, opt_baseline, opt_slack;

typedef struct Limits Limits;

/* Reads the options and the baseline, so that a fault in them shows before any long work. */
Limits *limits_read(const Options *options, GError **error);
void limits_free(Limits *limits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Limits, limits_free)

/* Names each endpoint that is too deep or whose logic is gone, and then sets exit 1 in the result.
 * A limit that applies to nothing is bad input. `file` stands for the place of an endpoint that has
 * none. With a baseline, the result must already hold this run's `tools`. */
bool limits_check(const Limits *limits, const Paths *paths, const char *file, Result *result,
                  GError **error);
