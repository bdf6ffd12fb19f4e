#include "net/instance.h"
#include "net/rewrite.h"
#include "pass/passes.h"

/* What a simulator holds on a wire. DEFINITE is 0 or 1, by the inputs. */
typedef enum { ZERO, ONE, DEFINITE, UNKNOWN } Level;

static Level gate_level(const Gate *gate, const Level *levels) {
    Level a = levels[gate->in[0]];
    if (gate->kind == GATE_NOT)
        return a > ONE ? a : a == ONE ? ZERO : ONE;
    Level b = levels[gate->in[1]];
    if (gate->kind == GATE_AND && (a == ZERO || b == ZERO))
        return ZERO;
    if (gate->kind == GATE_OR && (a == ONE || b == ONE))
        return ONE;
    if (a > ONE || b > ONE)
        return MAX(a, b);
    return gate->kind != GATE_XOR ? a : a == b ? ZERO : ONE;
}

/* Evaluates the LUT as the generic Verilog expression does. A vendor's cell never gives more X than
 * that. */
static Level lut_level(const Gate *lut, const Level *levels) {
    Level least = UNKNOWN, most = ZERO;
    for (int i = 0; i < lut->fanin; i++) {
        least = MIN(least, levels[lut->in[i]]);
        most = MAX(most, levels[lut->in[i]]);
    }
    if (least > ONE)
        return most;
    g_autoptr(Net) part = net_new(ARCH_FPGA);
    Bus inputs = net_input(part, "in", lut->fanin);
    Wire result = expand_lut(part, inputs, lut->table);
    g_autofree Level *inner = g_new0(Level, net_size(part));
    for (int i = 0; i < lut->fanin; i++)
        inner[inputs.bit[i]] = levels[lut->in[i]];
    for (Wire wire = 0; wire < net_size(part); wire++)
        if (gate_is_logic(net_gate(part, wire)))
            inner[wire] = gate_level(net_gate(part, wire), inner);
    return inner[result];
}

static Wire control(const Net *net, const char *name) {
    return net_find_port(net, name)->bus.bit[0];
}

/* A next-state function has the input NAME_q and the output NAME_d in place of a register. */
static bool is_state(const Port *port) {
    return port->kind == PORT_REGISTER ||
           g_str_has_suffix(port->name, port->kind == PORT_INPUT ? "_q" : "_d");
}

/* Marks the wires that may be X while every register is. */
static void mark_unknown(const Net *net, Level rst, Level start, bool *unknown) {
    g_autofree Level *levels = g_new0(Level, net_size(net));
    levels[WIRE_1] = ONE;
    net_foreach_port (net, port)
        for (int i = 0; port->kind != PORT_OUTPUT && i < port->bus.width; i++)
            levels[port->bus.bit[i]] = is_state(port) ? UNKNOWN : DEFINITE;
    levels[control(net, "rst")] = rst;
    levels[control(net, "start")] = start;
    for (Wire wire = 0; wire < net_size(net); wire++) {
        const Gate *gate = net_gate(net, wire);
        if (gate_is_logic(gate))
            levels[wire] = (gate->kind == GATE_LUT ? lut_level : gate_level)(gate, levels);
        unknown[wire] |= levels[wire] == UNKNOWN;
    }
}

/* What `plain` loads into a register with `rst`, or else with `start`, as wires of `net`. */
static Bus loaded(Net *net, const Net *plain, const char *name, bool rst) {
    Bus inputs = {0}, drivers = {0};
    net_foreach_port_of (plain, PORT_INPUT, port) {
        bus_extend(net, &inputs, port->bus);
        if (g_str_equal(port->name, "rst"))
            bus_push(net, &drivers, rst ? WIRE_1 : WIRE_0);
        else if (g_str_equal(port->name, "start"))
            bus_push(net, &drivers, WIRE_1);
        else
            bus_extend(net, &drivers, net_find_port(net, port->name)->bus);
    }
    return net_instance(net, plain, inputs, drivers, port_sinks(net_find_port(plain, name)));
}

static Wire lut_mux(Net *net, int width, Wire select, Wire then, Wire otherwise) {
    Truth a = truth_input(0), b = truth_input(1);
    if (width > 2)
        return net_lut(net, BUS(select, then, otherwise), (a & b) | (~a & truth_input(2)));
    Wire taken = net_lut(net, BUS(select, then), a & b);
    Wire passed = net_lut(net, BUS(select, otherwise), ~a & b);
    return net_lut(net, BUS(taken, passed), a | b);
}

static Wire behind_mux(Net *net, int width, Wire on_rst, Wire on_start, Wire next) {
    Wire rst = control(net, "rst"), start = control(net, "start");
    if (on_rst != on_start)
        return lut_mux(net, width, rst, on_rst, lut_mux(net, width, start, on_start, next));
    Wire restart = net_lut(net, BUS(rst, start), truth_input(0) | truth_input(1));
    return lut_mux(net, width, restart, on_rst, next);
}

void restart_flush_unknowns(Net **mapped, const Net *plain, int width) {
    const Net *net = *mapped;
    if (!net_find_port(net, "rst") || !net_find_port(net, "start"))
        return;
    g_autofree bool *unknown = g_new0(bool, net_size(net));
    mark_unknown(net, ONE, ZERO, unknown);
    mark_unknown(net, ONE, ONE, unknown);
    mark_unknown(net, ZERO, ONE, unknown);

    Rewrite rewrite = rewrite_begin(net);
    for (Wire wire = 0; wire < net_size(net); wire++)
        if (gate_is_logic(net_gate(net, wire)))
            rewrite_copy(&rewrite, net_gate(net, wire));
    Net *to = rewrite.to;
    Bus sinks = {0};
    net_foreach_port (net, port) {
        Bus old = port_sinks(port);
        bool held = port->kind != PORT_INPUT && is_state(port);
        Bus on_rst = held ? loaded(to, plain, port->name, true) : (Bus){0};
        Bus on_start = held ? loaded(to, plain, port->name, false) : (Bus){0};
        for (int i = 0; i < old.width; i++) {
            Wire sink = rewrite.map[old.bit[i]];
            if (held && unknown[old.bit[i]])
                sink = behind_mux(to, width, on_rst.bit[i], on_start.bit[i], sink);
            bus_push(to, &sinks, sink);
        }
    }
    to = rewrite_end(&rewrite, sinks.bit);
    net_free(*mapped);
    *mapped = to;
}
