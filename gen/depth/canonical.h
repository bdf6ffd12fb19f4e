/* A canonical BLIF form of a logic cone. The text depends only on the cone's structure, and not on
 * names, term numbers or other logic. */
#pragma once

#include "depth/terms.h"

typedef struct {
    char *blif;      /* with the inputs i0, i1... and the outputs o0, o1... */
    GArray *inputs;  /* of guint: the netlist's node for each */
    GArray *outputs; /* of guint: the literal for each */
    guint ands;
} Canonical;

/* The `roots` are distinct literals of ANDs. `places` has a zero for each term, and is left so. */
Canonical canonical_of(const Terms *terms, const guint *roots, guint count, guint *places);
void canonical_clear(Canonical *canonical);
