/* Optimises an adviser behind a mapped guard; synth/guard.h defines both. The guard is simulated
 * once for each row, and the search then sees the adviser alone. */
#pragma once

#include "optimize/relation.h"
#include "rules/rules.h"

/* In a joined net, each of the guard's LUTs is named with this prefix and a number. */
#define GUARD_PREFIX "guard_"

/* The search's adviser has one input port, with the guard's wires that it may read, and one output
 * port, with the advice in the order in which the guard takes it. */
typedef struct {
    Relation relation;     /* on that adviser */
    const Relation *inner; /* on the core */
    const Net *like;       /* has the core's ports */
    Net *guard;
    Bus usable, advice; /* wires of the guard, as the adviser's ports have them */
    Bus seen;           /* the guard's output of that name, in wires that read no advice */
    Luts *luts;         /* the guard, with `usable` as its last outputs */
} Guarded;

/* It takes the guard. If `inner` has only folded rows, the adviser sees only the folded state. */
Guarded *guarded_new(const Rules *rules, Net *guard, const Net *like, const Relation *inner,
                     bool folded);
void guarded_free(Guarded *guarded);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Guarded, guarded_free)

/* Converts an adviser from synth/guard.h to one with the search's ports. */
Net *guarded_adviser(const Guarded *guarded, const Net *adviser);

/* The core, from a mapped adviser with the search's ports. */
Net *guarded_join(const Guarded *guarded, const Net *adviser);

/* The inverse of guarded_join, which finds the guard's LUTs by name. Returns NULL if the adviser
 * breaks the relation, for example because the core has a different guard. */
Net *guarded_split(const Guarded *guarded, const Net *core);
