/* Structural hashing, as in ABC's `strash`: an and-inverter graph in which no two ANDs have the
 * same inputs, and none reads a constant or one variable twice.
 *
 * A literal is twice a variable, plus one if it is negated. An AND's variable is greater than
 * those that it reads. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { LITERAL_FALSE, LITERAL_TRUE };

typedef struct {
    guint low, high; /* the literals that an AND reads; both 0 for an input */
} StrashFanins;

typedef struct {
    StrashFanins *fanins; /* by variable */
    guint variables, room;
    guint *table; /* of variables, with open addressing; 0 is free */
    int table_bits;
} Strash;

/* With room for that many inputs and ANDs in all. */
Strash *strash_new(guint most);
void strash_free(Strash *strash);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Strash, strash_free)

/* Each gives a literal. */
guint strash_input(Strash *strash);
guint strash_and(Strash *strash, guint a, guint b);

static inline bool strash_is_and(const Strash *strash, guint variable) {
    return strash->fanins[variable].high != 0;
}

/* Adds to `used`, by variable, all that those in it depend on. Returns how many of them are ANDs.
 */
guint strash_mark_cones(const Strash *strash, bool *used);
