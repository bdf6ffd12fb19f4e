#include "depth/covers.h"

static const GateType gate_or = {.cell = "$_OR_", .name = "or", .ac0 = 1, .aig = 1},
                      gate_not = {.cell = "$_NOT_", .name = "not", .ac0 = 1, .aig = 0};

/* A value inside a cover: a node's, or its opposite. A constant has no node. */
typedef struct {
    guint node;
    guint literal; /* in the and-inverter graph; for ac0, it is only kept for a constant */
    bool inverted;
} Operand;

typedef struct {
    TimingGraph *graph;
    bool rewriting;
    Aig aig;
    guint *inverters;    /* ac0 alone: by node, its NOT; or 0, which no new gate is */
    Operand *row, *rows; /* room for the literals of a cube, and for the cubes */
    guint *wires;        /* and for the inputs of a wide gate */
    guint target;        /* the node whose cover is being lowered */
    guint first_new;     /* the first gate that has been added for it */
} Lowering;

static Operand constant(bool value) {
    return (Operand){.node = NO_NODE, .literal = value ? LITERAL_TRUE : LITERAL_FALSE};
}

static Operand invert_if(Operand operand, bool condition) {
    operand.literal ^= condition;
    operand.inverted ^= condition;
    return operand;
}

static Operand input_of(const Lowering *lowering, guint index) {
    guint node = graph_input(lowering->graph, graph_node(lowering->graph, lowering->target), index);
    return (Operand){.node = node,
                     .literal = lowering->aig.literals ? lowering->aig.literals[node] : 0};
}

static guint add_gate(const Lowering *lowering, const GateType *type, const guint *inputs,
                      guint count) {
    const Node *target = graph_node(lowering->graph, lowering->target);
    guint gate =
        graph_add(lowering->graph,
                  (Node){.name = graph_no_name, .source = target->source, .line = target->line});
    graph_drive(lowering->graph, gate, type, inputs, count);
    return gate;
}

/* If `result` is the gate just added for the target, the target takes its place. Otherwise the
 * target becomes a wire, an inverter or a constant. */
static void settle(const Lowering *lowering, Operand result) {
    TimingGraph *graph = lowering->graph;
    Node *target = graph_node(graph, lowering->target);
    if (result.node == NO_NODE) {
        graph_drive(graph, lowering->target, NULL, NULL, 0);
    } else if (result.node >= lowering->first_new && result.node == graph->nodes->len - 1) {
        const Node *gate = graph_node(graph, result.node);
        target->type = gate->type;
        target->first = gate->first;
        target->count = gate->count;
        g_array_set_size(graph->nodes, result.node);
    } else {
        bool is_gate = result.inverted && target->type != &graph_alias;
        graph_drive(graph, lowering->target, is_gate ? &gate_not : &graph_alias, &result.node, 1);
    }
}

/* An AND, or by De Morgan's law an OR. No gate is added if the result is a constant or an operand.
 */
static Operand aig_gate(const Lowering *lowering, const GateType *type, Operand a, Operand b) {
    bool is_or = type == &gate_or;
    guint literal = strash_and(lowering->aig.strash, a.literal ^ is_or, b.literal ^ is_or) ^ is_or;
    if (literal <= LITERAL_TRUE)
        return constant(literal == LITERAL_TRUE);
    if (literal == a.literal || literal == b.literal)
        return literal == a.literal ? a : b;
    guint node = lowering->rewriting ? add_gate(lowering, type, (guint[]){a.node, b.node}, 2) : 0;
    return (Operand){.node = node, .literal = literal};
}

/* Pairs neighbours, as Yosys does with a reduction, so that each format gives the same ANDs. */
static Operand aig_tree(const Lowering *lowering, const GateType *type, const Operand *operands,
                        guint count) {
    if (count == 1)
        return operands[0];
    guint half = 1U << g_bit_nth_msf(count - 1, -1);
    Operand low = aig_tree(lowering, type, operands, half);
    return aig_gate(lowering, type, low, aig_tree(lowering, type, operands + half, count - half));
}

/* The node that has an operand's value. Each signal has one NOT, which all its readers share. */
static guint ac0_wire(const Lowering *lowering, Operand operand) {
    if (!operand.inverted)
        return operand.node;
    if (!lowering->inverters[operand.node])
        lowering->inverters[operand.node] = add_gate(lowering, &gate_not, &operand.node, 1);
    return lowering->inverters[operand.node];
}

static Operand ac0_gate(const Lowering *lowering, const GateType *type, const Operand *operands,
                        guint count) {
    if (count == 1)
        return operands[0];
    for (guint i = 0; i < count; i++)
        lowering->wires[i] = ac0_wire(lowering, operands[i]);
    return (Operand){.node = add_gate(lowering, type, lowering->wires, count)};
}

static Operand sum_of_products(const Lowering *lowering, const Cover *cover) {
    guint inputs = graph_node(lowering->graph, lowering->target)->count;
    Operand (*combine)(const Lowering *, const GateType *, const Operand *, guint) =
        lowering->inverters ? ac0_gate : aig_tree;
    if (cover->count == 0)
        return constant(!cover->value);
    for (guint row = 0; row < cover->count; row++) {
        const char *cube = cover->cubes + (size_t)row * inputs;
        guint count = 0;
        for (guint i = 0; i < inputs; i++)
            if (cube[i] != '-')
                lowering->row[count++] = invert_if(input_of(lowering, i), cube[i] == '0');
        if (count == 0)
            return constant(cover->value);
        lowering->rows[row] = combine(lowering, &netlist_and, lowering->row, count);
    }
    return invert_if(combine(lowering, &gate_or, lowering->rows, cover->count), !cover->value);
}

bool cover_is_xor(const Node *node, const Cover *cover, bool *inverted) {
    if (node->count != 2 || cover->count != 2 || memchr(cover->cubes, '-', 4) ||
        cover->cubes[0] == cover->cubes[2] || cover->cubes[1] == cover->cubes[3])
        return false;
    *inverted = (cover->cubes[0] == cover->cubes[1]) == cover->value;
    return true;
}

/* An XOR is expanded as in plygate's and Yosys's AIGER output, however its cubes are written, so
 * that it shares the same ANDs with its neighbours. */
static Operand aig_cover(const Lowering *lowering, const Cover *cover) {
    bool inverted = false;
    if (!cover_is_xor(graph_node(lowering->graph, lowering->target), cover, &inverted))
        return sum_of_products(lowering, cover);
    Operand a = input_of(lowering, 0), b = input_of(lowering, 1);
    Operand both = aig_gate(lowering, &netlist_and, a, b);
    Operand either = aig_gate(lowering, &gate_or, a, b);
    return invert_if(aig_gate(lowering, &netlist_and, invert_if(both, true), either), inverted);
}

/* Most covers of a large netlist are one AND, which stays in place unless it is trivial. */
static bool keep_and(const Lowering *lowering, const Cover *cover) {
    Node *node = graph_node(lowering->graph, lowering->target);
    if (node->count != 2 || cover->count != 1 || cover->cubes[0] == '-' || cover->cubes[1] == '-')
        return false;
    guint a = input_of(lowering, 0).literal ^ (cover->cubes[0] == '0');
    guint b = input_of(lowering, 1).literal ^ (cover->cubes[1] == '0');
    guint literal = strash_and(lowering->aig.strash, a, b);
    if (literal / 2 <= MAX(a, b) / 2)
        return false;
    lowering->aig.literals[lowering->target] = literal ^ !cover->value;
    if (lowering->rewriting)
        node->type = &netlist_and;
    return true;
}

guint64 covers_growth(const Netlist *netlist) {
    guint64 growth = 0;
    for (guint index = 0; index < netlist->covers->len; index++) {
        const Cover *cover = netlist_cover_of(netlist, index);
        size_t size = (size_t)cover->count * graph_node(netlist->graph, index)->count, literals = 0;
        for (size_t i = 0; size > 2 && i < size; i++)
            literals += cover->cubes[i] != '-';
        growth += MAX(literals, 2) - 2;
    }
    return growth;
}

static Lowering lowering_begin(const Netlist *netlist) {
    guint widest = 1;
    for (guint index = 0; index < netlist->covers->len; index++) {
        widest = MAX(widest, graph_node(netlist->graph, index)->count);
        widest = MAX(widest, netlist_cover_of(netlist, index)->count);
    }
    return (Lowering){.graph = netlist->graph,
                      .row = g_new0(Operand, widest),
                      .rows = g_new0(Operand, widest),
                      .wires = g_new0(guint, widest)};
}

static void lowering_clear(Lowering *lowering) {
    g_free(lowering->inverters);
    g_free(lowering->row);
    g_free(lowering->rows);
    g_free(lowering->wires);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lowering, lowering_clear)

static Aig build_aig(const Netlist *netlist, const guint *order, bool rewriting) {
    const TimingGraph *graph = netlist->graph;
    guint nodes = netlist->covers->len;
    g_auto(Lowering) lowering = lowering_begin(netlist);
    Aig aig = lowering.aig = (Aig){.strash = strash_new(nodes + (guint)covers_growth(netlist)),
                                   .literals = g_new0(guint, nodes + 1)};
    lowering.rewriting = rewriting;
    for (guint i = 0; i < nodes; i++) {
        const Cover *cover = netlist_cover_of(netlist, order[i]);
        lowering.target = order[i];
        lowering.first_new = graph->nodes->len;
        if (!cover->cubes) {
            aig.literals[order[i]] = strash_input(aig.strash);
        } else if (!keep_and(&lowering, cover)) {
            Operand result = aig_cover(&lowering, cover);
            aig.literals[order[i]] = result.literal;
            if (rewriting)
                settle(&lowering, result);
        }
    }
    aig.used = g_new0(bool, aig.strash->variables);
    for (guint i = 0; i < graph->ends->len; i++)
        aig.used[aig.literals[graph_end(graph, i)->node] / 2] = true;
    aig.ands = strash_mark_cones(aig.strash, aig.used);
    return aig;
}

Aig covers_to_aig(const Netlist *netlist, const guint *order) {
    return build_aig(netlist, order, false);
}

Aig covers_lower_to_aig(Netlist *netlist, const guint *order) {
    return build_aig(netlist, order, true);
}

void covers_lower_to_ac0(Netlist *netlist) {
    TimingGraph *graph = netlist->graph;
    g_auto(Lowering) lowering = lowering_begin(netlist);
    lowering.inverters = g_new0(guint, netlist->covers->len + 1);
    for (guint node = 0; node < netlist->covers->len; node++) {
        if (graph_node(graph, node)->count == 0)
            continue;
        lowering.target = node;
        lowering.first_new = graph->nodes->len;
        Operand result = sum_of_products(&lowering, netlist_cover_of(netlist, node));
        if (result.node != NO_NODE && result.inverted)
            graph_drive(graph, node, &gate_not, &result.node, 1);
        else
            settle(&lowering, result);
    }
}

void aig_clear(Aig *aig) {
    g_clear_pointer(&aig->strash, strash_free);
    g_free(aig->literals);
    g_free(aig->used);
}
