#include "verify/definite.h"

#include "base/error.h"
#include "contract/law.h"
#include "net/aiger.h"
#include "net/bus.h"
#include "net/eval.h"
#include "verify/sat.h"

/* A ternary value in dual-rail form: whether it may be 0, and whether it may be 1. X sets both. */
typedef struct {
    Wire low, high;
} Rails;

static Rails rails_of(Net *net, Wire wire) {
    return (Rails){net_not(net, wire), wire};
}

static bool is_data(const Port *port) {
    return port->kind == PORT_INPUT && !g_str_equal(port->name, UNDEFINED_PORT);
}

/* A new net with the inputs of `from`, except its undefined bits. */
static Net *with_inputs_of(const Net *from) {
    Net *net = net_new(ARCH_FPGA);
    net_foreach_port (from, port)
        if (is_data(port))
            net_input(net, port->name, port->bus.width);
    return net;
}

static void run_gates(Net *net, const Net *from, Rails *map) {
    map[WIRE_0] = rails_of(net, WIRE_0);
    map[WIRE_1] = rails_of(net, WIRE_1);
    for (Wire wire = 0; wire < net_size(from); wire++) {
        const Gate *gate = net_gate(from, wire);
        if (!gate_is_logic(gate))
            continue;
        Rails a = map[gate->in[0]], b = map[gate->in[gate->fanin - 1]];
        if (gate->kind == GATE_NOT)
            map[wire] = (Rails){a.high, a.low};
        else if (a.low == net_not(net, a.high) && b.low == net_not(net, b.high))
            map[wire] = rails_of(net, net_and(net, a.high, b.high));
        else
            map[wire] = (Rails){net_or(net, a.low, b.low), net_and(net, a.high, b.high)};
    }
}

/* Unrolls the AIG `from` into `net` for `clocks` edges with constant inputs, and returns each
 * wire's final value. The initial state and the undefined bits consume wires from `*free`, or are X
 * if `free` is NULL. */
static Rails *unrolled(Net *net, const Net *from, int clocks, const Wire **free) {
    Rails *map = g_new0(Rails, net_size(from));
    for (int cycle = 0; cycle <= clocks; cycle++) {
        g_autofree Rails *before = g_memdup2(map, net_size(from) * sizeof *map);
        net_foreach_port (from, port) {
            const Port *input = is_data(port) ? net_find_port(net, port->name) : NULL;
            for (int i = 0; port->kind != PORT_OUTPUT && i < port->bus.width; i++) {
                Rails *bit = &map[port->bus.bit[i]];
                if (input)
                    *bit = rails_of(net, input->bus.bit[i]);
                else if (port->kind == PORT_REGISTER && cycle > 0)
                    *bit = before[port->next.bit[i]];
                else
                    *bit = free ? rails_of(net, *(*free)++) : (Rails){WIRE_1, WIRE_1};
            }
        }
        run_gates(net, from, map);
    }
    return map;
}

Net *definite_zeroed(const Net *from) {
    Net *net = with_inputs_of(from);
    g_autofree Rails *map = g_new0(Rails, net_size(from));
    net_foreach_port (from, port) {
        if (port->kind == PORT_REGISTER)
            net_register(net, port->name, port->bus.width);
        const Port *own = net_find_port(net, port->name);
        for (int i = 0; port->kind != PORT_OUTPUT && i < port->bus.width; i++)
            map[port->bus.bit[i]] = rails_of(net, own ? own->bus.bit[i] : WIRE_0);
    }
    run_gates(net, from, map);
    net_foreach_port (from, port) {
        Bus sinks = port_sinks(port), bus = {0};
        for (int i = 0; i < sinks.width; i++)
            bus_push(net, &bus, map[sinks.bit[i]].high);
        if (port->kind == PORT_OUTPUT)
            net_output(net, port->name, bus);
        else if (port->kind == PORT_REGISTER)
            net_set_next(net, port->name, bus);
    }
    net_sweep(net);
    return net;
}

/* For each port of `circuit`: whether the reading may give something else there. */
static Bus differences(Net *net, const Net *circuit, const Net *reading, int clocks,
                       const Wire **free) {
    g_autofree Rails *wanted = unrolled(net, circuit, 0, NULL);
    g_autofree Rails *got = unrolled(net, reading, clocks, free);
    Bus ports = {0};
    net_foreach_port (circuit, port) {
        const Port *other = net_find_port(reading, port->name);
        Wire differs = WIRE_0;
        for (int i = 0; port->kind == PORT_OUTPUT && i < port->bus.width; i++) {
            Rails a = wanted[port->bus.bit[i]], b = got[other->bus.bit[i]];
            differs = net_or(net, differs, net_mux(net, a.high, b.low, b.high));
        }
        bus_push(net, &ports, differs);
    }
    return ports;
}

/* The output `differs` has a bit for each port. With `exact` the undefined bits are inputs;
 * else they spread as a simulator's X does. */
static Net *miter_of(const Net *circuit, const Net *reading, int clocks, bool exact, bool merged) {
    Net *net = with_inputs_of(circuit);
    const Port *undefined = net_find_port(reading, UNDEFINED_PORT);
    int bits = (undefined ? undefined->bus.width : 0) * (clocks + 1) +
               net_port_bits(reading, PORT_REGISTER);
    const Wire *free = exact && bits ? net_input(net, UNDEFINED_PORT, bits).bit : NULL;
    Bus ports = differences(net, circuit, reading, clocks, free ? &free : NULL);
    net_output(net, "differs", merged ? BUS(net_any(net, ports)) : ports);
    net_sweep(net);
    return net;
}

/* If the miter's `values` show a difference, records it as the context's flaw and returns true. */
static bool note_flaw(VerifyContext *context, const Net *circuit, const Reading *reading,
                      const PortValues *values) {
    for (int p = 0; p < net_port_count(circuit); p++)
        if (values_bit(values, net_find_port(values->net, "differs"), p)) {
            g_autoptr(PortValues) own = values_new(circuit);
            values_take(own, values);
            values_evaluate(own);
            context->flaw = g_strdup_printf("`%s` %s", net_port(circuit, p)->name, reading->fault);
            context->flaw_at = values_new(context->contract->ports);
            values_take(context->flaw_at, own);
            return true;
        }
    return false;
}

static bool prove_everywhere(VerifyContext *context, const Reading *reading, const Net *circuit,
                             GError **error) {
    const Runner *runner = &context->runner;
    int clocks = context->contract->latency;
    g_autoptr(Net) any = miter_of(circuit, reading->net, clocks, true, true);
    if (net_find_port(any, "differs")->bus.bit[0] == WIRE_0)
        return true;
    bool differs = false;
    if (!sat_solve_net(runner, any, &differs, error))
        return false;
    if (!differs)
        return true;
    g_autoptr(Net) each = miter_of(circuit, reading->net, clocks, true, false);
    g_autoptr(PortValues) values = values_new(each);
    return sat_witness(runner, values, error) &&
           (note_flaw(context, circuit, reading, values) ||
            fail_undecided(error, "ABC's counterexample shows no undefined output"));
}

/* `circuit`, with all its outputs 0 wherever a reading may differ. That is no move. */
static Net *silenced(const Net *circuit, const Reading *readings, int count, int clocks) {
    Net *net = with_inputs_of(circuit);
    Wire doubtful = WIRE_0;
    for (int r = 0; r < count; r++)
        doubtful = net_or(net, doubtful,
                          net_any(net, differences(net, circuit, readings[r].net, clocks, NULL)));
    g_autofree Rails *map = unrolled(net, circuit, 0, NULL);
    net_foreach_port (circuit, port) {
        Bus bus = {0};
        for (int i = 0; port->kind == PORT_OUTPUT && i < port->bus.width; i++)
            bus_push(net, &bus, net_and(net, map[port->bus.bit[i]].high, net_not(net, doubtful)));
        if (bus.width)
            net_output(net, port->name, bus);
    }
    net_sweep(net);
    return net;
}

/* The `law` check visits only live positions, and fails at any where the silenced circuit makes no
 * move. */
static void prove_where_live(VerifyContext *context, const Reading *readings, int count,
                             Net **circuit) {
    const Contract *contract = context->contract;
    g_autoptr(Net) quiet = silenced(*circuit, readings, count, contract->latency);
    Check check = contract_check(contract, "law", context->runner.job, context->runner.deadline);
    law_prove(contract, quiet, &check);
    for (int r = 0; check.replay && !context->flaw && r < count; r++) {
        PortValues last = cases_at(check.replay, check.replay->count - 1);
        g_autoptr(Net) miter = miter_of(*circuit, readings[r].net, contract->latency, false, false);
        g_autoptr(PortValues) values = values_new(miter);
        values_take(values, &last);
        values_evaluate(values);
        note_flaw(context, *circuit, &readings[r], values);
    }
    check_clear(&check);
    net_swap(circuit, &quiet);
}

bool definite_prove(VerifyContext *context, const Reading *readings, int count, Net **circuit,
                    GError **error) {
    for (int r = 0; r < count && !context->flaw; r++)
        if (!prove_everywhere(context, &readings[r], *circuit, error))
            return false;
    if (context->flaw && context->contract->live_only) {
        g_clear_pointer(&context->flaw, g_free);
        g_clear_pointer(&context->flaw_at, values_free);
        prove_where_live(context, readings, count, circuit);
    }
    return true;
}
