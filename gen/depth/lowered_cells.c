#include "base/error.h"
#include "depth/lowered_reader.h"
#include "depth/vendor_cells.h"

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
    if (!reader_drive(reader, output, type, first, error))
        return false;
    if (reader->design->plan->model != MODEL_AC0 && reader->design->plan->model != MODEL_CELLS)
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
            if (!reader_start_paths(reader, cell_node(cell, i), origin, error))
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
            reader_add_end(reader, cell_node(cell, i), g_array_index(bits, guint, bit), clock);
    }
    return true;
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

static void drive_pad(const Reader *reader, const VendorCell *vendor, const guint32 *arcs,
                      guint pad) {
    const Cell *cell = reader->cell;
    guint32 wanted = vendor_arcs_to(vendor, cell_pin(cell, pad));
    reader_share(reader, cell_node(cell, pad), NO_NODE);
    for (guint i = 0; i < cell->pins->len; i++)
        if (arcs[i] & wanted)
            reader_share(reader, cell_node(cell, pad), cell_node(cell, i));
}

/* Each output is a gate of the inputs that reach it, or else starts paths. */
static bool read_arcs(const Reader *reader, const VendorCell *vendor, GError **error) {
    const Cell *cell = reader->cell;
    const GateType *type = vendor_gate(vendor);
    GArray *inputs = reader->graph->inputs;
    bool has_state = vendor_role(vendor) == ROLE_MIXED, is_pad = vendor_role(vendor) == ROLE_PAD;
    guint clock = find_clock(reader, cell, vendor), before = inputs->len;
    g_autofree guint32 *arcs = g_new0(guint32, cell->pins->len + 1);
    for (guint i = 0; i < cell->pins->len; i++) {
        const char *pin = cell_pin(cell, i);
        if (is_data_input(reader, vendor, i))
            arcs[i] = vendor_arcs_from(vendor, cell->parameters, pin);
    }
    for (guint out = 0; out < cell->pins->len; out++) {
        const char *pin = cell_pin(cell, out);
        if (vendor_is_pad(vendor, pin))
            drive_pad(reader, vendor, arcs, out);
        if (!is_output(vendor, pin))
            continue;
        guint first = inputs->len;
        guint32 wanted = vendor_arcs_to(vendor, pin);
        for (guint i = 0; i < cell->pins->len; i++)
            if ((arcs[i] & wanted) && vendor_bits_reach(vendor, cell_pin(cell, i), pin))
                g_array_append_vals(inputs, &(guint){cell_node(cell, i)}, 1);
        if (inputs->len > first
                ? !reader_drive(reader, cell_node(cell, out), type, first, error)
                : !reader_start_paths(reader, cell_node(cell, out), ORIGIN_SOURCE, error))
            return false;
    }
    bool passes = inputs->len > before;
    if (passes && type != &graph_alias && reader->design->plan->model != MODEL_CELLS)
        return refuse_model(cell, error);
    reader->graph->gates += passes && type != &graph_alias;
    if (has_state && !passes)
        reader_list_black_box(reader, cell);
    for (guint i = 0; (has_state || is_pad) && i < cell->pins->len; i++)
        if (is_data_input(reader, vendor, i) &&
            (!vendor_is_pad(vendor, cell_pin(cell, i)) ||
             graph_node(reader->graph, cell_node(cell, i))->origin))
            reader_end_at_pin(reader, cell, i, clock);
    return true;
}

static bool read_constant(const Reader *reader, bool value, GError **error) {
    for (guint i = 0; i < reader->cell->pins->len; i++) {
        guint output = cell_node(reader->cell, i);
        if (!reader_drive(reader, output, &graph_alias, reader->graph->inputs->len, error))
            return false;
        *netlist_cover_of(reader->netlist, output) = table_cover(value, 0, reader->graph->strings);
    }
    return true;
}

static const VendorCell *find_vendor(const Reader *reader, const Cell *cell) {
    return g_strv_contains(reader->named_boxes, cell->type)
               ? NULL
               : vendor_cell(cell->type, (const char *const *)cell->pins->pdata, cell->pins->len);
}

static bool refuse_unknown(const Reader *reader, GError **error) {
    const Cell *cell = reader->cell;
    for (guint i = 0; vendor_cell(cell->type, NULL, 0) && i < cell->pins->len; i++)
        if (!vendor_cell(cell->type, (const char *const *)cell->pins->pdata, i + 1))
            return reader_refuse(
                reader, cell, error,
                "has the pin `%s`, which the vendor's cell of that name lacks; connect "
                "its pins by their names, or give the module's source",
                cell_pin(cell, i));
    g_autofree char *place = design_place(reader->design, &(Node){.source = cell->source});
    return fail_input(
        error,
        "%s%sthe module `%s` is unknown; give its source%s, or cut paths at it with "
        "--black-box %s",
        place ? place : "", place ? ": " : "", cell->type,
        reader->design->plan->model == MODEL_CELLS ? " or its library (--liberty FILE)" : "",
        cell->type);
}

/* A LUT is mapped by its table, so a table or a pin that is misread would lose paths. */
static bool check_lut(const Reader *reader, const VendorCell *vendor, GError **error) {
    const Cell *cell = reader->cell;
    guint size = (guint)g_ascii_digit_value(cell->type[strlen(cell->type) - 1]), connected = 0;
    for (guint i = 0; i < cell->pins->len; i++) {
        const char *pin = cell_pin(cell, i);
        if (is_output(vendor, pin))
            continue;
        if (cell_input_place(cell, pin) >= size || strchr(pin, '['))
            return reader_refuse(reader, cell, error,
                                 "has the pin `%s`, which is not one of its %u inputs", pin, size);
        connected++;
    }
    /* On iCE40, an open input is 0. */
    if (connected < size && !g_str_equal(cell->type, "SB_LUT4"))
        return reader_refuse(reader, cell, error, "has only %u of its %u inputs connected",
                             connected, size);
    guint64 table = 0;
    return cell_lut_table(cell, &table) ||
           reader_refuse(
               reader, cell, error,
               "has no table that can be read; expected one parameter INIT or LUT_INIT, as a "
               "number or as text such as \"0x6996\" or \"0b0110\"");
}

static bool read_instance(Reader *reader, GError **error) {
    const Cell *cell = reader->cell;
    const LibertyCell *standard = liberty_cell(reader->liberty, cell->type);
    if (standard && !g_strv_contains(reader->named_boxes, cell->type))
        return reader_read_standard_cell(reader, standard, error);
    const VendorCell *vendor = find_vendor(reader, cell);
    Model model = reader->design->plan->model;
    if (!vendor && !g_strv_contains(reader->named_boxes, cell->type) &&
        !g_strv_contains(reader->declared_boxes, cell->type))
        return refuse_unknown(reader, error);
    if (!vendor || vendor_role(vendor) == ROLE_BLOCK) {
        g_ptr_array_add(reader->blocks, g_steal_pointer(&reader->cell));
        return true;
    }
    bool is_lut = vendor_role(vendor) == ROLE_LUT;
    if (cell->derived && (vendor_has_modes(vendor) || (is_lut && model != MODEL_CELLS)))
        return fail_input(error, "leave out the declaration of `%s`, which hides its parameters",
                          cell->type);
    if (vendor_has_modes(vendor) && g_hash_table_contains(cell->parameters, "$1"))
        return reader_refuse(reader, cell, error,
                             "has parameters without names; give them by name");
    if (vendor_role(vendor) == ROLE_REGISTER)
        return read_register(reader, vendor, ORIGIN_SOURCE, error);
    if (vendor_role(vendor) == ROLE_ZERO || vendor_role(vendor) == ROLE_ONE)
        return read_constant(reader, vendor_role(vendor) == ROLE_ONE, error);
    if (!is_lut)
        return read_arcs(reader, vendor, error);
    if (model == MODEL_AIG || model == MODEL_AC0)
        return refuse_model(cell, error);
    return (model == MODEL_CELLS || check_lut(reader, vendor, error)) &&
           read_gate(reader, vendor, vendor_gate(vendor), error);
}

static bool read_memory(Reader *reader, GError **error) {
    for (guint i = 0; i < reader->cell->pins->len; i++)
        if (g_str_has_prefix(cell_pin(reader->cell, i), "RD_DATA") &&
            !reader_start_paths(reader, cell_node(reader->cell, i), ORIGIN_SOURCE, error))
            return false;
    memories_add(reader->memories, g_steal_pointer(&reader->cell));
    return true;
}

/* A tri-state driver cuts paths as a register does, since what comes back may be from outside. */
bool reader_read_cell(Reader *reader, GError **error) {
    const Cell *cell = reader->cell;
    bool as_given = reader->design->plan->model == MODEL_CELLS;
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
                      as_given ? "is not a cell of a mapped netlist; --model lut4 or lut6 maps it"
                               : "has no gates to count");
}

/* The directions of a black box's pins are unknown. A pin on a wire that has another driver is an
 * endpoint, and any other pin starts paths. */
void reader_read_blocks(const Reader *reader) {
    for (guint b = 0; b < reader->blocks->len; b++) {
        const Cell *cell = reader->blocks->pdata[b];
        const VendorCell *vendor = find_vendor(reader, cell);
        guint clock = vendor ? find_clock(reader, cell, vendor) : NO_NODE;
        reader_list_black_box(reader, cell);
        for (guint i = 0; i < cell->pins->len; i++) {
            const Node *node = graph_node(reader->graph, cell_node(cell, i));
            if ((node->type || node->origin) &&
                !node_is_constant(reader->graph, cell_node(cell, i)) &&
                !(vendor && vendor_is_clock(vendor, cell_pin(cell, i))))
                reader_end_at_pin(reader, cell, i, clock);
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
