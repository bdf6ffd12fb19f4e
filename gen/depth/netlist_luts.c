/* ABC gets the and-inverter graph, in which `V7` is variable 7 and `E3` is end 3. So it sees none
 * of the user's text, and no cover that it might not take. Its `dress` then names each LUT after a
 * variable with the same function, up to inversion. */
#include "depth/netlist_luts.h"

#include "base/error.h"
#include "depth/cone_luts.h"
#include "depth/covers.h"
#include "depth/levels.h"
#include "optimize/abc_blif.h"

/* ABC recurses along a path, on a stack of 8 MB. Its `dch` and `dress` solve SAT problems. */
enum {
    MOST_ANDS = 2000000,
    MOST_LEVELS = 40000,
    MOST_ANDS_RESTRUCTURED = 20000,
    MOST_ANDS_NAMED = 300000
};

static const GateType lut = {.cell = "$lut", .name = "lut", .ac0 = 1, .aig = 1};

/* A cover that only passes its input on takes no LUT. */
static const GateType *type_of(guint inputs, const Cover *cover) {
    bool buffer = inputs == 1 && cover->count == 1 && cover->cubes[0] == (cover->value ? '1' : '0');
    return buffer ? &graph_alias : &lut;
}

static bool check_size(const Aig *aig, GError **error) {
    const Strash *strash = aig->strash;
    g_autofree guint *level = g_new0(guint, strash->variables);
    guint depth = 0;
    for (guint v = 1; v < strash->variables; v++)
        if (aig->used[v] && strash_is_and(strash, v)) {
            level[v] = 1 + MAX(level[strash->fanins[v].low / 2], level[strash->fanins[v].high / 2]);
            depth = MAX(depth, level[v]);
        }
    return (aig->ands <= MOST_ANDS && depth <= MOST_LEVELS) ||
           fail_input(error,
                      "%u ANDs in %u levels are over the limit for mapping to LUTs, of %d in %d; "
                      "--model aig and --model cells have no such limit",
                      aig->ands, depth, MOST_ANDS, MOST_LEVELS);
}

static GString *ports_of(const Aig *aig, const GArray *ends, bool with_unused) {
    const Strash *strash = aig->strash;
    GString *text = g_string_new(".model netlist\n.inputs V0\n");
    for (guint v = 1; v < strash->variables; v++)
        if ((with_unused || aig->used[v]) && !strash_is_and(strash, v))
            g_string_append_printf(text, ".inputs V%u\n", v);
    for (guint i = 0; i < ends->len; i++)
        g_string_append_printf(text, ".outputs E%u\n", i);
    return text;
}

static GString *blif_of(const Aig *aig, const GArray *ends, bool with_unused) {
    const Strash *strash = aig->strash;
    GString *text = ports_of(aig, ends, with_unused);
    for (guint v = 1; v < strash->variables; v++) {
        StrashFanins in = strash->fanins[v];
        if (aig->used[v] && strash_is_and(strash, v))
            g_string_append_printf(text, ".names V%u V%u V%u\n%u%u 1\n", in.low / 2, in.high / 2, v,
                                   ~in.low & 1, ~in.high & 1);
    }
    for (guint i = 0; i < ends->len; i++) {
        guint literal = aig->literals[g_array_index(ends, End, i).node];
        if (literal <= LITERAL_TRUE)
            g_string_append_printf(text, ".names E%u\n %u\n", i, literal);
        else
            g_string_append_printf(text, ".names V%u E%u\n%u 1\n", literal / 2, i, ~literal & 1);
    }
    return g_string_append(text, ".end\n");
}

/* Ranks the nodes that could name a variable: a start point, then a named gate, then a gate with a
 * source location. */
static int merit(const Netlist *netlist, guint index) {
    const Node *node = graph_node(netlist->graph, index);
    if (!netlist_cover_of(netlist, index)->cubes)
        return 3;
    return node->name[0] != GRAPH_UNNAMED ? 2 : node->source != NULL;
}

/* By variable: the first node that has it, of those with most merit; or NO_NODE. */
static guint *name_variables(const Netlist *netlist, const guint *order, const Aig *aig) {
    guint *owners = g_new0(guint, aig->strash->variables);
    for (guint v = 0; v < aig->strash->variables; v++)
        owners[v] = NO_NODE;
    for (guint i = 0; i < netlist->covers->len; i++) {
        guint *owner = &owners[aig->literals[order[i]] / 2];
        if (merit(netlist, order[i]) > (*owner == NO_NODE ? 0 : merit(netlist, *owner)))
            *owner = order[i];
    }
    return owners;
}

/* `if -t` holds each end to its own least depth, and not to that of the deepest. */
static AbcNetwork *run_abc(const Runner *runner, const Aig *aig, const GArray *ends, guint width,
                           bool naming, GError **error) {
    g_autoptr(GString) blif = blif_of(aig, ends, false);
    g_autofree char *commands = g_strdup_printf(
        "strash; %sif -t -K %u%s", aig->ands <= MOST_ANDS_RESTRUCTURED ? "dch -f; " : "", width,
        naming ? "; dress in.blif" : "");
    job_progress(runner->job, "ABC is mapping the netlist");
    return abc_transform(runner, blif, commands, width, error);
}

/* Naming changes no LUT. `topo` drops the LUTs' names, so that `dress` can give them new ones. */
static AbcNetwork *run_abc_by_cone(const Runner *runner, const Netlist *netlist, const guint *order,
                                   const Aig *aig, guint width, bool naming, GError **error) {
    g_autoptr(GString) luts = ports_of(aig, netlist->graph->ends, true);
    job_progress(runner->job, "ABC is mapping each endpoint's logic");
    if (!cone_luts_append(runner, netlist, order, aig->literals, width, luts, error))
        return NULL;
    g_string_append(luts, ".end\n");
    if (!naming)
        return runner_write(runner, "out.blif", luts->str, (gssize)luts->len, error)
                   ? abc_read(runner, "out.blif", width, error)
                   : NULL;
    g_autoptr(GString) gates = blif_of(aig, netlist->graph->ends, true);
    return runner_write(runner, "gates_in.blif", gates->str, (gssize)gates->len, error)
               ? abc_transform(runner, luts, "topo; dress gates_in.blif", width, error)
               : NULL;
}

/* ABC's result, as it is added to the graph. */
typedef struct {
    TimingGraph *graph;
    const Aig *aig;
    const guint *owners;
    guint *results; /* by end: its new node; or 0, which no new node is */
} Mapping;

/* The number after `letter` in a name, which ABC may have added to; or `limit`. */
static guint number_in(const char *name, char letter, guint limit) {
    const char *at = strchr(name, letter);
    guint64 number = at ? g_ascii_strtoull(at + 1, NULL, 10) : limit;
    return (guint)MIN(number, limit);
}

static guint add_signal(const Mapping *mapping, const char *name) {
    TimingGraph *graph = mapping->graph;
    guint variables = mapping->aig->strash->variables;
    guint variable = number_in(name, 'V', variables), end = number_in(name, 'E', graph->ends->len);
    guint like = variable < variables ? mapping->owners[variable] : NO_NODE;
    if (like != NO_NODE && variable > 0 && name[0] == 'V' && !strchr(name, '_') &&
        !strash_is_and(mapping->aig->strash, variable))
        return like;
    if (end < graph->ends->len)
        like = graph_end(graph, end)->node;
    if (end < graph->ends->len && name[0] == 'E' && !strchr(name, '_'))
        mapping->results[end] = graph->nodes->len;
    Node node = like == NO_NODE ? (Node){.name = graph_no_name} : *graph_node(graph, like);
    if (variable < variables && node.name[0] != GRAPH_UNNAMED &&
        (mapping->aig->literals[like] & 1) != (strstr(name, "_inv") != NULL)) {
        g_autofree char *complement = g_strconcat("~", node.name, NULL);
        node.name = g_string_chunk_insert(graph->strings, complement);
    }
    return graph_add(graph, (Node){.name = node.name, .source = node.source, .line = node.line});
}

/* False if the network lacks one of the ends. */
static bool add_network(const Mapping *mapping, const AbcNetwork *network) {
    g_autofree guint *nodes = g_new0(guint, network->signals->len + 1);
    for (guint s = 0; s < network->signals->len; s++)
        nodes[s] = add_signal(mapping, abc_signal(network, s)->name);
    for (guint s = 0; s < network->signals->len; s++) {
        const AbcSignal *signal = abc_signal(network, s);
        guint inputs[ABC_MOST_INPUTS] = {0};
        for (guint i = 0; i < signal->count; i++)
            inputs[i] = nodes[signal->in[i]];
        Cover cover = {.cubes = signal->cubes, .count = signal->cube_count, .value = signal->value};
        if (signal->cubes)
            graph_drive(mapping->graph, nodes[s], type_of(signal->count, &cover), inputs,
                        signal->count);
    }
    for (guint i = 0; i < mapping->graph->ends->len; i++)
        if (!mapping->results[i])
            return false;
    return true;
}

/* Makes a LUT of each cover. Returns by node whether it depends on one that is too wide. */
static bool *take_covers_as_luts(const Netlist *netlist, const guint *order, guint width) {
    bool *too_wide = g_new0(bool, netlist->covers->len + 1);
    for (guint k = 0; k < netlist->covers->len; k++) {
        Node *node = graph_node(netlist->graph, order[k]);
        if (node->count > 0)
            node->type = type_of(node->count, netlist_cover_of(netlist, order[k]));
        too_wide[order[k]] = node->count > width;
        for (guint i = 0; i < node->count; i++)
            too_wide[order[k]] |= too_wide[graph_input(netlist->graph, node, i)];
    }
    return too_wide;
}

/* Each end takes the shallower of its given and its mapped cone. In a tie it keeps the given LUTs,
 * unless ABC's network is shallower overall. */
static bool choose_cones(TimingGraph *graph, const guint *results, const bool *too_wide,
                         GError **error) {
    g_autofree int *level = levels_find(graph, false, error);
    if (!level)
        return false;
    int given_depth = 0, mapped_depth = 0;
    for (guint i = 0; i < graph->ends->len; i++) {
        given_depth = MAX(given_depth, level[graph_end(graph, i)->node]);
        mapped_depth = MAX(mapped_depth, level[results[i]]);
    }
    for (guint i = 0; i < graph->ends->len; i++) {
        End *end = graph_end(graph, i);
        if (graph_node(graph, end->node)->count > 0 &&
            (too_wide[end->node] ||
             level[results[i]] < level[end->node] + (mapped_depth < given_depth)))
            end->node = results[i];
    }
    return true;
}

bool netlist_map_luts(const Runner *runner, Netlist *netlist, const guint *order, guint width,
                      bool by_cone, GError **error) {
    TimingGraph *graph = netlist->graph;
    g_auto(Aig) aig = covers_to_aig(netlist, order);
    g_autofree guint *owners = name_variables(netlist, order, &aig);
    g_autofree guint *results = g_new0(guint, graph->ends->len + 1);
    bool naming = false;
    for (guint index = 0; aig.ands <= MOST_ANDS_NAMED && index < netlist->covers->len; index++)
        naming = naming || graph_node(graph, index)->line > 0 || graph_node(graph, index)->source;
    Mapping mapping = {.graph = graph, .aig = &aig, .owners = owners, .results = results};
    naming = naming && aig.ands > 0;
    if (!check_size(&aig, error))
        return false;
    g_autoptr(AbcNetwork) network =
        by_cone ? run_abc_by_cone(runner, netlist, order, &aig, width, naming, error)
                : run_abc(runner, &aig, graph->ends, width, naming, error);
    if (!network)
        return false;
    g_autofree bool *too_wide = take_covers_as_luts(netlist, order, width);
    return (add_network(&mapping, network) || abc_fail(runner, error)) &&
           choose_cones(graph, results, too_wide, error);
}
