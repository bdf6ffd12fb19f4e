#include "depth/aliases.h"

enum { NAME_CHUNK_BYTES = 1 << 14 };

struct Aliases {
    const TimingGraph *graph;
    guint *driver;     /* by node */
    GHashTable *names; /* a GPtrArray for each driver that has any */
    GStringChunk *strings;
};

static bool is_wire(const Node *node) {
    return node->type == &graph_alias && node->count == 1;
}

static guint *find_drivers(const TimingGraph *graph) {
    guint *driver = g_new0(guint, graph->nodes->len + 1);
    for (guint i = 0; i < graph->nodes->len; i++)
        driver[i] = is_wire(graph_node(graph, i)) ? NO_NODE : i;
    for (guint i = 0; i < graph->nodes->len; i++) {
        guint known = i;
        while (driver[known] == NO_NODE)
            known = graph_input(graph, graph_node(graph, known), 0);
        for (guint at = i; at != known; at = graph_input(graph, graph_node(graph, at), 0))
            driver[at] = driver[known];
    }
    return driver;
}

static void add_name(const Aliases *aliases, guint driver, const char *name) {
    GPtrArray *names = g_hash_table_lookup(aliases->names, GUINT_TO_POINTER(driver));
    if (!names) {
        names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
        g_hash_table_insert(aliases->names, GUINT_TO_POINTER(driver), names);
    }
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_ptr_array_add(names, g_string_chunk_insert(aliases->strings, valid));
}

Aliases *aliases_find(const TimingGraph *graph) {
    Aliases *aliases = g_new(Aliases, 1);
    *aliases = (Aliases){
        .graph = graph,
        .driver = find_drivers(graph),
        .names = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
        .strings = g_string_chunk_new(NAME_CHUNK_BYTES)};
    g_autofree bool *is_endpoint = g_new0(bool, graph->nodes->len + 1);
    g_autofree bool *wanted = g_new0(bool, graph->nodes->len + 1); /* by driver */
    for (guint i = 0; i < graph->ends->len; i++) {
        guint named = graph_end(graph, i)->named, driver = aliases->driver[named];
        is_endpoint[named] = true;
        wanted[driver] = wanted[driver] || driver == named || graph_node(graph, driver)->count > 0;
    }
    /* Mapping to LUTs appends nodes that borrow the names of earlier ones. */
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < graph->nodes->len; i++) {
        guint driver = aliases->driver[i];
        const char *name = graph_node(graph, i)->name;
        if (!wanted[driver] || name[0] == GRAPH_UNNAMED || !g_hash_table_add(seen, (gpointer)name))
            continue;
        if (!is_endpoint[i] || (driver != i && graph_node(graph, driver)->count == 0))
            add_name(aliases, driver, name);
    }
    return aliases;
}

void aliases_free(Aliases *aliases) {
    g_free(aliases->driver);
    g_hash_table_unref(aliases->names);
    g_string_chunk_free(aliases->strings);
    g_free(aliases);
}

guint aliases_driver(const Aliases *aliases, guint node) {
    return aliases->driver[node];
}

const char *const *aliases_of_endpoint(const Aliases *aliases, guint named) {
    static const char *const none[] = {NULL};
    guint driver = aliases->driver[named];
    const GPtrArray *names = g_hash_table_lookup(aliases->names, GUINT_TO_POINTER(driver));
    bool shows_a_start = driver != named && graph_node(aliases->graph, driver)->count == 0;
    return names && !shows_a_start ? (const char *const *)names->pdata : none;
}
