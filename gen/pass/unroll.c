#include "net/bus.h"
#include "pass/passes.h"

/* Unrolling is ternary simulation with wires for values. UNKNOWN is its X: a value that is no
 * function of the first inputs, such as the state before them. */
static const Wire UNKNOWN = UINT32_MAX;

static void run_cycle(const Net *net, Net *to, Wire *map) {
    for (Wire wire = 0; wire < net_size(net); wire++) {
        const Gate *gate = net_gate(net, wire);
        if (!gate_is_logic(gate))
            continue;
        Wire a = map[gate->in[0]], b = map[gate->in[gate->fanin - 1]];
        if (gate->kind == GATE_NOT)
            map[wire] = a == UNKNOWN ? UNKNOWN : net_not(to, a);
        else if (a == UNKNOWN || b == UNKNOWN)
            map[wire] = a == WIRE_0 || b == WIRE_0 ? WIRE_0 : UNKNOWN;
        else
            map[wire] = net_and(to, a, b);
    }
}

static void clock_edge(const Net *net, Wire *map, bool held) {
    g_autofree Wire *before = g_memdup2(map, net_size(net) * sizeof(Wire));
    net_foreach_port (net, port)
        for (int i = 0; i < port->bus.width; i++)
            if (port->kind == PORT_REGISTER)
                map[port->bus.bit[i]] = before[port->next.bit[i]];
            else if (port->kind == PORT_INPUT && !held)
                map[port->bus.bit[i]] = UNKNOWN;
}

Net *unroll_net(const Net *net, int clocks, bool held, const char **loose) {
    g_autoptr(Net) to = net_new(ARCH_FPGA);
    g_autofree Wire *map = g_new0(Wire, net_size(net));
    map[WIRE_1] = WIRE_1;
    net_foreach_port (net, port) {
        bool data = port->kind == PORT_INPUT && strcmp(port->name, "clk") != 0;
        Bus bus = data ? net_input(to, port->name, port->bus.width) : (Bus){0};
        for (int i = 0; port->kind != PORT_OUTPUT && i < port->bus.width; i++)
            map[port->bus.bit[i]] = data ? bus.bit[i] : UNKNOWN;
    }
    for (run_cycle(net, to, map); clocks-- > 0; run_cycle(net, to, map))
        clock_edge(net, map, held);
    net_foreach_port_of (net, PORT_OUTPUT, port) {
        Bus bus = bus_new(to, port->bus.width);
        *loose = port->name;
        for (int i = 0; i < bus.width; i++)
            if ((bus.bit[i] = map[port->bus.bit[i]]) == UNKNOWN)
                return NULL;
        net_output(to, port->name, bus);
    }
    net_sweep(to);
    return g_steal_pointer(&to);
}
