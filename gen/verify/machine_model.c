#include "verify/machine_model.h"

#include "net/instance.h"

typedef struct {
    const Unrolled *machine;
    Net *net;
    Bus sources, sinks; /* of the netlist, in the order in which `cycle` has them */
    int undefined_bits;
    Bus undefined; /* a word for each cycle of a step; empty where they are all 0 */
} Builder;

/* What the machine shows in a state, and its state after the clock. */
typedef struct {
    Wire done;
    Bus outputs, next;
} Cycle;

static const Port *own_port(const Builder *b, const char *name) {
    return net_find_port(b->machine->netlist->net, name);
}

static Bus own_bus(const Builder *b, const char *name) {
    return own_port(b, name) ? own_port(b, name)->bus : (Bus){0};
}

static Builder builder_new(const Unrolled *machine) {
    Builder b = {machine, net_new(ARCH_FPGA)};
    const Net *ports = machine->contract->ports;
    const Port *latches = own_port(&b, "latches");
    bus_extend(b.net, &b.sources, own_bus(&b, "plygate_reset"));
    bus_extend(b.net, &b.sources, own_bus(&b, "plygate_go"));
    bus_extend(b.net, &b.sinks, own_bus(&b, "plygate_done"));
    net_foreach_port (ports, port)
        bus_extend(b.net, port->kind == PORT_INPUT ? &b.sources : &b.sinks,
                   own_port(&b, port->name)->bus);
    bus_extend(b.net, &b.sources, own_bus(&b, "latches"));
    bus_extend(b.net, &b.sources, own_bus(&b, UNDEFINED_PORT));
    bus_extend(b.net, &b.sinks, latches ? latches->next : (Bus){0});
    b.undefined_bits = own_bus(&b, UNDEFINED_PORT).width;
    return b;
}

static Cycle cycle(const Builder *b, int index, Bus state, Bus question, Wire reset, Wire go) {
    Net *net = b->net;
    Bus drivers = {0};
    bus_extend(net, &drivers, BUS(reset, go));
    bus_extend(net, &drivers, question);
    bus_extend(net, &drivers, state);
    bus_extend(net, &drivers,
               b->undefined.width
                   ? bus_slice(b->undefined, index * b->undefined_bits, b->undefined_bits)
                   : bus_new(net, b->undefined_bits));
    Bus all = net_instance(net, b->machine->netlist->net, b->sources, drivers, b->sinks);
    int outputs = all.width - 1 - state.width;
    return (Cycle){all.bit[0], bus_slice(all, 1, outputs),
                   bus_slice(all, 1 + outputs, state.width)};
}

/* `unset` has the first values of the registers that the source does not initialise. */
static Bus after_reset(const Builder *b, Bus unset, Bus question) {
    Bus state = bus_new(b->net, unset.width);
    for (int i = 0; i < state.width; i++) {
        char initial = b->machine->netlist->initial[i];
        state.bit[i] = initial == 'x' ? unset.bit[i] : initial == '1' ? WIRE_1 : WIRE_0;
    }
    for (int edge = 0; edge < MACHINE_RESET_EDGES + MACHINE_REST_EDGES; edge++)
        state =
            cycle(b, edge, state, question, edge < MACHINE_RESET_EDGES ? WIRE_1 : WIRE_0, WIRE_0)
                .next;
    return state;
}

static Wire differ(Net *net, Bus a, Bus b) {
    return net_any(net, bus_xor(net, a, b));
}

typedef struct {
    Bus answer;
    Wire broken;    /* the answer is late, or it changes */
    Bus state;      /* once `done` has fallen, or has stayed for the edges of rest */
    Wire answering; /* it has stayed */
    Wire settled;   /* and another cycle would change no register */
} UnrolledTransaction;

/* Unrolls every cycle, and selects the answer and the final state from the cycles in which they
 * occur. */
static UnrolledTransaction transact(const Builder *b, Bus state, Bus question) {
    Net *net = b->net;
    const Unrolled *machine = b->machine;
    int rest = machine->handshake ? MACHINE_REST_EDGES : 0;
    Cycle before = cycle(b, 0, state, question, WIRE_0, WIRE_1);
    UnrolledTransaction t = {.answer = bus_new(net, before.outputs.width),
                             .state = bus_new(net, state.width)};
    Wire waiting = WIRE_1;
    Bus high = bus_new(net, rest + 1); /* bit j: `done` came j edges ago, and has stayed */
    for (int edge = 1; edge <= machine->cycles + rest; edge++) {
        Cycle now = cycle(b, edge, before.next, question, WIRE_0, WIRE_0);
        Wire stood = net_any(net, bus_slice(high, 0, rest));
        Wire changes = differ(net, now.outputs, before.outputs);
        t.broken = net_or(net, t.broken, net_all(net, BUS(stood, now.done, changes)));
        for (int j = rest; j > 0; j--)
            high.bit[j] = net_and(net, high.bit[j - 1], now.done);
        Wire ready = machine->handshake ? now.done : edge == machine->cycles ? WIRE_1 : WIRE_0;
        high.bit[0] = edge <= machine->cycles ? net_and(net, waiting, ready) : WIRE_0;
        waiting = net_and(net, waiting, net_not(net, high.bit[0]));
        t.answer = bus_or(net, t.answer, bus_when(net, high.bit[0], now.outputs));
        Wire ends = net_or(net, high.bit[rest], net_and(net, stood, net_not(net, now.done)));
        t.state = bus_or(net, t.state, bus_when(net, ends, before.next));
        t.answering = machine->handshake ? net_or(net, t.answering, high.bit[rest]) : WIRE_0;
        if (machine->handshake && b->undefined_bits == 0) {
            Wire still = net_not(net, differ(net, now.next, before.next));
            t.settled = net_or(net, t.settled, net_and(net, high.bit[rest], still));
        }
        before = now;
    }
    t.broken = net_or(net, t.broken, waiting);
    return t;
}

Net *machine_first_answer(const Unrolled *machine) {
    Builder b = builder_new(machine);
    const Net *ports = machine->contract->ports;
    Bus question = {0};
    net_foreach_port_of (ports, PORT_INPUT, port)
        bus_extend(b.net, &question, net_input(b.net, port->name, port->bus.width));
    Bus state = after_reset(&b, bus_new(b.net, own_bus(&b, "latches").width), question);
    Bus answer = transact(&b, state, question).answer;
    net_foreach_port_of (ports, PORT_OUTPUT, port)
        net_output(b.net, port->name, bus_slice(answer, port->offset, port->bus.width));
    net_sweep(b.net);
    return b.net;
}

static Bus optional_input(Net *net, const char *name, int width) {
    return width ? net_input(net, name, width) : (Bus){0};
}

/* The model's register: whether the reset is over, whether an answer stands, the question that is
 * held for it, and the machine's own state. */
static Bus pack(Net *net, Wire answering, Bus question, Bus state) {
    Bus all = {0};
    bus_extend(net, &all, BUS(WIRE_1, answering));
    bus_extend(net, &all, bus_when(net, answering, question));
    bus_extend(net, &all, state);
    return all;
}

Net *machine_model(const Unrolled *machine, const Net *judge) {
    Builder b = builder_new(machine);
    Net *net = b.net;
    int inputs = net_port_bits(machine->contract->ports, PORT_INPUT);
    int latches = own_bus(&b, "latches").width;
    /* The state is stored relative to one reset state. So the bits that are always the same at rest
     * are always 0, as the model's own reset leaves them, and ABC can remove them at once. */
    Bus base = after_reset(&b, bus_new(net, latches), bus_new(net, inputs));
    Wire ask = net_input(net, "ask", SCALAR).bit[0];
    Bus question = net_input(net, "question", inputs);
    Bus initial = optional_input(net, "initial", latches);
    b.undefined = optional_input(net, "undefined",
                                 b.undefined_bits *
                                     (machine->cycles + MACHINE_RESET_EDGES + MACHINE_REST_EDGES));
    Bus stored = net_register(net, "stored", 2 + inputs + latches);
    Wire started = stored.bit[0], answering = stored.bit[1];
    Bus state = bus_xor(net, bus_slice(stored, 2 + inputs, latches), base);

    Bus fresh = bus_xor(net, after_reset(&b, initial, question), base);
    Bus on_reset = pack(net, WIRE_0, question, fresh);

    UnrolledTransaction t = transact(&b, state, question);
    /* Idle cycles do nothing to a settled machine. So its question need not be kept, and no
     * invariant has to relate that to the answer. */
    Wire unsettled = net_and(net, t.answering, net_not(net, t.settled));
    Wire settled = net_register(net, "settled", SCALAR).bit[0];
    Bus on_ask = pack(net, unsettled, question, bus_xor(net, t.state, base)), both = {0};
    bus_extend(net, &both, question);
    bus_extend(net, &both, t.answer);
    Bus verdict = net_instance_ports(net, judge, PORTS("question", "answer"), both,
                                     PORTS("admitted", "right"));
    Wire wrong = net_or(net, t.broken, net_not(net, verdict.bit[1]));

    Bus shown = bus_mux(net, answering, bus_slice(stored, 2, inputs), question);
    Cycle before = cycle(&b, 0, state, shown, WIRE_0, WIRE_0);
    Cycle after = cycle(&b, 1, before.next, shown, WIRE_0, WIRE_0);
    Wire stands = net_and(net, answering, after.done);
    Bus on_idle = pack(net, stands, shown, bus_xor(net, before.next, base));
    Wire changes = net_and(net, stands, differ(net, before.outputs, after.outputs));

    Bus next = bus_mux(net, started, bus_mux(net, ask, on_ask, on_idle), on_reset);
    Wire taken = net_and(net, verdict.bit[0], net_or(net, ask, net_not(net, settled)));
    net_set_next(net, "stored", bus_mux(net, taken, next, stored));
    net_set_next(net, "settled",
                 BUS(net_mux(net, taken, net_all(net, BUS(started, ask, t.settled)), settled)));
    net_output_bit(net, "fault",
                   net_all(net, BUS(taken, started, net_mux(net, ask, wrong, changes))));
    net_sweep(net);
    return net;
}
