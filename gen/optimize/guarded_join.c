/* Joins a guard and its adviser into one net, and splits them again. */
#include "net/instance.h"
#include "net/rewrite.h"
#include "optimize/guarded.h"

#define UNKNOWN UINT32_MAX

/* By wire of the guard, its wire in `core`: for now only the constants and the inputs. */
static Wire *map_ports(const Net *guard, const Net *core) {
    Wire *map = memset(g_new(Wire, net_size(guard)), 0xff, net_size(guard) * sizeof(Wire));
    g_autoptr(GArray) own = net_sources(guard), shared = net_sources(core);
    map[WIRE_0] = WIRE_0;
    map[WIRE_1] = WIRE_1;
    for (guint i = 0; i < shared->len; i++)
        map[g_array_index(own, Wire, i)] = g_array_index(shared, Wire, i);
    return map;
}

/* Makes each of the guard's LUTs whose inputs are there. */
static void add_guard(const Rewrite *guard) {
    for (Wire wire = 0; wire < net_size(guard->from); wire++) {
        const Gate *gate = net_gate(guard->from, wire);
        bool ready = gate_is_logic(gate) && guard->map[wire] == UNKNOWN;
        for (int i = 0; i < gate->fanin; i++)
            ready = ready && guard->map[gate->in[i]] != UNKNOWN;
        if (!ready)
            continue;
        Wire size = net_size(guard->to);
        guard->map[wire] = net_lut(guard->to, rewrite_inputs(guard, gate), gate->table);
        if (guard->map[wire] >= size)
            net_name(guard->to, guard->map[wire], GUARD_PREFIX "%u", wire);
    }
}

Net *guarded_join(const Guarded *guarded, const Net *adviser) {
    Rewrite whole = rewrite_begin(guarded->like);
    g_autofree Wire *map = map_ports(guarded->guard, whole.to);
    g_autoptr(GArray) sinks = net_sinks(guarded->guard);
    Rewrite part = {guarded->guard, whole.to, map};
    Bus usable = {0};
    add_guard(&part);
    for (int i = 0; i < guarded->usable.width; i++)
        bus_push(whole.to, &usable, map[guarded->usable.bit[i]]);
    Bus advice = net_instance_ports(whole.to, adviser, PORTS("usable"), usable, PORTS("advice"));
    for (int k = 0; k < advice.width; k++)
        map[guarded->advice.bit[k]] = advice.bit[k];
    add_guard(&part);
    for (guint k = 0; k < sinks->len; k++)
        g_array_index(sinks, Wire, k) = map[g_array_index(sinks, Wire, k)];
    return rewrite_end(&whole, &g_array_index(sinks, Wire, 0));
}

static void map_names(const Net *guard, const Net *core, Wire *map) {
    for (Wire wire = 0; wire < net_size(core); wire++) {
        const char *name = net_gate(core, wire)->name;
        guint64 own = 0;
        if (name && g_str_has_prefix(name, GUARD_PREFIX) &&
            g_ascii_string_to_unsigned(name + strlen(GUARD_PREFIX), 10, 0, net_size(guard) - 1,
                                       &own, NULL) &&
            gate_is_logic(net_gate(guard, (Wire)own)))
            map[own] = wire;
    }
}

/* Any pin of a guard's LUT with no other known driver must carry advice. A file need
 * not keep the pins' order, so with `most_open` over 1 this is a guess, which the rows then test.
 */
static void match_pins(const Net *guard, const Gate *gate, const Gate *made, int most_open,
                       Wire *map) {
    Wire advice[LUT_INPUTS], spare[LUT_INPUTS];
    int open = 0, spares = 0;
    for (int i = 0; i < gate->fanin; i++)
        if (map[gate->in[i]] == UNKNOWN && net_gate(guard, gate->in[i])->kind == GATE_SOURCE)
            advice[open++] = gate->in[i];
    for (int pin = 0; pin < made->fanin; pin++) {
        bool known = false;
        for (int i = 0; i < gate->fanin; i++)
            known = known || map[gate->in[i]] == made->in[pin];
        if (!known)
            spare[spares++] = made->in[pin];
    }
    for (int k = 0; open == spares && open <= most_open && k < open; k++)
        map[advice[k]] = spare[k];
}

static void map_advice(const Net *guard, const Net *core, Wire *map) {
    for (int most_open = 1; most_open <= LUT_INPUTS; most_open++)
        for (Wire wire = 0; wire < net_size(guard); wire++)
            if (map[wire] != UNKNOWN && gate_is_logic(net_gate(guard, wire)))
                match_pins(guard, net_gate(guard, wire), net_gate(core, map[wire]), most_open, map);
}

/* UNKNOWN if the wire depends on an input that the adviser may not read. */
static Wire copy_cone(const Rewrite *rewrite, Wire wire) {
    const Gate *gate = net_gate(rewrite->from, wire);
    if (rewrite->map[wire] != UNKNOWN || !gate_is_logic(gate))
        return rewrite->map[wire];
    for (int i = 0; i < gate->fanin; i++)
        if (copy_cone(rewrite, gate->in[i]) == UNKNOWN)
            return UNKNOWN;
    return rewrite->map[wire] = net_lut(rewrite->to, rewrite_inputs(rewrite, gate), gate->table);
}

Net *guarded_split(const Guarded *guarded, const Net *core) {
    g_autofree Wire *in_core = map_ports(guarded->guard, core);
    g_autofree Wire *map = memset(g_new(Wire, net_size(core)), 0xff, net_size(core) * sizeof(Wire));
    g_autoptr(Net) net = net_new(ARCH_FPGA);
    Bus usable = net_input(net, "usable", guarded->usable.width), advice = {0};
    map_names(guarded->guard, core, in_core);
    map_advice(guarded->guard, core, in_core);
    for (int i = 0; i < usable.width; i++)
        if (in_core[guarded->usable.bit[i]] != UNKNOWN)
            map[in_core[guarded->usable.bit[i]]] = usable.bit[i];
    map[WIRE_0] = WIRE_0;
    map[WIRE_1] = WIRE_1;
    for (int k = 0; k < guarded->advice.width; k++) {
        Wire wire = in_core[guarded->advice.bit[k]];
        bus_push(net, &advice,
                 wire == UNKNOWN ? WIRE_0 : copy_cone(&(Rewrite){core, net, map}, wire));
        if (advice.bit[k] == UNKNOWN)
            return NULL;
    }
    net_output(net, "advice", advice);
    net_sweep(net);
    g_autoptr(Luts) luts = luts_from_net(net, LUT_INPUTS, (int)net_size(net));
    const Relation *relation = &guarded->relation;
    g_auto(PathRows) paths =
        relation->paths ? relation->paths(relation, luts, &(Rng){0}) : (PathRows){0};
    return rows_hold(&relation->rows, luts) && rows_hold(&paths.rows, luts) ? g_steal_pointer(&net)
                                                                            : NULL;
}
