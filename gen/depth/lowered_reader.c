#include "depth/lowered_reader.h"

#include "base/error.h"

void reader_add_new_signals(const Reader *reader) {
    for (guint i = reader->graph->nodes->len; i < blif_signal_count(reader->file); i++)
        netlist_add(reader->netlist, blif_signal_name(reader->file, i));
}

guint reader_add_node(const Reader *reader) {
    /* No name in BLIF has a space, so this one is new. */
    g_autofree char *key = g_strdup_printf("%c %u", GRAPH_UNNAMED, reader->graph->nodes->len);
    guint node = blif_signal(reader->file, key);
    reader_add_new_signals(reader);
    return node;
}

static bool check_undriven(const Node *node, GError **error) {
    return (!node->type && node->origin != ORIGIN_SOURCE) ||
           fail_input(error, "the wire `%s` has several drivers, or is wired to one that has",
                      node->name);
}

bool reader_drive(const Reader *reader, guint output, const GateType *type, guint first,
                  GError **error) {
    Node *node = graph_node(reader->graph, output);
    if (!check_undriven(node, error))
        return false;
    node->first = first;
    node->count = reader->graph->inputs->len - first;
    node->type = node->count <= 1 && g_str_has_prefix(type->cell, "$reduce") ? &graph_alias : type;
    node->source = reader->cell ? reader->cell->source : NULL;
    if (type == &graph_alias)
        *netlist_cover_of(reader->netlist, output) = cover_passing(false);
    return true;
}

bool reader_start_paths(const Reader *reader, guint output, Origin origin, GError **error) {
    Node *node = graph_node(reader->graph, output);
    if (!check_undriven(node, error))
        return false;
    node->origin = origin;
    node->source = reader->cell->source;
    return true;
}

void reader_add_end(const Reader *reader, guint node, guint named, guint clock) {
    g_array_append_vals(reader->graph->ends, &(End){.node = node, .named = named}, 1);
    g_array_append_val(reader->clocks, clock);
}

void reader_end_at_pin(const Reader *reader, const Cell *cell, guint pin, guint clock) {
    TimingGraph *graph = reader->graph;
    const char *owner = cell->name && cell->name[0] != '$' ? cell->name : cell->type;
    g_autofree char *name = g_strconcat(owner, ".", cell_pin(cell, pin), NULL);
    guint node = reader_add_node(reader);
    *graph_node(graph, node) = (Node){.name = g_string_chunk_insert(graph->strings, name),
                                      .source = cell->source,
                                      .type = &graph_alias,
                                      .first = graph->inputs->len,
                                      .count = 1};
    *netlist_cover_of(reader->netlist, node) = cover_passing(false);
    g_array_append_vals(graph->inputs, &(guint){cell_node(cell, pin)}, 1);
    reader_add_end(reader, node, node, clock);
}

void reader_list_black_box(const Reader *reader, const Cell *cell) {
    GPtrArray *listed = reader->design->black_boxes;
    g_autofree char *name = g_utf8_make_valid(cell->type, -1);
    if (!g_ptr_array_find_with_equal_func(listed, name, g_str_equal, NULL))
        g_ptr_array_add(listed, g_steal_pointer(&name));
}

bool reader_refuse(const Reader *reader, const Cell *cell, GError **error, const char *format,
                   ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *place = design_place(reader->design, &(Node){.source = cell->source});
    bool named = cell->name && cell->name[0] != '$';
    return fail_input(error, "%s%sthe cell `%s%s%s` %s", place ? place : "", place ? ": " : "",
                      cell->type, named ? " " : "", named ? cell->name : "", text);
}

void reader_share(const Reader *reader, guint wire, guint value) {
    g_array_append_vals(reader->shared, &(SharedDriver){wire, value}, 1);
}

static int by_wire(const void *first, const void *second) {
    const SharedDriver *a = first, *b = second;
    return (a->wire > b->wire) - (a->wire < b->wire);
}

/* Paths end at an `inout` port, since what comes back may be from outside. Any other wire passes
 * them on, but only the model `cells` can join several with no gate. */
static bool join_wire(const Reader *reader, guint wire, guint first, GError **error) {
    GArray *inputs = reader->graph->inputs;
    Node *node = graph_node(reader->graph, wire);
    guint count = inputs->len - first;
    if (count == 1 || (count > 1 && reader->design->plan->model == MODEL_CELLS))
        if (node->origin != ORIGIN_PAD)
            return reader_drive(reader, wire, &graph_alias, first, error);
    for (guint i = first; i < inputs->len; i++)
        reader_add_end(reader, g_array_index(inputs, guint, i), wire, NO_NODE);
    if (!node->type && !node->origin)
        node->origin = ORIGIN_PAD;
    return true;
}

bool reader_join_shared(const Reader *reader, GError **error) {
    GArray *shared = reader->shared, *inputs = reader->graph->inputs;
    g_array_sort(shared, by_wire);
    for (guint i = 0; i < shared->len;) {
        guint wire = g_array_index(shared, SharedDriver, i).wire, first = inputs->len;
        for (; i < shared->len && g_array_index(shared, SharedDriver, i).wire == wire; i++)
            if (g_array_index(shared, SharedDriver, i).value != NO_NODE)
                g_array_append_val(inputs, g_array_index(shared, SharedDriver, i).value);
        if (!join_wire(reader, wire, first, error))
            return false;
    }
    return true;
}
