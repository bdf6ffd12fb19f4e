#include "base/text.h"
#include "depth/histogram.h"
#include "depth/report.h"

enum { MOST_STEPS_SHOWN = 80, MOST_NAMES_SHOWN = 12, LONGEST_BAR = 40 };

static void say_names(const GPtrArray *names, const char *heading, Result *result) {
    for (guint i = 0; i < MIN(names->len, MOST_NAMES_SHOWN); i++) {
        g_autofree char *name = text_printable(names->pdata[i]);
        result_say(result, "%s`%s`", i ? ", " : heading, name);
    }
    if (names->len > 0)
        result_say(result, "%s.\n", names->len > MOST_NAMES_SHOWN ? " and more" : "");
}

static void say_step(const Paths *paths, guint index, Result *result) {
    const Node *node = graph_node(paths->design->graph, index);
    g_autofree char *source = design_place(paths->design, node), *wire = step_wire(node);
    g_autofree char *shown = text_printable(wire);
    result_say(result, "%7d  %-5s %-*s%s%s\n", paths->level[index], step_gate(node),
               source ? 32 : 0, shown, source ? " " : "", source ? source : "");
}

/* How many steps from `first` on are carry cells. */
static guint chain_length(const TimingGraph *graph, const GArray *path, guint first) {
    guint end = first;
    for (const GateType *type = NULL;
         end < path->len && (type = graph_node(graph, g_array_index(path, guint, end))->type) &&
         type->carry;)
        end++;
    return end - first;
}

/* A carry chain takes three rows, however long it is. */
static void say_path(const Paths *paths, guint rank, Result *result) {
    const Endpoint *endpoint = paths_endpoint(paths, rank);
    const TimingGraph *graph = paths->design->graph;
    g_autoptr(GArray) path = paths_trace(paths, endpoint);
    g_autofree char *name = text_printable(endpoint->name);
    bool stored = endpoint->named != endpoint->node &&
                  graph_node(graph, endpoint->named)->origin == ORIGIN_SOURCE;
    if (rank == 0)
        result_say(result, "critical path");
    else
        result_say(result, "path %u, of depth %d", rank + 1, endpoint->depth);
    result_say(result, ", to %s`%s`:\n%7s  %-5s %-32s %s\n", stored ? "the register " : "", name,
               "level", "gate", "wire", "source");
    guint most = endpoint->carries ? G_MAXUINT : MOST_STEPS_SHOWN;
    for (guint i = 0; i < path->len; i++) {
        guint left_out = report_steps_left_out(path, i, most);
        if (left_out)
            result_say(result, "%7s  %u more, which --json lists\n", "...", left_out);
        i += left_out;
        say_step(paths, g_array_index(path, guint, i), result);
        guint chain = chain_length(graph, path, i);
        if (chain > 3) {
            result_say(result, "%7s  %u more carry cells\n", "...", chain - 2);
            i += chain - 2;
        }
    }
}

static void say_histogram(const Paths *paths, Result *result) {
    g_auto(Histogram) histogram = histogram_of(paths);
    result_say(result, "%7s  %9s", "depth", "endpoints");
    for (int c = 0; c < histogram.clocks; c++)
        result_say(result, "  %7s", histogram.clock[c]);
    for (int r = 0; r < histogram.rows; r++) {
        const HistogramRow *row = &histogram.row[r];
        g_autofree char *bar = g_strnfill(histogram_bar(&histogram, r, LONGEST_BAR), '#');
        result_say(result, "\n%7s  %9u", row->depths, row->total);
        for (int c = 0; c < histogram.clocks; c++)
            result_say(result, "  %*u", (int)MAX(7, strlen(histogram.clock[c])), row->by_clock[c]);
        result_say(result, "  %s", bar);
    }
    result_say(result, "\n");
}

void report_text(const Paths *paths, Result *result) {
    static const char *const units[] = {[MODEL_AIG] = "gates",
                                        [MODEL_AC0] = "gates",
                                        [MODEL_LUT4] = "LUTs",
                                        [MODEL_LUT6] = "LUTs",
                                        [MODEL_CELLS] = "cells"};
    const Design *design = paths->design;
    g_autofree char *module = text_printable(design->module);
    say_names(design->undriven, "As --cut allows, paths start or stop at ", result);
    say_names(design->black_boxes, "Paths are cut at ", result);
    result_say(result, "%s: %zu %s, %zu flip-flops, %s depth %d", module, design->graph->gates,
               units[design->plan->model], design->graph->flip_flops,
               depth_model_names[design->plan->model], paths_depth(paths));
    if (paths->endpoints->len > 0 && paths_endpoint(paths, 0)->carries > 0)
        result_say(result, ", and %d carry cells on that path", paths_endpoint(paths, 0)->carries);
    result_say(result, "\n");
    for (guint rank = 0; rank < report_path_count(paths, 1); rank++)
        say_path(paths, rank, result);
    if (paths->endpoints->len > 0)
        say_histogram(paths, result);
}
