#include "depth/lowered.h"

#include "base/error.h"
#include "depth/memories.h"
#include "depth/vendor_cells.h"
#include "depth/yosys_cells.h"
#include "net/blif_read.h"

#define NO_NODE G_MAXUINT

/* A node has the number of its signal in the file. */
typedef struct {
    Design *design;
    Netlist *netlist;
    TimingGraph *graph; /* the netlist's */
    BlifReader *file;
    BlackBoxes boxes;
    GArray *clocks;    /* of guint, by end: the node of its clock, or NO_NODE */
    GPtrArray *blocks; /* of Cell: those that cut every path, which are read last */
    Memories *memories;
    Cell *cell; /* whose name, attributes and parameters may yet follow */
} Reader;

static void reader_clear(Reader *reader) {
    g_clear_pointer(&reader->file, blif_close);
    g_clear_pointer(&reader->cell, cell_free);
    memories_free(reader->memories);
    g_array_unref(reader->clocks);
    g_ptr_array_unref(reader->blocks);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, reader_clear)

static void add_new_signals(const Reader *reader) {
    for (guint i = reader->graph->nodes->len; i < blif_signal_count(reader->file); i++)
        netlist_add(reader->netlist, blif_signal_name(reader->file, i));
}

static bool check_undriven(const Node *node, GError **error) {
    return (!node->type && node->origin != ORIGIN_SOURCE) ||
           fail_input(error, "the wire `%s` has several drivers, or is wired to one that has",
                      node->name);
}

/* The inputs are the last of the graph's, from `first` on. */
static bool drive(const Reader *reader, guint output, const GateType *type, guint first,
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

static bool start_paths(const Reader *reader, guint output, Origin origin, GError **error) {
    Node *node = graph_node(reader->graph, output);
    if (!check_undriven(node, error))
        return false;
    node->origin = origin;
    node->source = reader->cell->source;
    return true;
}

static void add_end(const Reader *reader, guint node, guint named, guint clock) {
    g_array_append_vals(reader->graph->ends, &(End){.node = node, .named = named}, 1);
    g_array_append_val(reader->clocks, clock);
}

static bool is_output(const VendorCell *vendor, const char *pin) {
    return vendor ? vendor_is_output(vendor, pin) : pin[0] == 'Y' || pin[0] == 'Q';
}

static bool is_clock(const VendorCell *vendor, const char *pin) {
    return vendor ? vendor_is_clock(vendor, pin) : g_str_equal(pin, "CLK") || g_str_equal(pin, "C");
}

/* NO_NODE unless the cell has exactly one. */
static guint find_clock(const Reader *reader, const Cell *cell, const VendorCell *vendor) {
    guint clock = NO_NODE;
    for (guint i = 0; i < cell->pins->len; i++) {
        guint node = cell_node(cell, i);
        if (!is_clock(vendor, cell_pin(cell, i)) || node_is_constant(reader->graph, node) ||
            node == clock)
            continue;
        if (clock != NO_NODE)
            return NO_NODE;
        clock = node;
    }
    return clock;
}

/* The truth table over those inputs that are not constant. */
static guint64 live_table(const Reader *reader, const VendorCell *vendor) {
    const Cell *cell = reader->cell;
    guint places[MOST_TABLE_INPUTS], live = 0, fixed = 0;
    for (guint i = 0; i < cell->pins->len; i++) {
        if (is_output(vendor, cell_pin(cell, i)))
            continue;
        guint place = cell_input_place(cell, cell_pin(cell, i));
        if (place >= MOST_TABLE_INPUTS || live == MOST_TABLE_INPUTS)
            return 0;
        if (!node_is_constant(reader->graph, cell_node(cell, i)))
            places[live++] = place;
        else if (g_str_equal(graph_node(reader->graph, cell_node(cell, i))->name, "$true"))
            fixed |= 1U << place;
    }
    guint64 whole = cell_table(cell), table = 0;
    for (guint row = 0; row < 1U << live; row++) {
        guint whole_row = fixed;
        for (guint i = 0; i < live; i++)
            whole_row |= (row >> i & 1) << places[i];
        table |= (whole >> whole_row & 1) << row;
    }
    return table;
}

/* A constant input is on no path, and is left out. */
static bool read_gate(const Reader *reader, const VendorCell *vendor, const GateType *type,
                      GError **error) {
    const Cell *cell = reader->cell;
    GArray *inputs = reader->graph->inputs;
    guint first = inputs->len, output = NO_NODE;
    for (guint i = 0; i < cell->pins->len; i++) {
        guint node = cell_node(cell, i);
        if (is_output(vendor, cell_pin(cell, i)))
            output = output == NO_NODE ? node : output;
        else if (!node_is_constant(reader->graph, node))
            g_array_append_val(inputs, node);
    }
    if (output == NO_NODE)
        return true;
    if (!drive(reader, output, type, first, error))
        return false;
    if (reader->design->model != MODEL_AC0 && reader->design->model != MODEL_CELLS)
        *netlist_cover_of(reader->netlist, output) =
            table_cover(live_table(reader, vendor), MIN(inputs->len - first, MOST_TABLE_INPUTS),
                        reader->graph->strings);
    reader->graph->gates += graph_node(reader->graph, output)->type != &graph_alias;
    return true;
}

/* A register may be a vector. A pin with an index then feeds that bit, and any other feeds all. */
static bool read_register(const Reader *reader, const VendorCell *vendor, Origin origin,
                          GError **error) {
    const Cell *cell = reader->cell;
    guint clock = find_clock(reader, cell, vendor);
    g_autoptr(GArray) bits = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < cell->pins->len; i++)
        if (is_output(vendor, cell_pin(cell, i))) {
            if (!start_paths(reader, cell_node(cell, i), origin, error))
                return false;
            g_array_append_vals(bits, &(guint){cell_node(cell, i)}, 1);
        }
    reader->graph->flip_flops += origin == ORIGIN_SOURCE ? bits->len : 0;
    for (guint i = 0; i < cell->pins->len; i++) {
        const char *pin = cell_pin(cell, i);
        if (is_output(vendor, pin) || is_clock(vendor, pin) ||
            (pin[0] != 'D' && node_is_constant(reader->graph, cell_node(cell, i))))
            continue;
        guint end = strchr(pin, '[') ? MIN(pin_bit(pin) + 1, bits->len) : bits->len;
        for (guint bit = pin_bit(pin); bit < end; bit++)
            add_end(reader, cell_node(cell, i), g_array_index(bits, guint, bit), clock);
    }
    return true;
}

/* The endpoint is "INSTANCE.PIN", or "TYPE.PIN" where the instance has no name. */
static void end_at_pin(const Reader *reader, const Cell *cell, guint pin, guint clock) {
    TimingGraph *graph = reader->graph;
    const char *owner = cell->name && cell->name[0] != '$' ? cell->name : cell->type;
    /* No name in BLIF has a space, so this one is new. */
    g_autofree char *key = g_strdup_printf("pin %u", graph->nodes->len);
    g_autofree char *name = g_strconcat(owner, ".", cell_pin(cell, pin), NULL);
    guint node = blif_signal(reader->file, key);
    add_new_signals(reader);
    *graph_node(graph, node) = (Node){.name = g_string_chunk_insert(graph->strings, name),
                                      .source = cell->source,
                                      .type = &graph_alias,
                                      .first = graph->inputs->len,
                                      .count = 1};
    *netlist_cover_of(reader->netlist, node) = cover_passing(false);
    g_array_append_vals(graph->inputs, &(guint){cell_node(cell, pin)}, 1);
    add_end(reader, node, node, clock);
}

static void list_black_box(const Reader *reader, const Cell *cell) {
    GPtrArray *listed = reader->design->black_boxes;
    g_autofree char *name = g_utf8_make_valid(cell->type, -1);
    if (!g_ptr_array_find_with_equal_func(listed, name, g_str_equal, NULL))
        g_ptr_array_add(listed, g_steal_pointer(&name));
}

static bool refuse_model(const Cell *cell, GError **error) {
    return fail_input(error,
                      "a path goes through the vendor's cell `%s`, which this model cannot count; "
                      "--model cells does, and --black-box %s cuts paths at it",
                      cell->type, cell->type);
}

static bool is_data_input(const Reader *reader, const VendorCell *vendor, guint index) {
    const char *pin = cell_pin(reader->cell, index);
    return !is_output(vendor, pin) && !is_clock(vendor, pin) &&
           !node_is_constant(reader->graph, cell_node(reader->cell, index));
}

/* Each output is a gate of the inputs that reach it, or else starts paths. */
static bool read_arcs(const Reader *reader, const VendorCell *vendor, GError **error) {
    const Cell *cell = reader->cell;
    const GateType *type = vendor_gate(vendor);
    GArray *inputs = reader->graph->inputs;
    bool has_state = vendor_role(vendor) == ROLE_MIXED;
    guint clock = find_clock(reader, cell, vendor), before = inputs->len;
    g_autofree guint32 *arcs = g_new0(guint32, cell->pins->len + 1);
    for (guint i = 0; i < cell->pins->len; i++) {
        const char *pin = cell_pin(cell, i);
        if (is_data_input(reader, vendor, i))
            arcs[i] = vendor_arcs_from(vendor, cell->parameters, pin);
    }
    for (guint out = 0; out < cell->pins->len; out++) {
        const char *pin = cell_pin(cell, out);
        if (!is_output(vendor, pin))
            continue;
        guint first = inputs->len;
        guint32 wanted = vendor_arcs_to(vendor, pin);
        for (guint i = 0; i < cell->pins->len; i++)
            if ((arcs[i] & wanted) && vendor_bits_reach(vendor, cell_pin(cell, i), pin))
                g_array_append_vals(inputs, &(guint){cell_node(cell, i)}, 1);
        if (inputs->len > first ? !drive(reader, cell_node(cell, out), type, first, error)
                                : !start_paths(reader, cell_node(cell, out), ORIGIN_SOURCE, error))
            return false;
    }
    bool passes = inputs->len > before;
    if (passes && type != &graph_alias && reader->design->model != MODEL_CELLS)
        return refuse_model(cell, error);
    reader->graph->gates += passes && type != &graph_alias;
    if (has_state && !passes)
        list_black_box(reader, cell);
    for (guint i = 0; has_state && i < cell->pins->len; i++)
        if (is_data_input(reader, vendor, i))
            end_at_pin(reader, cell, i, clock);
    return true;
}

static bool read_constant(const Reader *reader, bool value, GError **error) {
    for (guint i = 0; i < reader->cell->pins->len; i++) {
        guint output = cell_node(reader->cell, i);
        if (!drive(reader, output, &graph_alias, reader->graph->inputs->len, error))
            return false;
        *netlist_cover_of(reader->netlist, output) = table_cover(value, 0, reader->graph->strings);
    }
    return true;
}

static const VendorCell *find_vendor(const Reader *reader, const Cell *cell) {
    return g_strv_contains(reader->boxes.named, cell->type)
               ? NULL
               : vendor_cell(cell->type, (const char *const *)cell->pins->pdata, cell->pins->len);
}

static bool read_instance(Reader *reader, GError **error) {
    const Cell *cell = reader->cell;
    const VendorCell *vendor = find_vendor(reader, cell);
    Model model = reader->design->model;
    if (!vendor && !g_strv_contains(reader->boxes.named, cell->type) &&
        !g_strv_contains(reader->boxes.declared, cell->type))
        return fail_input(error,
                          "the module `%s` is unknown; give its source, or cut paths at it with "
                          "--black-box %s",
                          cell->type, cell->type);
    if (!vendor || vendor_role(vendor) == ROLE_BLOCK) {
        g_ptr_array_add(reader->blocks, g_steal_pointer(&reader->cell));
        return true;
    }
    bool is_lut = vendor_role(vendor) == ROLE_LUT;
    if (cell->derived && (vendor_has_modes(vendor) || (is_lut && model != MODEL_CELLS)))
        return fail_input(error, "leave out the declaration of `%s`, which hides its parameters",
                          cell->type);
    if (vendor_role(vendor) == ROLE_REGISTER)
        return read_register(reader, vendor, ORIGIN_SOURCE, error);
    if (vendor_role(vendor) == ROLE_ZERO || vendor_role(vendor) == ROLE_ONE)
        return read_constant(reader, vendor_role(vendor) == ROLE_ONE, error);
    if (!is_lut)
        return read_arcs(reader, vendor, error);
    return model == MODEL_AIG || model == MODEL_AC0
               ? refuse_model(cell, error)
               : read_gate(reader, vendor, vendor_gate(vendor), error);
}

static bool read_memory(Reader *reader, GError **error) {
    for (guint i = 0; i < reader->cell->pins->len; i++)
        if (g_str_has_prefix(cell_pin(reader->cell, i), "RD_DATA") &&
            !start_paths(reader, cell_node(reader->cell, i), ORIGIN_SOURCE, error))
            return false;
    memories_add(reader->memories, g_steal_pointer(&reader->cell));
    return true;
}

/* A tri-state driver cuts paths as a register does, since what comes back may be from outside. */
static bool read_cell(Reader *reader, GError **error) {
    const Cell *cell = reader->cell;
    bool as_given = reader->design->model == MODEL_CELLS;
    if (cell->type[0] != '$')
        return read_instance(reader, error);
    if (g_str_equal(cell->type, "$mem_v2"))
        return read_memory(reader, error);
    memories_note_cell(reader->memories, cell);
    const GateType *type = cell_gate(cell, as_given);
    if (type)
        return read_gate(reader, NULL, type, error);
    if (g_str_equal(cell->type, "$_TBUF_"))
        return read_register(reader, NULL, ORIGIN_PAD, error);
    if (cell_is_register(cell))
        return read_register(reader, NULL, ORIGIN_SOURCE, error);
    g_autofree char *place = design_place(reader->design, &(Node){.source = cell->source});
    return fail_input(error, "%s%s%s `%s` %s", place ? place : "", place ? ": " : "",
                      as_given ? "the operator" : "Yosys's cell", cell->type,
                      as_given ? "is no cell of a mapped netlist; --model lut4 or lut6 maps it"
                               : "has no gates to count");
}

static bool finish_cell(Reader *reader, GError **error) {
    bool read = !reader->cell || read_cell(reader, error);
    g_clear_pointer(&reader->cell, cell_free);
    return read;
}

/* The directions of a block's pins are not known. One on a wire that something else drives is an
 * endpoint, and any other starts paths. */
static void read_blocks(const Reader *reader) {
    for (guint b = 0; b < reader->blocks->len; b++) {
        const Cell *cell = reader->blocks->pdata[b];
        const VendorCell *vendor = find_vendor(reader, cell);
        guint clock = vendor ? find_clock(reader, cell, vendor) : NO_NODE;
        list_black_box(reader, cell);
        for (guint i = 0; i < cell->pins->len; i++) {
            const Node *node = graph_node(reader->graph, cell_node(cell, i));
            if ((node->type || node->origin) &&
                !node_is_constant(reader->graph, cell_node(cell, i)) &&
                !(vendor && vendor_is_clock(vendor, cell_pin(cell, i))))
                end_at_pin(reader, cell, i, clock);
        }
    }
    for (guint b = 0; b < reader->blocks->len; b++) {
        const Cell *cell = reader->blocks->pdata[b];
        for (guint i = 0; i < cell->pins->len; i++) {
            Node *node = graph_node(reader->graph, cell_node(cell, i));
            if (!node->type && !node->origin) {
                node->origin = ORIGIN_SOURCE;
                node->source = cell->source;
            }
        }
    }
}

/* Vendors' netlists have a buffer at each port. A clock takes the name before its buffers, and a
 * register with none takes the one after them. */
static void name_ends(const Reader *reader) {
    enum { MOST_BUFFERS = 16 }; /* and so a loop of them ends */
    const TimingGraph *graph = reader->graph;
    g_autofree guint *shown_as = g_new0(guint, graph->nodes->len + 1); /* a node plus one */
    for (guint i = 0; i < graph->ends->len; i++) {
        const End *end = &g_array_index(graph->ends, End, i);
        const Node *port = graph_node(graph, end->named);
        if (port->type == &graph_alias && port->count == 1 && end->node == end->named &&
            !shown_as[graph_input(graph, port, 0)])
            shown_as[graph_input(graph, port, 0)] = end->named + 1;
    }
    for (guint i = 0; i < graph->ends->len; i++) {
        End *end = &g_array_index(graph->ends, End, i);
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
            clock = node->type == &graph_alias && node->count == 1 ? graph_input(graph, node, 0)
                                                                   : NO_NODE;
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
        return drive(reader, signals[1], &graph_alias, graph->inputs->len - 1, error);
    case BLIF_INPUTS:
    case BLIF_COVER: /* with -icells, only a constant is written so */
        for (guint i = 0; i < statement->count; i++)
            graph_node(graph, signals[i])->origin = ORIGIN_SOURCE;
        return true;
    case BLIF_OUTPUTS:
        for (guint i = 0; i < statement->count; i++) {
            Node *node = graph_node(graph, signals[i]);
            node->origin = node->origin ? ORIGIN_PAD : ORIGIN_NONE;
            add_end(reader, signals[i], signals[i], NO_NODE);
        }
        return true;
    default:
        return true;
    }
}

Netlist *lowered_read(Design *design, const char *path, BlackBoxes boxes, GError **error) {
    g_autoptr(GError) cause = NULL;
    g_autoptr(Netlist) netlist = netlist_new();
    g_auto(Reader) reader = {
        .design = design,
        .netlist = netlist,
        .graph = netlist->graph,
        .file = blif_open(path, "Yosys's netlist", netlist->graph->strings, &cause),
        .boxes = boxes,
        .memories = memories_new(netlist, design->model),
        .clocks = g_array_new(FALSE, FALSE, sizeof(guint)),
        .blocks = g_ptr_array_new_with_free_func((GDestroyNotify)cell_free)};
    /* The top module comes first, and only the models of cells follow it. */
    for (const BlifStatement *statement = NULL;
         reader.file && (statement = blif_next(reader.file, &cause));) {
        add_new_signals(&reader);
        if (!read_statement(&reader, statement, error))
            return NULL;
    }
    /* The file is Yosys's, so a fault in it is not the user's to mend. */
    if (cause)
        fail_undecided(error, "%s", cause->message);
    if (cause || !finish_cell(&reader, error))
        return NULL;
    read_blocks(&reader);
    memories_connect(reader.memories, reader.clocks);
    name_ends(&reader);
    return g_steal_pointer(&netlist);
}
