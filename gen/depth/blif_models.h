/* The models of BLIF files, each as it is written. */
#pragma once

#include "depth/netlist.h"

typedef struct {
    guint input, output, clock; /* nodes; `clock` may be NO_NODE */
} BlifLatch;

typedef struct {
    const char *pin;
    guint node;
} BlifBinding;

typedef struct {
    const char *type, *name; /* the name is from .cname, or else the type and a number */
    guint line;
    guint first, count; /* of its parent's `bindings` */
} BlifInstance;

typedef struct {
    const char *name, *file;
    guint line;
    Netlist *netlist;         /* with no ends. An input is ORIGIN_PAD, and a latch ORIGIN_SOURCE. */
    GArray *inputs, *outputs; /* of nodes */
    GArray *latches, *instances, *bindings; /* of the types above */
    bool black_box;
    const char *incomplete; /* why its logic may not all be there; or NULL */
} BlifModel;

typedef struct {
    GPtrArray *models; /* of BlifModel, in the order of the files */
    GHashTable *by_name;
    GStringChunk *strings; /* of all the models */
} BlifLibrary;

BlifLibrary *blif_library_read(char *const *paths, GError **error);
void blif_library_free(BlifLibrary *library);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlifLibrary, blif_library_free)

static inline BlifModel *blif_model_named(const BlifLibrary *library, const char *name) {
    return g_hash_table_lookup(library->by_name, name);
}

/* Records the statement that drives a node. A second driver is bad input. */
bool blif_claim(const Netlist *netlist, guint node, const char *file, size_t line, GError **error);

/* Fails with "FILE:LINE: BEFORE`WORD`AFTER", with the word made printable. */
bool blif_refuse(const char *file, size_t line, const char *before, const char *word,
                 const char *after, GError **error);
