/* An earlier `depth --json`, as it is stored. */
#pragma once

#include "base/json.h"
#include "plan/depth.h"

/* The report's `format`. A report without that field is of format 1: it has no aliases and no
 * tools, it lists each bit of a memory, and the oldest lists no endpoints at all. */
enum { BASELINE_FORMAT = 2 };

typedef struct {
    const char *name;
    int depth;
    guint first_alias, aliases; /* of Baseline's `aliases` */
} BaselineEntry;

typedef struct {
    const char *path;
    int format;
    int depth; /* of the whole design */
    bool lists_endpoints;
    GArray *entries;    /* of BaselineEntry */
    GPtrArray *aliases; /* of all entries, end to end */
    GHashTable *places; /* by an entry's own name: its index plus one */
    json_t *tools;      /* each tool's version */
    GStringChunk *strings;
} Baseline;

/* Reads the plan's baseline, which must have the same --model, --from and --to as the plan. */
Baseline *baseline_read(const DepthPlan *plan, GError **error);
void baseline_free(Baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)

static inline BaselineEntry *baseline_entry(const Baseline *baseline, guint index) {
    return &g_array_index(baseline->entries, BaselineEntry, index);
}

/* The entry that is listed under that name, or NULL. */
BaselineEntry *baseline_find(const Baseline *baseline, const char *name);
