/* The histogram and the worst paths, as a page and for Graphviz. */
#include "base/text.h"
#include "depth/histogram.h"
#include "depth/report.h"
#include "emit/page.h"

enum { PATHS_DRAWN = 5, MOST_PATHS_DRAWN = 100, MOST_STEPS_DRAWN = 60, MOST_FAILURES_DRAWN = 100 };

static char *shown_wire(const Node *node) {
    g_autofree char *wire = step_wire(node);
    return text_printable(wire);
}

static void put_histogram(GString *page, const Histogram *histogram) {
    page_put(page, "<h2>Endpoints at each depth</h2>\n<table>\n<tr><th>depth</th><th>all</th>");
    for (int c = 0; c < histogram->clocks; c++)
        page_put(page, "<th>%s</th>", histogram->clock[c]);
    for (int r = 0; r < histogram->rows; r++) {
        const HistogramRow *row = &histogram->row[r];
        page_put(page, "</tr>\n<tr><th>%s</th><td>%u</td>", row->depths, row->total);
        for (int c = 0; c < histogram->clocks; c++)
            page_put(page, "<td>%u</td>", row->by_clock[c]);
        page_put(page, "<td><div class=\"bar\" style=\"width: %dpx\"></div></td>",
                 histogram_bar(histogram, r, 400));
    }
    page_put(page, "</tr>\n</table>\n");
}

static void put_path(GString *page, const Paths *paths, const Endpoint *endpoint) {
    g_autoptr(GArray) path = paths_trace(paths, endpoint);
    page_put(page,
             "<h3>Depth %d, to <code>%s</code></h3>\n<table>\n"
             "<tr><th>level</th><th>gate</th><th>wire</th><th>source</th></tr>\n",
             endpoint->depth, endpoint->name);
    for (guint i = 0; i < path->len; i++) {
        guint left_out = report_steps_left_out(path, i, MOST_STEPS_DRAWN);
        if (left_out)
            page_put(page, "<tr><td colspan=\"4\">%u more</td></tr>\n", left_out);
        i += left_out;
        guint index = g_array_index(path, guint, i);
        const Node *node = graph_node(paths->design->graph, index);
        g_autofree char *wire = shown_wire(node), *source = design_place(paths->design, node);
        page_put(page, "<tr><td>%d</td><td>%s</td><td><code>%s</code></td><td>%s</td></tr>\n",
                 paths->level[index], step_gate(node), wire, source ? source : "");
    }
    page_put(page, "</table>\n");
}

static GString *html_of(const Paths *paths, const Histogram *histogram, const char *title,
                        guint count, const json_t *failures) {
    g_autofree char *module = text_printable(paths->design->module);
    GString *page = page_open(module, title);
    for (size_t i = 0; i < MIN(json_array_size(failures), MOST_FAILURES_DRAWN); i++) {
        const json_t *failure = json_array_get(failures, i);
        page_put(page, "<p class=\"failed\"><code>%s</code> has depth %lld; %s allows %lld.</p>\n",
                 json_text_at(failure, "end"), json_integer_at(failure, "depth"),
                 json_text_at(failure, "by"), json_integer_at(failure, "limit"));
    }
    put_histogram(page, histogram);
    page_put(page, "<h2>The deepest paths</h2>\n");
    for (guint rank = 0; rank < count; rank++)
        put_path(page, paths, paths_endpoint(paths, rank));
    return page_close(page);
}

/* Labels are in Graphviz's HTML form, where only markup and the backslash need escaping. */
static void put_label(GString *dot, const char *first, const char *second) {
    g_autoptr(GString) label = g_string_new(NULL);
    page_put(label, "%s<br/>%s", first, second);
    g_string_replace(label, "\\", "\\\\", 0);
    g_string_append_printf(dot, " [label=<%s>]\n", label->str);
}

static void draw_histogram(GString *dot, const Histogram *histogram) {
    g_string_append(dot, "  histogram [shape=plain, label=<<table border=\"0\">\n"
                         "    <tr><td>depth</td><td>endpoints</td></tr>\n");
    for (int r = 0; r < histogram->rows; r++) {
        g_string_append_printf(dot, "    <tr><td>%s</td><td>%u</td><td align=\"left\">",
                               histogram->row[r].depths, histogram->row[r].total);
        for (int block = histogram_bar(histogram, r, 20); block > 0; block--)
            g_string_append(dot, "&#9608;");
        g_string_append(dot, "</td></tr>\n");
    }
    g_string_append(dot, "  </table>>]\n");
}

/* Paths share the nodes that they have in common. The first is red. */
static void draw_path(GString *dot, const Paths *paths, guint rank) {
    const Endpoint *endpoint = paths_endpoint(paths, rank);
    const char *colour = rank ? "" : "color=red, penwidth=2";
    g_autoptr(GArray) path = paths_trace(paths, endpoint);
    guint index = 0;
    for (guint i = 0; i < path->len; i++) {
        guint left_out = report_steps_left_out(path, i, MOST_STEPS_DRAWN), before = index;
        i += left_out;
        index = g_array_index(path, guint, i);
        const Node *node = graph_node(paths->design->graph, index);
        g_autofree char *wire = shown_wire(node), *source = design_place(paths->design, node);
        g_autofree char *level =
            g_strdup_printf("level %d  %s", paths->level[index], source ? source : "");
        g_string_append_printf(dot, "  n%u", index);
        put_label(dot, wire, level);
        if (i > 0)
            g_string_append_printf(dot, "  n%u -> n%u [%s]", before, index, colour);
        if (left_out)
            g_string_append_printf(dot, " [style=dashed, label=\" %u more\"]", left_out);
        g_string_append(dot, i > 0 ? "\n" : "");
    }
    g_autofree char *name = text_printable(endpoint->name);
    g_autofree char *depth = g_strdup_printf("depth %d", endpoint->depth);
    g_string_append_printf(dot, "  n%u -> end%u [%s]\n  end%u [style=filled]", index, rank, colour,
                           rank);
    put_label(dot, name, depth);
}

static GString *dot_of(const Paths *paths, const Histogram *histogram, const char *title,
                       guint count) {
    GString *dot = g_string_new(NULL);
    g_string_append_printf(dot,
                           "// Generated by: plygate depth\nstrict digraph depth {\n"
                           "  label=\"%s\"\n  node [shape=box]\n",
                           title);
    draw_histogram(dot, histogram);
    for (guint rank = 0; rank < count; rank++)
        draw_path(dot, paths, rank);
    return g_string_append(dot, "}\n");
}

GArray *report_drawings(const Paths *paths, const json_t *failures) {
    enum { LONGEST_STEM = 100 };
    GArray *files = folder_files_new();
    g_auto(Histogram) histogram = histogram_of(paths);
    g_autofree char *stem = g_strcanon(g_strndup(paths->design->module, LONGEST_STEM),
                                       G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS, '_');
    g_autofree char *title = g_strdup_printf(
        "%s depth %d", depth_model_names[paths->design->plan->model], paths_depth(paths));
    guint count = MIN(report_path_count(paths, PATHS_DRAWN), MOST_PATHS_DRAWN);
    if (paths->design->plan->drawings >> DRAWING_HTML & 1)
        folder_files_add(files, g_strconcat(stem, "_depth.html", NULL),
                         html_of(paths, &histogram, title, count, failures));
    if (paths->design->plan->drawings >> DRAWING_DOT & 1)
        folder_files_add(files, g_strconcat(stem, "_depth.dot", NULL),
                         dot_of(paths, &histogram, title, count));
    return files;
}
