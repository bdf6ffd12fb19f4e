#include "base/error.h"
#include "depth/lowered_reader.h"
#include "depth/readers.h"

static void reader_clear(Reader *reader) {
    g_clear_pointer(&reader->file, blif_close);
    g_clear_pointer(&reader->cell, cell_free);
    liberty_free(reader->liberty);
    g_ptr_array_unref(reader->unmodelled);
    g_array_unref(reader->shared);
    memories_free(reader->memories);
    g_array_unref(reader->clocks);
    g_ptr_array_unref(reader->blocks);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, reader_clear)

static bool finish_cell(Reader *reader, GError **error) {
    bool read = !reader->cell || reader_read_cell(reader, error);
    g_clear_pointer(&reader->cell, cell_free);
    return read;
}

/* Vendors' netlists have a buffer at each port. A clock is named after the signal before its
 * buffers, and an unnamed register after the port that it drives. */
static void name_ends(const Reader *reader) {
    enum { MOST_BUFFERS = 16 }; /* and so a loop of them ends */
    const TimingGraph *graph = reader->graph;
    g_autofree guint *shown_as = g_new0(guint, graph->nodes->len + 1); /* a node plus one */
    for (guint i = 0; i < graph->ends->len; i++) {
        const End *end = graph_end(graph, i);
        const Node *port = graph_node(graph, end->named);
        if (port->type == &graph_alias && port->count == 1 && end->node == end->named &&
            !shown_as[graph_input(graph, port, 0)])
            shown_as[graph_input(graph, port, 0)] = end->named + 1;
    }
    for (guint i = 0; i < graph->ends->len; i++) {
        End *end = graph_end(graph, i);
        Node *named = graph_node(graph, end->named);
        if (named->name[0] == GRAPH_UNNAMED && shown_as[end->named])
            named->name = graph_node(graph, shown_as[end->named] - 1)->name;
        guint clock = g_array_index(reader->clocks, guint, i);
        for (int step = 0; clock != NO_NODE && step < MOST_BUFFERS; step++) {
            const Node *node = graph_node(graph, clock);
            if (node->type && node->count == 0)
                end->clock = NULL; /* it is tied off */
            else if (node->name[0] != GRAPH_UNNAMED || !end->clock)
                end->clock = node->name[0] == GRAPH_UNNAMED ? "(unnamed clock)" : node->name;
            bool buffer = node->type == &graph_alias || node->type == &standard_buffer;
            clock = buffer && node->count == 1 ? graph_input(graph, node, 0) : NO_NODE;
        }
    }
}

static void describe_cell(const Reader *reader, const char *keyword, const char *text) {
    if (g_str_equal(keyword, ".attr") && g_str_has_prefix(text, "src "))
        reader->cell->source =
            g_string_chunk_insert_const(reader->graph->strings, text + strlen("src "));
    else if (g_str_equal(keyword, ".param"))
        cell_add_parameter(reader->cell, text);
    else if (g_str_equal(keyword, ".cname") && !reader->cell->name)
        reader->cell->name = g_strdup(text);
}

static bool read_statement(Reader *reader, const BlifStatement *statement, GError **error) {
    TimingGraph *graph = reader->graph;
    const BlifSignal *signals = statement->signals;
    if (statement->kind == BLIF_OTHER) {
        if (reader->cell)
            describe_cell(reader, statement->keyword, statement->text);
        return true;
    }
    if (!finish_cell(reader, error))
        return false;
    switch (statement->kind) {
    case BLIF_CELL:
        reader->cell = cell_new(statement->text, statement->pins, signals, statement->count);
        return true;
    case BLIF_CONNECTION:
        g_array_append_val(graph->inputs, signals[0]);
        return reader_drive(reader, signals[1], &graph_alias, graph->inputs->len - 1, error);
    case BLIF_INPUTS:
    case BLIF_COVER: /* with -icells, only a constant is written so */
        for (guint i = 0; i < statement->count; i++)
            graph_node(graph, signals[i])->origin = ORIGIN_SOURCE;
        return true;
    case BLIF_OUTPUTS:
        for (guint i = 0; i < statement->count; i++) {
            Node *node = graph_node(graph, signals[i]);
            node->origin = node->origin ? ORIGIN_PAD : ORIGIN_NONE;
            reader_add_end(reader, signals[i], signals[i], NO_NODE);
        }
        return true;
    default:
        return true;
    }
}

Netlist *lowered_read(Design *design, const char *path, char *const *declared, GError **error) {
    g_autoptr(GError) cause = NULL;
    g_autoptr(Netlist) netlist = netlist_new();
    g_autofree char *folder = g_path_get_dirname(path);
    g_auto(Reader) reader = {
        .design = design,
        .netlist = netlist,
        .graph = netlist->graph,
        .file = blif_open(path, "Yosys's netlist", netlist->graph->strings, &cause),
        .declared_boxes = (const char *const *)declared,
        .named_boxes = (const char *const *)design->plan->source.black_boxes,
        .liberty = liberty_open(folder),
        .unmodelled = g_ptr_array_new_with_free_func((GDestroyNotify)cell_free),
        .shared = g_array_new(FALSE, FALSE, sizeof(SharedDriver)),
        .memories = memories_new(netlist, design->plan->model),
        .clocks = g_array_new(FALSE, FALSE, sizeof(guint)),
        .blocks = g_ptr_array_new_with_free_func((GDestroyNotify)cell_free)};
    /* The top module comes first, and only the models of cells follow it. */
    for (const BlifStatement *statement = NULL;
         reader.file && (statement = blif_next(reader.file, &cause));) {
        reader_add_new_signals(&reader);
        if (!read_statement(&reader, statement, error))
            return NULL;
    }
    /* Yosys wrote this file, so an error in it is not bad input. */
    if (cause)
        fail_undecided(error, "%s", cause->message);
    if (cause || !finish_cell(&reader, error) || !reader_join_shared(&reader, error))
        return NULL;
    reader_read_blocks(&reader);
    if (!reader_read_unmodelled(&reader, error))
        return NULL;
    /* This comes last, as it adds nodes that the file has no signals for. */
    memories_connect(reader.memories, reader.clocks);
    name_ends(&reader);
    return g_steal_pointer(&netlist);
}
