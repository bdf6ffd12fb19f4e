/* What Verilog text declares and what it refers to, found without elaborating it. Conditional
 * compilation and included files are followed, but macros are not expanded. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    enum { UNIT_MODULE, UNIT_PACKAGE, UNIT_OTHER } kind; /* or a primitive or an interface */
    char *name;
    size_t start, end; /* in the text; both 0 for a unit of an included file */
    GHashTable *uses;  /* the names that may be those of other units */
} Unit;

typedef struct {
    GPtrArray *units;
    GHashTable *uses; /* the same, from outside any unit and from the bodies of macros */
} Outline;

/* `macros` is the set of defined names, which the text updates. Included files are looked for in
 * `folders`. */
Outline *outline_new(const char *text, GHashTable *macros, const GPtrArray *folders);
void outline_free(Outline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outline, outline_free)

/* A set that owns its strings. */
static inline GHashTable *name_set_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* A map that owns its keys and values. */
static inline GHashTable *name_map_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

/* Adds every word of `text` to a set of names. */
void name_set_add_words(GHashTable *set, const char *text);
