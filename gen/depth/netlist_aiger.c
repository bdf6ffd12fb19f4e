#include "depth/readers.h"
#include "net/aiger_parse.h"

/* The symbol, or a default name such as "o3". */
static const char *name_of(const Netlist *netlist, const Aiger *aiger, int kind, guint position) {
    const char *symbol = aiger->section[kind].names[position];
    if (symbol)
        return netlist_name(netlist->graph->strings, symbol);
    char name[16];
    g_snprintf(name, sizeof name, "%c%u", AIGER_LETTERS[kind], position);
    return g_string_chunk_insert(netlist->graph->strings, name);
}

/* A variable's node has its number. */
static void add_variables(Netlist *netlist, const Aiger *aiger) {
    static const char *const cube_of_signs[2][2] = {{"11", "10"}, {"01", "00"}};
    TimingGraph *graph = netlist->graph;
    netlist_drive(netlist, netlist_add(netlist, "(constant)"), NULL, NULL, 0,
                  (Cover){.cubes = "", .value = true});
    for (int kind = AIGER_INPUTS; kind <= AIGER_LATCHES; kind++)
        for (guint i = 0; i < aiger->section[kind].count; i++)
            graph_node(graph, netlist_add(netlist, name_of(netlist, aiger, kind, i)))->origin =
                ORIGIN_SOURCE;
    guint first = graph->nodes->len;
    g_array_set_size(graph->nodes, first + aiger->ands);
    g_array_set_size(netlist->covers, first + aiger->ands);
    g_array_set_size(graph->inputs, 2 * aiger->ands);
    for (guint i = 0; i < aiger->ands; i++) {
        const guint *fanins = aiger->fanins + 2 * (size_t)i;
        *graph_node(graph, first + i) =
            (Node){.name = graph_no_name, .type = &netlist_and, .first = 2 * i, .count = 2};
        *netlist_cover_of(netlist, first + i) = (Cover){
            .cubes = cube_of_signs[fanins[0] % 2][fanins[1] % 2], .count = 1, .value = true};
        for (guint side = 0; side < 2; side++)
            g_array_index(graph->inputs, guint, 2 * i + side) = fanins[side] / 2;
    }
}

static guint add_literal(Netlist *netlist, const char *name, guint literal) {
    guint node = netlist_add(netlist, name);
    netlist_drive(netlist, node, &graph_alias, &(guint){literal / 2}, 1,
                  cover_passing(literal % 2));
    return node;
}

static void add_output(Netlist *netlist, const char *name, guint literal) {
    guint node = add_literal(netlist, name, literal);
    g_array_append_vals(netlist->graph->ends, &(End){.node = node, .named = node}, 1);
}

/* The literals of a justice property with several are the bits of a vector. */
static void add_outputs(Netlist *netlist, const Aiger *aiger, int kind) {
    const AigerSection *section = &aiger->section[kind];
    const guint *literal = section->literals;
    for (guint i = 0; i < section->count; i++) {
        const char *name = name_of(netlist, aiger, kind, i);
        guint size = section->sizes ? section->sizes[i] : 1;
        for (guint k = 0; k < size; k++) {
            g_autofree char *bit = size > 1 ? g_strdup_printf("%s[%u]", name, k) : NULL;
            add_output(netlist, bit ? g_string_chunk_insert(netlist->graph->strings, bit) : name,
                       *literal++);
        }
    }
}

Netlist *netlist_read_aiger(const char *path, GError **error) {
    g_autoptr(Netlist) netlist = netlist_new();
    g_autofree char *bytes = NULL;
    gsize length = 0;
    if (!g_file_get_contents(path, &bytes, &length, error))
        return NULL;
    g_autoptr(Aiger) aiger = aiger_parse(bytes, length, path, netlist->graph->strings, error);
    g_clear_pointer(&bytes, g_free);
    if (!aiger)
        return NULL;
    add_variables(netlist, aiger);
    for (int kind = AIGER_OUTPUTS; kind < AIGER_SECTIONS; kind++)
        add_outputs(netlist, aiger, kind);
    const AigerSection *latches = &aiger->section[AIGER_LATCHES];
    for (guint i = 0; i < latches->count; i++) {
        End end = {.node = add_literal(netlist, graph_no_name, latches->literals[i]),
                   .named = aiger_first_latch(aiger) + i};
        g_array_append_val(netlist->graph->ends, end);
    }
    netlist->graph->flip_flops = latches->count;
    return g_steal_pointer(&netlist);
}
