/* A core's proof obligations on every input, as a circuit for a prover. This needs no list of
 * positions, and shares no code with the builder of lookahead. */
#pragma once

#include "net/net.h"
#include "rules/rules.h"

typedef struct {
    bool safe;      /* RulesGates.is_safe holds */
    bool legal;     /* at an open state with a legal move, it plays one */
    int win_plies;  /* if it can win within this many plies, it takes the fastest win */
    int loss_plies; /* if it can avoid losing within this many plies, it does */
} Obligations;

typedef struct {
    Net *net; /* has the core's inputs, the output `broken`, and `misplays` with a bit for each
                 Misplay */
    GPtrArray *statements; /* for each bit of `broken`, the claim that the bit refutes */
} Miter;

/* Fails as undecided past the deadline, which is monotonic. */
bool miter_build(const Rules *rules, const Net *circuit, Obligations owed, gint64 deadline,
                 Miter *miter, GError **error);
void miter_clear(Miter *miter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Miter, miter_clear)
