/* The gate for CI: --max, --budget, --baseline and --slack. */
#pragma once

#include "base/result.h"
#include "depth/baseline.h"
#include "depth/paths.h"

/* Names each endpoint that is too deep or whose logic is gone, and then sets exit 1 in the result.
 * A limit that applies to nothing is bad input. `file` stands for the place of an endpoint that has
 * none. `baseline` may be NULL; with one, the result must already hold this run's `tools`. */
bool limits_check(const Paths *paths, const Baseline *baseline, const char *file, Result *result,
                  GError **error);
