/* A netlist as ANDs of any number of inputs, which have no order. No two ANDs have the same inputs.
 * Literals are as in strash.h, and a term's number is greater than those that it reads. */
#pragma once

#include "depth/netlist.h"

typedef struct {
    guint first, count; /* of Terms' `operands`; a start of paths has none */
    guint node;         /* of a start of paths */
} Term;

typedef struct {
    GArray *terms, *operands; /* of Term, and of literals */
    guint *literals;          /* by node */
} Terms;

/* `order` is from levels_order. */
Terms terms_of(const Netlist *netlist, const guint *order);
void terms_clear(Terms *terms);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Terms, terms_clear)

static inline const Term *terms_at(const Terms *terms, guint term) {
    return &g_array_index(terms->terms, Term, term);
}

static inline guint terms_operand(const Terms *terms, const Term *term, guint index) {
    return g_array_index(terms->operands, guint, term->first + index);
}
