#include "depth/lowered_reader.h"

const GateType standard_buffer = {.cell = "standard", .name = "buffer", .ac0 = 1, .aig = 1};
static const GateType standard_gate = {.cell = "standard", .name = "cell", .ac0 = 1, .aig = 1};

/* Liberty lists these apart, and Yosys does not read them. */
static bool is_supply(const char *pin) {
    return g_regex_match_simple("\\A(V(DD|SS|CC|PWR|GND|PB|NB|NW|PW|BP|BN)\\w*|GND)\\z", pin,
                                G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

/* Finds the index in `cell` of each pin of the model, or NO_NODE where it is open. */
static bool connect_pins(const Reader *reader, const LibertyCell *model, guint *index,
                         GError **error) {
    const Cell *cell = reader->cell;
    for (guint p = 0; p < model->count; p++)
        index[p] = NO_NODE;
    for (guint i = 0; i < cell->pins->len; i++) {
        const char *name = cell_pin(cell, i);
        const LibertyPin *pin = liberty_pin(model, name);
        if (pin)
            index[pin - model->pins] = i;
        else if (name[0] == '$')
            return reader_refuse(reader, cell, error,
                                 "has pins without names, and a Liberty file gives them no order; "
                                 "connect them by name");
        else if (!is_supply(name))
            return reader_refuse(reader, cell, error,
                                 "has the pin `%s`, which its library does not list", name);
    }
    for (guint p = 0; model->modelled && p < model->count; p++)
        if (!model->pins[p].output && index[p] == NO_NODE && !is_supply(model->pins[p].name))
            return reader_refuse(
                reader, cell, error,
                "has nothing on its input `%s`; tie it to a constant if it is unused",
                model->pins[p].name);
    return true;
}

/* The node on a pin; NO_NODE if that is open or constant. */
static guint signal_on(const Reader *reader, guint index) {
    guint node = index == NO_NODE ? NO_NODE : cell_node(reader->cell, index);
    return node == NO_NODE || node_is_constant(reader->graph, node) ? NO_NODE : node;
}

static bool read_output(const Reader *reader, const LibertyCell *model, const guint *index,
                        guint out, GError **error) {
    const LibertyPin *pin = &model->pins[out];
    GArray *inputs = reader->graph->inputs;
    guint wire = cell_node(reader->cell, index[out]), first = inputs->len, output = wire;
    if (model->tri_state || pin->input) {
        output = reader_add_node(reader);
        reader_share(reader, wire, output);
    }
    for (guint p = 0; p < model->count; p++)
        if ((pin->from >> p & 1) && signal_on(reader, index[p]) != NO_NODE)
            g_array_append_vals(inputs, &(guint){signal_on(reader, index[p])}, 1);
    if (inputs->len == first && model->registers > 0)
        return reader_start_paths(reader, output, ORIGIN_SOURCE, error);
    return reader_drive(reader, output, model->buffer ? &standard_buffer : &standard_gate, first,
                        error);
}

/* A cell with one register has the name of its first output. Any other ends paths at its pins. */
static void end_at_registers(const Reader *reader, const LibertyCell *model, const guint *index) {
    guint clock = NO_NODE, named = NO_NODE;
    for (guint p = 0; p < model->count; p++) {
        const LibertyPin *pin = &model->pins[p];
        if (pin->clock)
            clock = signal_on(reader, index[p]);
        if (named == NO_NODE && model->registers == 1 && pin->output && !pin->input && !pin->from)
            named = signal_on(reader, index[p]);
    }
    for (guint p = 0; p < model->count; p++) {
        if (!model->pins[p].stored || index[p] == NO_NODE)
            continue;
        if (named != NO_NODE)
            reader_add_end(reader, cell_node(reader->cell, index[p]), named, clock);
        else if (signal_on(reader, index[p]) != NO_NODE)
            reader_end_at_pin(reader, reader->cell, index[p], clock);
    }
}

static bool defer_unmodelled(Reader *reader, const LibertyCell *model, GError **error) {
    const Cell *cell = reader->cell;
    for (guint i = 0; i < cell->pins->len; i++) {
        const LibertyPin *pin = liberty_pin(model, cell_pin(cell, i));
        if (pin && pin->input && pin->output)
            reader_share(reader, cell_node(cell, i), NO_NODE);
        else if (pin && pin->output &&
                 !reader_start_paths(reader, cell_node(cell, i), ORIGIN_SOURCE, error))
            return false;
    }
    g_ptr_array_add(reader->unmodelled, g_steal_pointer(&reader->cell));
    return true;
}

bool reader_read_standard_cell(Reader *reader, const LibertyCell *model, GError **error) {
    g_autofree guint *index = g_new0(guint, model->count + 1);
    if (!connect_pins(reader, model, index, error))
        return false;
    if (!model->modelled)
        return defer_unmodelled(reader, model, error);
    bool passes = false;
    for (guint p = 0; p < model->count; p++) {
        const LibertyPin *pin = &model->pins[p];
        if (!pin->output || index[p] == NO_NODE || (pin->input && !pin->from))
            continue;
        if (!read_output(reader, model, index, p, error))
            return false;
        passes |= pin->from != 0;
    }
    end_at_registers(reader, model, index);
    reader->graph->gates += passes;
    reader->graph->flip_flops += model->registers;
    return true;
}

/* Libraries describe most clock gates by a state table, which Yosys does not read. Such a cell may
 * end paths, because clocks are not on any path. If it feeds logic it is refused, because paths
 * might pass through it. */
bool reader_read_unmodelled(const Reader *reader, GError **error) {
    g_autofree bool *live = graph_live_nodes(reader->graph);
    for (guint c = 0; c < reader->unmodelled->len; c++) {
        const Cell *cell = reader->unmodelled->pdata[c];
        const LibertyCell *model = liberty_cell(reader->liberty, cell->type);
        for (guint i = 0; i < cell->pins->len; i++) {
            const LibertyPin *pin = liberty_pin(model, cell_pin(cell, i));
            guint node = cell_node(cell, i);
            if (!pin || is_supply(pin->name) || node_is_constant(reader->graph, node))
                continue;
            if (pin->output && live[node])
                return reader_refuse(reader, cell, error,
                                     "has no function that Yosys can read from its library%s%s%s; "
                                     "if no path goes through it, give --black-box %s",
                                     model->complaint ? " (" : "",
                                     model->complaint ? model->complaint : "",
                                     model->complaint ? ")" : "", cell->type);
            if (pin->output)
                reader_list_black_box(reader, cell);
            else
                reader_end_at_pin(reader, cell, i, NO_NODE);
        }
    }
    return true;
}
