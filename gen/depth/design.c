#include "depth/design.h"

#include "depth/levels.h"

const char *const design_script_files[] = {"formal/depth_memories.ys",
                                           "formal/given_luts.v",
                                           "formal/power.v",
                                           "formal/product.v",
                                           "formal/unordered.v",
                                           "formal/wide_gates.v",
                                           NULL};

/* Whether a place is in a file of Yosys's or plygate's. */
static bool is_tool_file(const char *place) {
    for (const char *const *file = design_script_files; *file; file++)
        if (g_str_has_prefix(place, strchr(*file, '/') + 1))
            return true;
    return g_str_has_prefix(place, "plygate_") || strstr(place, "share/");
}

/* The length of the "FILE:LINE" prefix of a Yosys source location, or 0 if it has no line. */
static size_t place_length(const char *place) {
    const char *colon = strrchr(place, ':');
    size_t digits = colon && colon[1] != '0' ? strspn(colon + 1, "0123456789") : 0;
    return digits ? colon + 1 + digits - place : 0;
}

/* Yosys lists source locations as "FILE:LINE.COLUMN-LINE.COLUMN|...", including those in its own
 * files and plygate's. A netlist may also carry locations in the sources that it came from. */
char *design_place(const Design *design, const Node *node) {
    if (node->line)
        return g_strdup_printf("%s:%u", node->source, node->line);
    if (!node->source)
        return NULL;
    g_auto(GStrv) places = g_strsplit_set(node->source, "|\"", -1);
    g_autoptr(GPtrArray) brought = g_ptr_array_new();
    const char *best = NULL;
    for (char **place = places; *place && !best; place++)
        if (place_length(*place) && strstr(*place, SOURCES_LINK))
            best = *place;
        else if (place_length(*place) && !is_tool_file(*place))
            g_ptr_array_add(brought, *place);
    /* Each level that Yosys flattens puts its instance first and reverses the rest, which keeps the
     * innermost place in the middle. */
    if (!best && brought->len > 0)
        best = brought->pdata[brought->len / 2];
    if (!best)
        return NULL;
    g_autofree char *masked = g_strndup(best, place_length(best));
    g_autofree char *plain = sources_unmask(design->sources, masked);
    return g_utf8_make_valid(plain, -1);
}

guint *design_order(const Design *design, const TimingGraph *graph, GError **error) {
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(guint));
    guint *order = levels_order_or_loop(graph, members, error);
    g_autofree char *place = NULL;
    for (guint i = members->len; !place && i-- > 0;)
        place = design_place(design, graph_node(graph, g_array_index(members, guint, i)));
    if (place)
        g_prefix_error(error, "%s: ", place);
    return order;
}

Design *design_new(const DepthPlan *plan) {
    Design *design = g_new(Design, 1);
    *design = (Design){.plan = plan,
                       .undriven = g_ptr_array_new_with_free_func(g_free),
                       .black_boxes = g_ptr_array_new_with_free_func(g_free),
                       .and_gates = -1};
    return design;
}

void design_free(Design *design) {
    g_clear_pointer(&design->graph, graph_free);
    g_clear_pointer(&design->sources, sources_free);
    g_ptr_array_unref(design->undriven);
    g_ptr_array_unref(design->black_boxes);
    g_free(design->module);
    g_free(design);
}
