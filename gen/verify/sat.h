/* ABC decides whether the one output of a circuit can be 1. */
#pragma once

#include "net/cases.h"
#include "run/tool.h"

/* Solves miter.aig in the runner's folder. If ABC gives no verdict, the error is `undecided`. */
bool sat_solve(const Runner *runner, bool *satisfiable, GError **error);

/* The same for a miter that is a net. */
bool sat_solve_net(const Runner *runner, const Net *miter, bool *satisfiable, GError **error);

/* Combinational equivalence, with registers cut. The nets have the same ports, and no LUTs. */
bool sat_compare(const Runner *runner, const Net *a, const Net *b, bool *differ, GError **error);

/* After a satisfiable miter: sets the inputs of `values`, which must be zero, from ABC's
 * counterexample by name, and evaluates the outputs. */
bool sat_witness(const Runner *runner, PortValues *values, GError **error);

/* Model-checks a net whose registers start at 0. `trace` becomes NULL if the output is never 1.
 * Otherwise it has each cycle's inputs, up to the cycle in which the output is 1. */
bool sat_model_check(const Runner *runner, const Net *model, Cases **trace, GError **error);
