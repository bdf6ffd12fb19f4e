/* Endpoints are matched by name first. Those left over on both sides may have been renamed, in an
 * unknown pairing. So an endpoint whose depth matches no missing entry gets the tightest limit that
 * it could have had. */
#include "depth/baseline_match.h"

typedef struct {
    const Baseline *baseline;
    const Paths *paths;
    Match *of;
    bool *taken; /* by entry: an endpoint accounts for it */
} Matcher;

static bool *taken(const Matcher *matcher, const BaselineEntry *entry) {
    return &matcher->taken[entry - baseline_entry(matcher->baseline, 0)];
}

static void pair(const Matcher *matcher, guint endpoint, MatchKind kind,
                 const BaselineEntry *entry) {
    matcher->of[endpoint] = (Match){kind, entry};
    *taken(matcher, entry) = true;
}

/* The numbers of unnamed endpoints are not stable, so they are not matched. */
static void match_own_names(const Matcher *matcher) {
    for (guint i = 0; i < matcher->paths->endpoints->len; i++) {
        const Endpoint *endpoint = paths_endpoint(matcher->paths, i);
        const BaselineEntry *entry = baseline_find(matcher->baseline, endpoint->name);
        if (entry && !g_str_has_prefix(endpoint->name, PATHS_UNNAMED))
            pair(matcher, i, MATCH_NAMED, entry);
    }
}

static bool is_register(const Paths *paths, const Endpoint *endpoint) {
    return graph_node(paths->design->graph, endpoint->named)->count == 0;
}

/* Maps every name of each unmatched entry to that entry. It also includes a register that was
 * listed under the name of a port which is now only a wire. */
static GHashTable *index_free_entries(const Matcher *matcher) {
    const Baseline *baseline = matcher->baseline;
    const Paths *paths = matcher->paths;
    GHashTable *entries = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint e = 0; e < baseline->entries->len; e++) {
        BaselineEntry *entry = baseline_entry(baseline, e);
        if (matcher->taken[e] || g_str_has_prefix(entry->name, PATHS_UNNAMED))
            continue;
        g_hash_table_insert(entries, (gpointer)entry->name, entry);
        for (guint a = 0; a < entry->aliases; a++)
            g_hash_table_insert(entries, baseline->aliases->pdata[entry->first_alias + a], entry);
    }
    for (guint i = 0; i < paths->endpoints->len; i++) {
        const Endpoint *endpoint = paths_endpoint(paths, i);
        const BaselineEntry *entry = matcher->of[i].entry;
        if (entry && entry->depth > 0 && endpoint->depth == 0 && !is_register(paths, endpoint))
            g_hash_table_insert(entries, (gpointer)entry->name, (gpointer)entry);
    }
    return entries;
}

static const BaselineEntry *deeper(const BaselineEntry *a, const BaselineEntry *b) {
    return !a || (b && b->depth > a->depth) ? b : a;
}

/* In the baseline, a register's name may have belonged to its output port, with depth 0. */
static void match_aliases(const Matcher *matcher) {
    g_autoptr(GHashTable) entries = index_free_entries(matcher);
    for (guint i = 0; i < matcher->paths->endpoints->len; i++) {
        const Endpoint *endpoint = paths_endpoint(matcher->paths, i);
        const BaselineEntry *own = matcher->of[i].entry;
        if (!is_register(matcher->paths, endpoint) || (own && own->depth > 0))
            continue;
        const BaselineEntry *entry = g_hash_table_lookup(entries, endpoint->name);
        for (const char *const *alias = endpoint->aliases; *alias; alias++)
            entry = deeper(entry, g_hash_table_lookup(entries, *alias));
        if (entry)
            pair(matcher, i, MATCH_NAMED, entry);
    }
}

/* The name without its trailing indices. */
static char *array_name(const char *name) {
    char *array = g_strdup(name);
    for (char *bracket = NULL; g_str_has_suffix(array, "]") && (bracket = strrchr(array, '['));)
        *bracket = '\0';
    return array;
}

/* The deepest entry whose endpoint has become shallower, or NULL. */
static const BaselineEntry *deepest_shortened(const Matcher *matcher) {
    const BaselineEntry *deepest = NULL;
    for (guint i = 0; i < matcher->paths->endpoints->len; i++) {
        const BaselineEntry *entry = matcher->of[i].entry;
        if (entry && paths_endpoint(matcher->paths, i)->depth < entry->depth)
            deepest = deeper(deepest, entry);
    }
    return deepest;
}

static bool reads_a_memory(const Paths *paths, const Endpoint *endpoint, GHashTable *memories) {
    g_autoptr(GArray) path = paths_trace(paths, endpoint);
    bool reads = false;
    for (guint i = 0; i < path->len && !reads; i++)
        reads = g_hash_table_contains(
            memories, graph_node(paths->design->graph, g_array_index(path, guint, i))->name);
    return reads;
}

/* Format 1 mapped the multiplexers of a read port into LUTs together with the logic around them. */
static void loosen_readers(const Matcher *matcher, GHashTable *memories) {
    const Paths *paths = matcher->paths;
    if (!model_lut_width(paths->design->plan->model))
        return;
    for (guint i = 0; g_hash_table_size(memories) > 0 && i < paths->endpoints->len; i++) {
        const Endpoint *endpoint = paths_endpoint(paths, i);
        const BaselineEntry *entry = matcher->of[i].entry;
        if (entry && endpoint->depth > entry->depth &&
            !g_hash_table_contains(memories, endpoint->name) &&
            reads_a_memory(paths, endpoint, memories))
            matcher->of[i] = (Match){MATCH_REMODELLED, NULL};
    }
}

/* Format 1 lists a memory's bits, as "words[3][0]", and the deepest of them bounds the memory. The
 * logic of a read address, though, was then counted with the register after the read port. */
static void match_memories(const Matcher *matcher) {
    const Baseline *baseline = matcher->baseline;
    g_autoptr(GHashTable) deepest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) found = g_hash_table_new(g_str_hash, g_str_equal);
    const BaselineEntry *reader = deepest_shortened(matcher);
    for (guint e = 0; e < baseline->entries->len; e++) {
        const BaselineEntry *entry = baseline_entry(baseline, e);
        if (matcher->taken[e] || !g_str_has_suffix(entry->name, "]"))
            continue;
        char *array = array_name(entry->name);
        g_hash_table_insert(deepest, array,
                            (gpointer)deeper(g_hash_table_lookup(deepest, array), entry));
    }
    for (guint i = 0; i < matcher->paths->endpoints->len; i++) {
        if (matcher->of[i].entry)
            continue;
        const char *name = paths_endpoint(matcher->paths, i)->name;
        BaselineEntry *entry = g_hash_table_lookup(deepest, name);
        if (entry) {
            pair(matcher, i, MATCH_NAMED, deeper(entry, reader));
            g_hash_table_add(found, (gpointer)name);
        }
    }
    for (guint e = 0; e < baseline->entries->len; e++) {
        g_autofree char *array = array_name(baseline_entry(baseline, e)->name);
        matcher->taken[e] |= g_hash_table_contains(found, array);
    }
    loosen_readers(matcher, found);
}

/* In format 1, --to knew only the name under which an endpoint was listed. */
static void exempt_aliased(const Matcher *matcher) {
    for (guint i = 0; i < matcher->paths->endpoints->len; i++)
        if (!matcher->of[i].entry && paths_endpoint(matcher->paths, i)->chosen_by_alias)
            matcher->of[i].kind = MATCH_EXEMPT;
}

static int deeper_first(const void *first, const void *second) {
    return (*(BaselineEntry *const *)second)->depth - (*(BaselineEntry *const *)first)->depth;
}

static GPtrArray *entries_left(const Matcher *matcher) {
    GPtrArray *entries = g_ptr_array_new();
    for (guint e = 0; e < matcher->baseline->entries->len; e++)
        if (!matcher->taken[e])
            g_ptr_array_add(entries, baseline_entry(matcher->baseline, e));
    g_ptr_array_sort(entries, deeper_first);
    return entries;
}

/* Of guint, the deepest first. */
static GArray *endpoints_left(const Matcher *matcher) {
    GArray *endpoints = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < matcher->paths->endpoints->len; i++)
        if (matcher->of[i].kind == MATCH_NEW)
            g_array_append_val(endpoints, i);
    return endpoints;
}

/* Pairs all remaining endpoints and entries if their depths agree, as they do after a pure
 * renaming. */
static bool match_all_by_depth(const Matcher *matcher, const GArray *fresh, const GPtrArray *gone) {
    bool same = fresh->len == gone->len;
    for (guint i = 0; same && i < fresh->len; i++)
        same = paths_endpoint(matcher->paths, g_array_index(fresh, guint, i))->depth ==
               ((const BaselineEntry *)gone->pdata[i])->depth;
    for (guint i = 0; same && i < fresh->len; i++)
        pair(matcher, g_array_index(fresh, guint, i), MATCH_RENAMED, gone->pdata[i]);
    return same;
}

/* Such as "[3]"; or "" for a scalar. A renamed vector keeps these. */
static const char *bit_of(const char *name) {
    const char *bracket = g_str_has_suffix(name, "]") ? strrchr(name, '[') : NULL;
    return bracket ? bracket : "";
}

static void match_by_bit_and_depth(const Matcher *matcher, const GArray *fresh,
                                   const GPtrArray *gone) {
    g_autoptr(GHashTable) alike =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
    for (guint e = 0; e < gone->len; e++) {
        const BaselineEntry *entry = gone->pdata[e];
        g_autofree char *key = g_strdup_printf("%d%s", entry->depth, bit_of(entry->name));
        if (!g_hash_table_contains(alike, key))
            g_hash_table_insert(alike, g_strdup(key), g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(alike, key), gone->pdata[e]);
    }
    for (guint i = 0; i < fresh->len; i++) {
        const Endpoint *endpoint = paths_endpoint(matcher->paths, g_array_index(fresh, guint, i));
        g_autofree char *key = g_strdup_printf("%d%s", endpoint->depth, bit_of(endpoint->name));
        GQueue *entries = g_hash_table_lookup(alike, key);
        if (entries && entries->length > 0)
            pair(matcher, g_array_index(fresh, guint, i), MATCH_RENAMED, g_queue_pop_head(entries));
    }
}

/* Limits each endpoint by the shallowest candidate with the same bit index, or else by the
 * shallowest of all. */
static void hold_to_shallowest(const Matcher *matcher, const GArray *fresh,
                               const GPtrArray *suspects) {
    g_autoptr(GHashTable) by_bit = g_hash_table_new(g_str_hash, g_str_equal);
    BaselineEntry *shallowest = NULL;
    for (guint e = 0; e < suspects->len; e++) {
        shallowest = suspects->pdata[e];
        g_hash_table_insert(by_bit, (gpointer)bit_of(shallowest->name), shallowest);
    }
    for (guint i = 0; shallowest && i < fresh->len; i++) {
        guint index = g_array_index(fresh, guint, i);
        const BaselineEntry *entry =
            g_hash_table_lookup(by_bit, bit_of(paths_endpoint(matcher->paths, index)->name));
        matcher->of[index] = (Match){MATCH_RENAMED, entry ? entry : shallowest};
    }
}

/* Returns the entries that are gone. If endpoints were also added, a new one may have a missing
 * entry's depth by chance, so every missing entry stays a candidate. */
static GPtrArray *match_renamed(const Matcher *matcher) {
    g_autoptr(GArray) fresh = endpoints_left(matcher);
    g_autoptr(GPtrArray) gone = entries_left(matcher);
    if (!match_all_by_depth(matcher, fresh, gone))
        match_by_bit_and_depth(matcher, fresh, gone);
    g_autoptr(GArray) changed = endpoints_left(matcher);
    GPtrArray *left = entries_left(matcher);
    hold_to_shallowest(matcher, changed, fresh->len > gone->len ? gone : left);
    g_ptr_array_set_size(left, (int)(left->len - MIN(changed->len, left->len)));
    return left;
}

Matching baseline_match(const Baseline *baseline, const Paths *paths) {
    g_autofree bool *taken = g_new0(bool, baseline->entries->len + 1);
    Matcher matcher = {baseline, paths, g_new0(Match, paths->endpoints->len + 1), taken};
    match_own_names(&matcher);
    match_aliases(&matcher);
    if (baseline->format == 1) {
        match_memories(&matcher);
        exempt_aliased(&matcher);
    }
    return (Matching){.of = matcher.of, .gone = match_renamed(&matcher)};
}

void matching_clear(Matching *matching) {
    g_free(matching->of);
    g_clear_pointer(&matching->gone, g_ptr_array_unref);
}
