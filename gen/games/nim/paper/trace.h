/* The controller's run on one board, tick by tick, from the reference model. */
#pragma once

#include "base/result.h"
#include "plan/plan.h"

/* `heaps` is the board as typed, such as "3,4,6". */
bool nim_trace(const Plan *plan, const char *heaps, Result *result, GError **error);
