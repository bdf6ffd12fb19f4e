#include "depth/memories.h"

#include <stdlib.h>

enum { MOST_MULTIPLEXERS = 8 }; /* between a read port and its register */

typedef enum { DRIVER_OTHER, DRIVER_MUX, DRIVER_AND, DRIVER_OR, DRIVER_NOT } DriverKind;

/* The gate that drives a node, with its constant inputs, which the graph leaves out. */
typedef struct {
    DriverKind kind;
    guint a, b;
} Driver;

typedef struct {
    guint d, q;
} FlipFlop;

struct Memories {
    Netlist *netlist;
    Model model;
    GPtrArray *cells;
    GArray *drivers;    /* of Driver, by node */
    GArray *flip_flops; /* of FlipFlop */
};

Memories *memories_new(Netlist *netlist, Model model) {
    Memories *memories = g_new(Memories, 1);
    *memories = (Memories){.netlist = netlist,
                           .model = model,
                           .cells = g_ptr_array_new_with_free_func((GDestroyNotify)cell_free),
                           .drivers = g_array_new(FALSE, TRUE, sizeof(Driver)),
                           .flip_flops = g_array_new(FALSE, FALSE, sizeof(FlipFlop))};
    return memories;
}

void memories_free(Memories *memories) {
    g_ptr_array_unref(memories->cells);
    g_array_unref(memories->drivers);
    g_array_unref(memories->flip_flops);
    g_free(memories);
}

void memories_add(Memories *memories, Cell *cell) {
    g_ptr_array_add(memories->cells, cell);
}

/* Of guint: the nodes on a port, from its lowest bit. */
static GArray *port_nodes(const Cell *cell, const char *port) {
    GArray *nodes = g_array_new(FALSE, FALSE, sizeof(guint));
    size_t length = strlen(port);
    for (guint i = 0; i < cell->pins->len; i++) {
        const char *pin = cell_pin(cell, i);
        if (strncmp(pin, port, length) == 0 && (!pin[length] || pin[length] == '['))
            g_array_append_vals(nodes, &(guint){cell_node(cell, i)}, 1);
    }
    return nodes;
}

static guint node_at(const GArray *nodes, guint index) {
    g_assert(index < nodes->len);
    return g_array_index(nodes, guint, index);
}

void memories_note_cell(Memories *memories, const Cell *cell) {
    static const char *const types[] = {[DRIVER_MUX] = "$_MUX_",
                                        [DRIVER_AND] = "$_AND_",
                                        [DRIVER_OR] = "$_OR_",
                                        [DRIVER_NOT] = "$_NOT_"};
    if (strstr(cell->type, "dff") || strstr(cell->type, "DFF")) {
        g_autoptr(GArray) d = port_nodes(cell, "D"), q = port_nodes(cell, "Q");
        for (guint i = 0; i < MIN(d->len, q->len); i++)
            g_array_append_vals(memories->flip_flops, &(FlipFlop){node_at(d, i), node_at(q, i)}, 1);
    }
    for (DriverKind kind = DRIVER_MUX; kind <= DRIVER_NOT; kind++) {
        if (!g_str_equal(cell->type, types[kind]))
            continue;
        guint node_on[G_MAXUINT8 + 1] = {0}; /* by the pin's letter */
        for (guint i = 0; i < cell->pins->len; i++)
            node_on[(guint8)cell_pin(cell, i)[0]] = cell_node(cell, i);
        g_array_set_size(memories->drivers, MAX(memories->drivers->len, node_on['Y'] + 1));
        g_array_index(memories->drivers, Driver, node_on['Y']) =
            (Driver){kind, node_on['A'], node_on['B']};
    }
}

static Driver driver_of(const Memories *memories, guint node) {
    return node < memories->drivers->len ? g_array_index(memories->drivers, Driver, node)
                                         : (Driver){0};
}

/* Whether a multiplexer drives the node, and if so its data inputs. The model ac0 spells one as
 * `a & ~s | b & s`. */
static bool is_multiplexer(const Memories *memories, guint node, guint data[2]) {
    Driver top = driver_of(memories, node);
    data[0] = top.a;
    data[1] = top.b;
    if (top.kind != DRIVER_OR)
        return top.kind == DRIVER_MUX;
    Driver low = driver_of(memories, top.a), high = driver_of(memories, top.b);
    Driver inverter = driver_of(memories, low.b);
    data[0] = low.a;
    data[1] = high.a;
    return low.kind == DRIVER_AND && high.kind == DRIVER_AND && inverter.kind == DRIVER_NOT &&
           inverter.a == high.b;
}

/* Appends the signals that a tree of multiplexers chooses from. With `uses`, it enters only the
 * multiplexers that feed nothing else. */
static void list_choices(const Memories *memories, guint node, const guint *uses, int levels,
                         GArray *choices) {
    guint data[2];
    if (levels == 0 || (uses && uses[node] != 1) || !is_multiplexer(memories, node, data)) {
        g_array_append_val(choices, node);
        return;
    }
    list_choices(memories, data[0], uses, levels - 1, choices);
    list_choices(memories, data[1], uses, levels - 1, choices);
}

/* By node: how many ends and live gates read it. */
static guint *count_uses(const TimingGraph *graph) {
    g_autofree bool *live = graph_live_nodes(graph);
    guint *uses = g_new0(guint, graph->nodes->len + 1);
    for (guint i = 0; i < graph->ends->len; i++)
        uses[graph_end(graph, i)->node]++;
    for (guint index = 0; index < graph->nodes->len; index++)
        for (guint i = 0; live[index] && i < graph_node(graph, index)->count; i++)
            uses[graph_input(graph, graph_node(graph, index), i)]++;
    return uses;
}

/* By node: whether it feeds only a flip-flop that a block RAM could hold. Such a flip-flop may also
 * keep its value, take a constant, or take the data that is being written. */
static bool *find_registered(const Memories *memories, const guint *uses) {
    const TimingGraph *graph = memories->netlist->graph;
    bool *registered = g_new0(bool, graph->nodes->len + 1);
    g_autofree bool *written = g_new0(bool, graph->nodes->len + 1);
    g_autoptr(GArray) choices = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint m = 0; m < memories->cells->len; m++) {
        g_autoptr(GArray) data = port_nodes(memories->cells->pdata[m], "WR_DATA");
        for (guint i = 0; i < data->len; i++)
            list_choices(memories, node_at(data, i), NULL, MOST_MULTIPLEXERS, choices);
    }
    for (guint i = 0; i < choices->len; i++)
        written[node_at(choices, i)] = true;
    for (guint f = 0; f < memories->flip_flops->len; f++) {
        FlipFlop flip_flop = g_array_index(memories->flip_flops, FlipFlop, f);
        g_array_set_size(choices, 0);
        list_choices(memories, flip_flop.d, uses, MOST_MULTIPLEXERS, choices);
        guint others = 0, other = 0;
        for (guint i = 0; i < choices->len; i++) {
            guint node = node_at(choices, i);
            if (node != flip_flop.q && !written[node] && !node_is_constant(graph, node)) {
                other = node;
                others++;
            }
        }
        registered[other] |= others == 1 && uses[other] == 1;
    }
    return registered;
}

static guint number_of(const Cell *cell, const char *parameter) {
    const char *digits = g_hash_table_lookup(cell->parameters, parameter);
    return digits ? (guint)strtoul(digits, NULL, 2) : 0;
}

static bool is_clocked(const Cell *cell, guint read_port) {
    const char *digits = g_hash_table_lookup(cell->parameters, "RD_CLK_ENABLE");
    size_t length = digits ? strlen(digits) : 0;
    return read_port < length && digits[length - 1 - read_port] == '1';
}

/* The node that has the memory's name, and stands for its contents. */
static guint add_memory_node(const Memories *memories, const Cell *cell) {
    TimingGraph *graph = memories->netlist->graph;
    const char *quoted = g_hash_table_lookup(cell->parameters, "MEMID");
    g_autofree char *id = g_strcompress(quoted ? quoted : "");
    const char *name = id[0] == '\\' ? id + 1 : "(memory)";
    guint node =
        netlist_add(memories->netlist,
                    netlist_name(graph->strings, g_string_chunk_insert(graph->strings, name)));
    graph_node(graph, node)->origin = ORIGIN_SOURCE;
    graph_node(graph, node)->source = cell->source;
    return node;
}

/* With `aliases`, each bit gets an alias that has the memory's name, and a constant gets NO_NODE.
 */
static void end_at_port(const Memories *memories, const Cell *cell, guint memory, const char *port,
                        GArray *clocks, GArray *aliases) {
    TimingGraph *graph = memories->netlist->graph;
    g_autoptr(GArray) nodes = port_nodes(cell, port);
    g_autoptr(GArray) port_clocks = port_nodes(cell, port[0] == 'W' ? "WR_CLK" : "RD_CLK");
    for (guint i = 0; i < nodes->len; i++) {
        End end = {.node = node_at(nodes, i), .named = memory};
        guint clock = node_at(port_clocks, i / (nodes->len / port_clocks->len));
        bool constant = node_is_constant(graph, end.node);
        if (aliases && !constant) {
            end.named = netlist_add(memories->netlist, graph_node(graph, memory)->name);
            netlist_drive(memories->netlist, end.named, &graph_alias, &end.node, 1,
                          cover_passing(false));
            graph_node(graph, end.named)->source = cell->source;
        }
        if (aliases)
            g_array_append_vals(aliases, &(guint){constant ? NO_NODE : end.named}, 1);
        if (constant)
            continue;
        clock = node_is_constant(graph, clock) ? NO_NODE : clock;
        g_array_append_val(graph->ends, end);
        g_array_append_val(clocks, clock);
    }
}

/* The number of gates in series that model a read with this many address bits. */
static guint read_stages(Model model, guint bits, const GateType **type) {
    static const GateType mux = {.cell = "$mem_v2", .name = "memory", .ac0 = 3, .aig = 2},
                          lut = {.cell = "$mem_v2", .name = "memory", .ac0 = 1, .aig = 1};
    *type = model == MODEL_AIG || model == MODEL_AC0 ? &mux : &lut;
    switch (model) {
    case MODEL_AIG:
        return bits;
    case MODEL_LUT4: /* a decoder, a choice of two words, and a tree of ORs */
        return MIN(bits, 2 + bits / 2);
    case MODEL_LUT6:
        return (bits + 1) / 2;
    default:
        return 1;
    }
}

/* The data bits share all stages but the last. The gates have no cover, so that a mapper takes each
 * for an input, and cannot shorten the row. The lowest address bit enters first. */
static void pass_read(const Memories *memories, guint memory, const GArray *address,
                      const guint *data, guint width) {
    TimingGraph *graph = memories->netlist->graph;
    const GateType *type = NULL;
    guint stages = read_stages(memories->model, address->len, &type), before = memory, bit = 0;
    for (guint stage = 0; stage < stages; stage++) {
        g_autoptr(GArray) inputs = g_array_new(FALSE, FALSE, sizeof(guint));
        for (; bit < address->len && bit * stages / address->len == stage; bit++)
            g_array_append_vals(inputs, &(guint){node_at(address, bit)}, 1);
        g_array_append_val(inputs, before);
        bool last = stage + 1 == stages;
        for (guint i = 0; i < (last ? width : 1); i++) {
            before = last ? data[i] : netlist_add(memories->netlist, graph_no_name);
            graph_drive(graph, before, type, &g_array_index(inputs, guint, 0), inputs->len);
            graph_node(graph, before)->source = graph_node(graph, memory)->source;
        }
    }
}

static void pass_reads(const Memories *memories, const Cell *cell, guint memory,
                       const GArray *addresses, const guint *uses, const bool *registered) {
    g_autoptr(GArray) data = port_nodes(cell, "RD_DATA");
    guint width = number_of(cell, "WIDTH"), address_bits = number_of(cell, "ABITS");
    guint needed = MIN(address_bits, g_bit_storage(MAX(number_of(cell, "SIZE"), 2) - 1));
    for (guint port = 0; port < number_of(cell, "RD_PORTS"); port++) {
        bool asynchronous = false;
        for (guint i = 0; i < width && !is_clocked(cell, port); i++) {
            guint node = node_at(data, port * width + i);
            asynchronous |= uses[node] > 0 && !registered[node];
        }
        g_autoptr(GArray) address = g_array_new(FALSE, FALSE, sizeof(guint));
        for (guint i = 0; i < address_bits && address->len < needed; i++) {
            guint node = node_at(addresses, port * address_bits + i);
            if (node != NO_NODE)
                g_array_append_val(address, node);
        }
        if (asynchronous && address->len > 0)
            pass_read(memories, memory, address, &g_array_index(data, guint, port * width), width);
    }
}

void memories_connect(Memories *memories, GArray *clocks) {
    static const char *const ports[] = {"WR_ADDR", "WR_DATA", "WR_EN",
                                        "RD_EN",   "RD_SRST", "RD_ARST"};
    guint count = memories->cells->len;
    if (count == 0)
        return;
    g_autofree guint *nodes = g_new0(guint, count);
    g_autoptr(GPtrArray) addresses = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint m = 0; m < count; m++) {
        const Cell *cell = memories->cells->pdata[m];
        nodes[m] = add_memory_node(memories, cell);
        for (size_t i = 0; i < G_N_ELEMENTS(ports); i++)
            end_at_port(memories, cell, nodes[m], ports[i], clocks, NULL);
        g_ptr_array_add(addresses, g_array_new(FALSE, FALSE, sizeof(guint)));
        end_at_port(memories, cell, nodes[m], "RD_ADDR", clocks, addresses->pdata[m]);
    }
    g_autofree guint *uses = count_uses(memories->netlist->graph);
    g_autofree bool *registered = find_registered(memories, uses);
    for (guint m = 0; m < count; m++)
        pass_reads(memories, memories->cells->pdata[m], nodes[m], addresses->pdata[m], uses,
                   registered);
}

/* Mapping has pointed each end at its new cone. An alias that names an end follows it there. */
void memories_follow_mapping(TimingGraph *graph) {
    for (guint i = 0; i < graph->ends->len; i++) {
        const End *end = graph_end(graph, i);
        const Node *named = graph_node(graph, end->named);
        if (named->type == &graph_alias && named->count == 1 && end->node != end->named)
            g_array_index(graph->inputs, guint, named->first) = end->node;
    }
}
