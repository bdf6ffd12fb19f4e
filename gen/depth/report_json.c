/* A path may be as long as the design. So the lists are written as text, a line for each item: as a
 * tree they would take ten times the memory. */
#include "depth/baseline.h"
#include "depth/report.h"

static void append_string(GString *text, const char *string) {
    const char *at = string;
    while (at && *at >= ' ' && *at != '"' && *at != '\\')
        at++;
    g_autofree char *quoted = at && *at ? json_quote(string) : NULL;
    if (quoted || !string)
        g_string_append(text, quoted ? quoted : "null");
    else
        g_string_append_c(g_string_append(g_string_append_c(text, '"'), string), '"');
}

static void append_number(GString *text, guint number) {
    char digits[16], *end = digits + sizeof digits, *first = end;
    do /* printf would take most of the time on a long path */
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    g_string_append_len(text, first, end - first);
}

static void start_item(GString *text, guint index) {
    g_string_append(text, index ? ",\n    " : "\n    ");
}

/* These two write what step_wire and design_place give, with no copy where none is needed. */
static void append_wire(GString *text, const Node *node) {
    bool plain = node->name[0] != GRAPH_UNNAMED && g_str_is_ascii(node->name);
    g_autofree char *wire = plain ? NULL : step_wire(node);
    append_string(text, plain ? node->name : wire);
}

static void append_place(GString *text, const Design *design, const Node *node) {
    g_autofree char *place = node->line ? NULL : design_place(design, node);
    append_string(text, node->line ? node->source : place);
    if (node->line) {
        text->str[text->len - 1] = ':'; /* in place of the closing quote */
        append_number(text, node->line);
        g_string_append_c(text, '"');
    }
}

static void append_steps(GString *text, const Paths *paths, const GArray *path) {
    g_string_append(text, "\"steps\": [");
    for (guint i = 0; i < path->len; i++) {
        guint index = g_array_index(path, guint, i);
        const Node *node = graph_node(paths->design->graph, index);
        start_item(text, i);
        append_wire(g_string_append(text, "{\"wire\": "), node);
        append_string(g_string_append(text, ", \"gate\": "), step_gate(node));
        append_number(g_string_append(text, ", \"level\": "), paths->level[index]);
        append_place(g_string_append(text, ", \"source\": "), paths->design, node);
        g_string_append_c(text, '}');
    }
    g_string_append_c(text, ']');
}

static void append_critical_path(GString *text, const Paths *paths) {
    g_autoptr(GArray) path = paths->endpoints->len ? paths_trace(paths, paths_endpoint(paths, 0))
                                                   : g_array_new(FALSE, FALSE, sizeof(guint));
    g_string_append(text, ",\n  \"critical_path\": [");
    for (guint i = 0; i < path->len; i++) {
        start_item(text, i);
        append_wire(text, graph_node(paths->design->graph, g_array_index(path, guint, i)));
    }
    append_steps(g_string_append(text, "],\n  "), paths, path);
}

static void append_paths(GString *text, const Paths *paths, guint count) {
    g_string_append(text, ",\n  \"paths\": [");
    for (guint i = 0; i < count; i++) {
        const Endpoint *endpoint = paths_endpoint(paths, i);
        g_autoptr(GArray) path = paths_trace(paths, endpoint);
        append_string(g_string_append(text, i ? ",\n   {\"end\": " : "\n   {\"end\": "),
                      endpoint->name);
        g_string_append_printf(text, ", \"depth\": %d, ", endpoint->depth);
        if (paths->carries)
            g_string_append_printf(text, "\"carries\": %d, ", endpoint->carries);
        append_steps(text, paths, path);
        g_string_append_c(text, '}');
    }
    g_string_append_c(text, ']');
}

static void append_endpoints(GString *text, const Paths *paths) {
    g_autoptr(GArray) histogram = paths_histogram(paths);
    g_string_append(text, ",\n  \"histogram\": [");
    for (guint depth = 0; depth < histogram->len; depth++)
        append_number(g_string_append(text, depth ? ", " : ""),
                      g_array_index(histogram, guint, depth));
    g_string_append(text, "],\n  \"endpoints\": {");
    for (guint i = 0; i < paths->endpoints->len; i++) {
        start_item(text, i);
        append_string(text, paths_endpoint(paths, i)->name);
        append_number(g_string_append(text, ": "), paths_endpoint(paths, i)->depth);
    }
    g_string_append_c(text, '}');
}

static void append_aliases(GString *text, const Paths *paths) {
    g_string_append(text, ",\n  \"aliases\": {");
    for (guint i = 0, listed = 0; i < paths->endpoints->len; i++) {
        const Endpoint *endpoint = paths_endpoint(paths, i);
        guint count = 0;
        for (const char *const *alias = endpoint->aliases; *alias; alias++) {
            if (g_str_equal(*alias, endpoint->name))
                continue;
            if (count == 0) {
                start_item(text, listed++);
                append_string(text, endpoint->name);
            }
            append_string(g_string_append(text, count++ ? ", " : ": ["), *alias);
        }
        g_string_append(text, count ? "]" : "");
    }
    g_string_append_c(text, '}');
}

/* For each clock, its deepest endpoint's depth and how many endpoints it has. */
static json_t *clocks_of(const Paths *paths) {
    json_t *clocks = json_object();
    for (guint i = 0; i < paths->endpoints->len; i++) {
        const Endpoint *endpoint = paths_endpoint(paths, i);
        if (!endpoint->clock)
            continue;
        g_autofree char *name = g_utf8_make_valid(endpoint->clock, -1);
        if (!json_object_get(clocks, name))
            json_put(clocks, name,
                     json_pack("{s:i, s:i}", "depth", endpoint->depth, "endpoints", 0));
        json_t *count = json_object_get(json_object_get(clocks, name), "endpoints");
        json_integer_set(count, json_integer_value(count) + 1);
    }
    return clocks;
}

static json_t *list_of(char *const *texts, guint count) {
    json_t *list = json_array();
    for (guint i = 0; i < count; i++)
        json_push(list, json_take_string(g_utf8_make_valid(texts[i], -1)));
    return list;
}

static void put_patterns(json_t *json, const char *key, char *const *patterns) {
    if (*patterns)
        json_put(json, key, list_of(patterns, g_strv_length((char **)patterns)));
}

void report_json(const Paths *paths, Result *result) {
    const Design *design = paths->design;
    json_t *json = result->json;
    json_put(json, "ok", json_true());
    json_put(json, "format", json_integer(BASELINE_FORMAT));
    json_put(json, "module", json_take_string(g_utf8_make_valid(design->module, -1)));
    json_put(json, "depth", json_integer(paths_depth(paths)));
    json_put(json, "model", json_string(depth_model_names[design->plan->model]));
    json_put(json, "gates", json_integer((json_int_t)design->graph->gates));
    json_put(json, "flip_flops", json_integer((json_int_t)design->graph->flip_flops));
    if (design->and_gates >= 0)
        json_put(json, "and_gates", json_integer(design->and_gates));
    if (paths->carries)
        json_put(json, "carries",
                 json_integer(paths->endpoints->len ? paths_endpoint(paths, 0)->carries : 0));
    put_patterns(json, "from", design->plan->from);
    put_patterns(json, "to", design->plan->to);
    json_put(json, "undriven", list_of((char **)design->undriven->pdata, design->undriven->len));
    json_put(json, "black_boxes",
             list_of((char **)design->black_boxes->pdata, design->black_boxes->len));
    json_put(json, "clocks", clocks_of(paths));
    if (paths->endpoints->len > 0)
        json_put(json, "critical_end", json_string(paths_endpoint(paths, 0)->name));
    result->more_json = g_string_new(NULL);
    append_critical_path(result->more_json, paths);
    if (design->plan->paths)
        append_paths(result->more_json, paths, report_path_count(paths, 1));
    append_endpoints(result->more_json, paths);
    append_aliases(result->more_json, paths);
}
