#include "optimize/guarded.h"

#include "net/instance.h"
#include "net/rewrite.h"

enum { MOST_USABLE = 400 }; /* wires of the guard, beyond those that the adviser must have */

static Bus port_bus(const Net *net, const char *name) {
    return net_find_port(net, name)->bus;
}

static void add_usable(Guarded *guarded, bool *usable, Wire wire) {
    if (!usable[wire] && wire > WIRE_1)
        bus_push(guarded->guard, &guarded->usable, wire);
    usable[wire] = true;
}

/* The value of `seen` does not depend on the advice, but mapping may have wired it through LUTs
 * that do. The adviser reads it, so it is rebuilt with the advice at 0 to avoid a loop. */
static Bus seen_without_advice(Net *guard) {
    g_autoptr(Net) copy = rewrite_net(guard);
    g_autoptr(GArray) inputs = net_sources(copy), drivers = net_sources(guard);
    int count = (int)drivers->len;
    for (int i = count - port_bus(guard, "advice").width; i < count; i++)
        g_array_index(drivers, Wire, i) = WIRE_0;
    return net_instance(guard, copy, (Bus){(Wire *)(void *)inputs->data, count},
                        (Bus){(Wire *)(void *)drivers->data, count}, port_bus(copy, "seen"));
}

/* The adviser may reuse the guard's intermediate signals. */
static void find_usable(Guarded *guarded, bool folded) {
    Net *guard = guarded->guard;
    g_autofree bool *usable = g_new0(bool, net_size(guard));
    g_autoptr(GArray) sources = net_sources(guard);
    Bus seen = guarded->seen;
    for (int i = 0; !folded && i < (int)sources->len - guarded->advice.width; i++)
        add_usable(guarded, usable, g_array_index(sources, Wire, i));
    for (int i = 0; i < seen.width; i++)
        add_usable(guarded, usable, seen.bit[i]);
    Wire most = guarded->usable.width + MOST_USABLE;
    for (Wire wire = 0; wire < net_size(guard); wire++) {
        const Gate *gate = net_gate(guard, wire);
        bool follows = gate->fanin > 0 && (Wire)guarded->usable.width < most;
        for (int i = 0; i < gate->fanin; i++)
            follows = follows && usable[gate->in[i]];
        if (follows)
            add_usable(guarded, usable, wire);
    }
}

/* Sets the rows of one block, from the guard's answers to no advice and to each move alone. */
static void probe_block(const Guarded *guarded, Simulator *simulator, Signals inputs,
                        const Rows *inner, size_t block, const Rows *rows) {
    const Luts *luts = guarded->luts;
    int ports = inner->inputs.count,
        outputs = luts->outputs - guarded->usable.width - guarded->seen.width;
    int moves = guarded->advice.width;
    g_auto(Signals) unadvised = signals_new(outputs, 1);
    g_autofree const Block **allowed = g_new(const Block *, inner->allowed.count),
                           **before = g_new(const Block *, outputs);
    for (int i = 0; i < ports; i++)
        *signal_at(inputs, i) = signal_at(inner->inputs, i)[block];
    for (int k = 0; k < inner->allowed.count; k++)
        allowed[k] = signal_at(inner->allowed, k) + block;
    for (int k = moves; k >= 0; k--) {
        Block *advice =
            k < moves ? signal_at(inputs, ports + (int)(guarded->advice.bit[k] -
                                                        port_bus(guarded->guard, "advice").bit[0]))
                      : NULL;
        if (advice)
            memset(advice, 0xff, sizeof(Block));
        simulator_run(simulator, luts, inputs, 0, 1);
        simulator->kernel->judge[inner->encoding](signal_at(rows->allowed, 2 * k) + block,
                                                  simulator->outputs, outputs, allowed, 1);
        if (advice) {
            simulator->kernel->judge[ENCODING_EXACT](signal_at(rows->allowed, 2 * k + 1) + block,
                                                     simulator->outputs, outputs, before, 1);
            memset(advice, 0, sizeof(Block));
            continue;
        }
        for (int out = 0; out < outputs; out++)
            before[out] = memcpy(signal_at(unadvised, out), simulator->outputs[out], sizeof(Block));
        for (int i = 0; i < guarded->usable.width; i++)
            signal_at(rows->inputs, i)[block] =
                *simulator->outputs[luts->outputs - guarded->usable.width + i];
    }
}

static Rows rows_behind(const Guarded *guarded, const Rows *inner) {
    Rows rows =
        rows_new(ENCODING_PRIORITY, guarded->usable.width, guarded->advice.width, inner->blocks);
    g_autoptr(Simulator) simulator = simulator_new(guarded->luts);
    g_auto(Signals) inputs = signals_new(guarded->luts->inputs, 1);
    for (size_t block = 0; block < inner->blocks; block++)
        probe_block(guarded, simulator, inputs, inner, block, &rows);
    return rows;
}

/* A net with the search's ports, and as yet no outputs. */
static Net *blank_adviser(const Guarded *guarded) {
    Net *net = net_new(ARCH_FPGA);
    net_input(net, "usable", guarded->usable.width);
    return net;
}

static PathRows paths_behind(const Relation *relation, const Luts *luts, Rng *rng) {
    const Guarded *guarded = (const Guarded *)relation;
    g_autoptr(Net) like = blank_adviser(guarded);
    net_output(like, "advice", bus_new(like, guarded->advice.width));
    g_autoptr(Net) adviser = luts_to_net(luts, like), core = guarded_join(guarded, adviser);
    g_autoptr(Luts) whole = luts_from_net(core, luts->width, (int)net_size(core));
    PathRows paths = guarded->inner->paths(guarded->inner, whole, rng);
    g_auto(Rows) inner = paths.rows;
    paths.rows = rows_behind(guarded, &inner);
    paths.work += 300 * (int64_t)whole->size + (int64_t)inner.blocks * (luts->outputs + 1) *
                                                   guarded->luts->size *
                                                   kernel_work(luts->width, 1);
    return paths;
}

Guarded *guarded_new(const Rules *rules, Net *guard, const Net *like, const Relation *inner,
                     bool folded) {
    Guarded *guarded = g_new(Guarded, 1);
    *guarded = (Guarded){{.leading = inner->leading, .paths = inner->paths ? paths_behind : NULL},
                         inner,
                         like,
                         guard};
    for (Move rank = rules->moves; rank-- > 0;)
        bus_push(guard, &guarded->advice,
                 port_bus(guard, "advice").bit[rules->preference ? rules->preference[rank] : rank]);
    guarded->seen = seen_without_advice(guard);
    find_usable(guarded, folded);
    net_output(guard, "usable", guarded->usable);
    guarded->luts = luts_from_net(guard, LUT_INPUTS, (int)net_size(guard));
    guarded->relation.rows = rows_behind(guarded, &inner->rows);
    return guarded;
}

void guarded_free(Guarded *guarded) {
    rows_clear(&guarded->relation.rows);
    luts_free(guarded->luts);
    net_free(guarded->guard);
    g_free(guarded);
}

Net *guarded_adviser(const Guarded *guarded, const Net *adviser) {
    const Net *guard = guarded->guard;
    Net *net = blank_adviser(guarded);
    g_autofree Wire *map = g_new0(Wire, net_size(guard));
    g_autoptr(GArray) ports = net_sources(guard), sources = net_sources(adviser);
    Bus seen = guarded->seen, drivers = {0}, ordered = {0};
    map[WIRE_1] = WIRE_1;
    for (int i = 0; i < guarded->usable.width; i++)
        map[guarded->usable.bit[i]] = port_bus(net, "usable").bit[i];
    for (int i = 0; i < (int)sources->len - seen.width; i++)
        bus_push(net, &drivers, map[g_array_index(ports, Wire, i)]);
    for (int i = 0; i < seen.width; i++)
        bus_push(net, &drivers, map[seen.bit[i]]);
    Bus advice = net_instance(net, adviser, (Bus){(Wire *)(void *)sources->data, (int)sources->len},
                              drivers, port_bus(adviser, "advice"));
    for (int k = 0; k < advice.width; k++)
        bus_push(net, &ordered,
                 advice.bit[guarded->advice.bit[k] - port_bus(guard, "advice").bit[0]]);
    net_output(net, "advice", ordered);
    net_sweep(net);
    return net;
}
