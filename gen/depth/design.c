#include "depth/design.h"

#include "depth/cut_list.h"
#include "depth/levels.h"
#include "depth/netlist_files.h"
#include "depth/through_yosys.h"

static const char *const model_names[] = {[MODEL_AIG] = "aig",
                                          [MODEL_AC0] = "ac0",
                                          [MODEL_LUT4] = "lut4",
                                          [MODEL_LUT6] = "lut6",
                                          [MODEL_CELLS] = "cells"};

const Option opt_model = {
    .name = "model",
    .choices = CHOICES(model_names),
    .help = "what counts as one level",
    .fallback = "aig",
};

const Option opt_cut = {
    .name = "cut",
    .value = "GLOB",
    .help = "accept that paths start or stop at these undriven or undefined wires, open pins or "
            "inferred latches",
    .form = OPTION_REPEATED,
};

/* The length of "FILE:LINE" in a place of Yosys's, or 0 if it has no line. */
static size_t place_length(const char *place) {
    const char *colon = strrchr(place, ':');
    size_t digits = colon && colon[1] != '0' ? strspn(colon + 1, "0123456789") : 0;
    return digits ? colon + 1 + digits - place : 0;
}

/* Yosys lists places as "FILE:LINE.COLUMN-LINE.COLUMN|...", with those in its own files and
 * plygate's too. A netlist may bring the places of the sources that it was made from. */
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
        else if (place_length(*place) && !through_yosys_is_own_file(*place))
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

Design *design_read(const Runner *runner, char *const *paths, const Options *options,
                    GError **error) {
    g_autoptr(Design) design = g_new(Design, 1);
    *design = (Design){.model = (Model)option_number(options, &opt_model),
                       .undriven = g_ptr_array_new_with_free_func(g_free),
                       .black_boxes = g_ptr_array_new_with_free_func(g_free),
                       .and_gates = -1};
    return netlist_files_read(design, runner, paths, options, error) &&
                   (design->graph || through_yosys_read(design, runner, paths, options, error)) &&
                   cut_list_check_boxes(design, options, error)
               ? g_steal_pointer(&design)
               : NULL;
}

void design_free(Design *design) {
    g_clear_pointer(&design->graph, graph_free);
    g_clear_pointer(&design->sources, sources_free);
    g_ptr_array_unref(design->undriven);
    g_ptr_array_unref(design->black_boxes);
    g_free(design->module);
    g_free(design);
}
