/* ABC decides whether the one output of a circuit can be 1. */
#pragma once

#include "net/cases.h"
#include "run/tool.h"

/* Of the runner's miter.aig. No verdict is an `undecided` error. */
bool sat_solve(const Runner *runner, bool *satisfiable, GError **error);

/* The same for a miter that is a net. */
bool sat_solve_net(const Runner *runner, const Net *miter, bool *satisfiable, GError **error);

/* Combinational equivalence, with registers cut. The nets have the same ports, and no LUTs. */
bool sat_compare(const Runner *runner, const Net *a, const Net *b, bool *differ, GError **error);

/* After a miter that was satisfiable: sets the inputs of that name, which come zeroed, to ABC's
 * answer, and the outputs to what they give. */
bool sat_witness(const Runner *runner, PortValues *values, GError **error);

/* The same for a net whose registers start at 0. `trace` becomes NULL if the output is never 1, and
 * else has the inputs of each cycle up to one in which it is. */
bool sat_model_check(const Runner *runner, const Net *model, Cases **trace, GError **error);
