#include "depth/paths.h"

#include "base/error.h"
#include "depth/levels.h"

enum { NO_PATH = -1, NAME_CHUNK_BYTES = 1 << 14 };

static bool glob_matches(GPatternSpec *glob, const char *name) {
    if (g_pattern_spec_match_string(glob, name))
        return true;
    const char *bracket = g_str_has_suffix(name, "]") ? strrchr(name, '[') : NULL;
    g_autofree char *vector = bracket ? g_strndup(name, bracket - name) : NULL;
    return vector && glob_matches(glob, vector);
}

bool endpoint_matches(const Endpoint *endpoint, GPatternSpec *glob) {
    bool matches = glob_matches(glob, endpoint->name);
    for (const char *const *alias = endpoint->aliases; *alias && !matches; alias++)
        matches = glob_matches(glob, *alias);
    return matches;
}

char *step_wire(const Node *node) {
    return node->name[0] == GRAPH_UNNAMED
               ? g_strconcat("(", node->type ? node->type->name : "register", ")", NULL)
               : g_utf8_make_valid(node->name, -1);
}

/* Between paths with equal levels, the one with more carry cells is longer. */
static gint64 length_to(const Paths *paths, guint node) {
    return (gint64)paths->level[node] * G_MAXINT + (paths->carries ? paths->carries[node] : 0);
}

static guint deepest_input(const Paths *paths, const Node *node) {
    const TimingGraph *graph = paths->design->graph;
    guint best = graph_input(graph, node, 0);
    for (guint i = 1; i < node->count; i++)
        if (length_to(paths, graph_input(graph, node, i)) > length_to(paths, best))
            best = graph_input(graph, node, i);
    return best;
}

/* Recomputes each gate's level from the levels of the start points. */
static void remeasure(Paths *paths) {
    const TimingGraph *graph = paths->design->graph;
    g_autofree guint *order = levels_order(graph, NULL);
    g_assert(order); /* levels_find has refused any loop */
    for (guint k = 0; k < graph->nodes->len; k++) {
        guint index = order[k];
        const Node *node = graph_node(graph, index);
        if (node->count == 0)
            continue;
        guint input = deepest_input(paths, node);
        int own = paths->design->plan->model == MODEL_AC0 ? node->type->ac0 : node->type->aig;
        paths->level[index] = paths->level[input] < 0 ? NO_PATH : paths->level[input] + own;
        if (paths->carries && paths->level[input] >= 0)
            paths->carries[index] = paths->carries[input] + node->type->carry;
    }
}

static bool keep_starts(Paths *paths, char *const *patterns, GError **error) {
    const TimingGraph *graph = paths->design->graph;
    for (guint index = 0; index < graph->nodes->len; index++)
        paths->level[index] = NO_PATH;
    for (; *patterns; patterns++) {
        g_autofree char *text = g_utf8_make_valid(*patterns, -1);
        g_autoptr(GPatternSpec) glob = g_pattern_spec_new(text);
        bool found = false;
        for (guint index = 0; index < graph->nodes->len; index++) {
            const Node *node = graph_node(graph, index);
            guint start = aliases_driver(paths->aliases, index);
            if (graph_node(graph, start)->count > 0 ||
                (start != index && node->name[0] == GRAPH_UNNAMED))
                continue;
            g_autofree char *name = step_wire(node);
            if (glob_matches(glob, name)) {
                paths->level[start] = 0;
                found = true;
            }
        }
        if (!found)
            return fail_input(error, "--from '%s': no input or register has such a name", text);
    }
    return true;
}

/* Each endpoint once, with its deepest pin. Those without a name are numbered. */
static void list_endpoints(Paths *paths) {
    const TimingGraph *graph = paths->design->graph;
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < graph->ends->len; i++) {
        const End *end = graph_end(graph, i);
        const Node *named = graph_node(graph, end->named);
        g_autofree char *name = step_wire(named);
        if (named->name[0] == GRAPH_UNNAMED) {
            if (!g_hash_table_contains(numbers, named))
                g_hash_table_insert(numbers, (gpointer)named,
                                    GUINT_TO_POINTER(g_hash_table_size(numbers)));
            g_free(name);
            name = g_strdup_printf(PATHS_UNNAMED "%u)",
                                   GPOINTER_TO_UINT(g_hash_table_lookup(numbers, named)));
        }
        guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, name));
        if (!place) {
            char *kept = g_string_chunk_insert(paths->names, name);
            g_array_append_vals(paths->endpoints, &(Endpoint){.name = kept, .node = end->node}, 1);
            place = paths->endpoints->len;
            g_hash_table_insert(places, kept, GUINT_TO_POINTER(place));
        }
        Endpoint *endpoint = &g_array_index(paths->endpoints, Endpoint, place - 1);
        if (length_to(paths, end->node) > length_to(paths, endpoint->node))
            endpoint->node = end->node;
        /* A register may have taken the name of its port, and then stands for both. */
        if (!endpoint->aliases || named->count == 0) {
            endpoint->named = end->named;
            endpoint->aliases = aliases_of_endpoint(paths->aliases, end->named);
        }
        endpoint->clock = end->clock ? end->clock : endpoint->clock;
        endpoint->depth = paths->level[endpoint->node];
        endpoint->carries = paths->carries ? paths->carries[endpoint->node] : 0;
    }
}

/* Keeps the endpoints that --to names, and that a path of --from reaches. */
static bool keep_endpoints(Paths *paths, char *const *patterns, GError **error) {
    GArray *endpoints = paths->endpoints;
    g_autofree bool *wanted = g_new0(bool, endpoints->len + 1);
    for (char *const *pattern = patterns; *pattern; pattern++) {
        g_autofree char *text = g_utf8_make_valid(*pattern, -1);
        g_autoptr(GPatternSpec) glob = g_pattern_spec_new(text);
        bool found = false;
        for (guint i = 0; i < endpoints->len; i++) {
            Endpoint *endpoint = &g_array_index(endpoints, Endpoint, i);
            if (!endpoint_matches(endpoint, glob))
                continue;
            endpoint->chosen_by_alias =
                (!wanted[i] || endpoint->chosen_by_alias) && !glob_matches(glob, endpoint->name);
            found = wanted[i] = true;
        }
        if (!found)
            return fail_input(error, "--to '%s': no output or register has such a name", text);
    }
    guint kept = 0, before = endpoints->len;
    for (guint i = 0; i < before; i++)
        if ((wanted[i] || !*patterns) && paths_endpoint(paths, i)->depth >= 0)
            g_array_index(endpoints, Endpoint, kept++) = *paths_endpoint(paths, i);
    g_array_set_size(endpoints, kept);
    return kept > 0 || before == 0 ||
           fail_input(error, "no path leads from --from to %s", *patterns ? "--to" : "an endpoint");
}

static int deeper_first(const void *first, const void *second) {
    const Endpoint *a = first, *b = second;
    return a->depth != b->depth ? b->depth - a->depth : b->carries - a->carries;
}

Paths *paths_find(const Design *design, GError **error) {
    const TimingGraph *graph = design->graph;
    bool from = *design->plan->from != NULL, cells = design->plan->model == MODEL_CELLS;
    g_autoptr(Paths) paths = g_new(Paths, 1);
    *paths = (Paths){.design = design,
                     .level = levels_find(graph, design->plan->model == MODEL_AC0, error),
                     .carries = cells ? g_new0(int, graph->nodes->len + 1) : NULL,
                     .endpoints = g_array_new(FALSE, FALSE, sizeof(Endpoint)),
                     .names = g_string_chunk_new(NAME_CHUNK_BYTES)};
    if (!paths->level)
        return NULL;
    paths->aliases = aliases_find(graph);
    if (from && !keep_starts(paths, design->plan->from, error))
        return NULL;
    if (from || cells)
        remeasure(paths);
    list_endpoints(paths);
    if (!keep_endpoints(paths, design->plan->to, error))
        return NULL;
    g_array_sort(paths->endpoints, deeper_first);
    return g_steal_pointer(&paths);
}

void paths_free(Paths *paths) {
    g_free(paths->level);
    g_free(paths->carries);
    g_clear_pointer(&paths->aliases, aliases_free);
    g_array_unref(paths->endpoints);
    g_string_chunk_free(paths->names);
    g_free(paths);
}

GArray *paths_trace(const Paths *paths, const Endpoint *endpoint) {
    GArray *path = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint index = endpoint->node;;) {
        const Node *node = graph_node(paths->design->graph, index);
        if (node->type != &graph_alias || node->name[0] != GRAPH_UNNAMED)
            g_array_append_val(path, index);
        if (node->count == 0)
            break;
        index = deepest_input(paths, node);
    }
    guint *steps = (guint *)(void *)path->data;
    for (guint low = 0, high = path->len; low + 1 < high; low++) {
        guint held = steps[low];
        steps[low] = steps[--high];
        steps[high] = held;
    }
    return path;
}

char *paths_place(const Paths *paths, const Endpoint *endpoint) {
    enum { MOST_STEPS_BACK = 64 };
    const TimingGraph *graph = paths->design->graph;
    char *place = design_place(paths->design, graph_node(graph, endpoint->named));
    const Node *node = graph_node(graph, endpoint->node);
    for (int back = 0; !place && back < MOST_STEPS_BACK; back++) {
        place = design_place(paths->design, node);
        if (node->count == 0)
            break;
        node = graph_node(graph, deepest_input(paths, node));
    }
    return place;
}

GArray *paths_histogram(const Paths *paths) {
    GArray *counts = g_array_new(FALSE, TRUE, sizeof(guint));
    g_array_set_size(counts, paths_depth(paths) + 1);
    for (guint i = 0; i < paths->endpoints->len; i++)
        g_array_index(counts, guint, paths_endpoint(paths, i)->depth)++;
    return counts;
}
