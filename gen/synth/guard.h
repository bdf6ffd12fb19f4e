/* A core in two parts: an adviser, and a guard that plays a legal move whatever the adviser says.
 * The optimizer can then change the adviser while checking only the reachable positions.
 *
 * The guard has a core's ports, and further the input `advice`, with a wire for each move. It plays
 * an advised move that `plies` of lookahead leave, or else the preferred one of those. Its further
 * output `seen` is the folded state and those candidates, and does not depend on the advice.
 *
 * An adviser has a core's inputs and `seen`, and the output `advice`. */
#pragma once

#include "synth/policy.h"

typedef struct {
    int plies;
    bool folding; /* by the rules' folds */
    bool chained; /* select the move with a ripple chain, which is smaller but deeper */
} GuardShape;

Net *guard_circuit(const Rules *rules, GuardShape shape, GError **error);

/* For a guard that folds as the policy does, and looks no more plies ahead. */
Net *guard_policy_adviser(const Rules *rules, const Net *guard, int plies, const Policy *policy,
                          GError **error);

/* For a guard that does not fold, and looks at most one ply ahead. */
Net *guard_core_adviser(const Rules *rules, const Net *guard, const Net *core);
