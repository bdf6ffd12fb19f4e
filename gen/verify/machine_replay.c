#include "verify/machine_replay.h"

#include "hdl/netlist.h"
#include "net/eval.h"

typedef struct {
    const VerifyContext *context;
    const Questions *questions;
    const Net *net;
    Evaluator *evaluator;
    PortValues step;  /* of the trace */
    int edges;        /* in this step */
    PortValues *pins; /* the core's inputs, and its last answer */
    bool answering;   /* `done` has been high since that answer */
    Replay replay;
} Run;

static void drive(const Run *run, const char *port, int bit, bool value) {
    *evaluator_wire(run->evaluator, net_find_port(run->net, port)->bus.bit[bit]) = value;
}

static bool sense(const Run *run, const char *port, int bit) {
    return *evaluator_wire(run->evaluator, net_find_port(run->net, port)->bus.bit[bit]) & 1;
}

static bool free_bit(Run *run, const char *name, int bit) {
    const Port *port = net_find_port(run->step.net, name);
    bool value = bit < port->bus.width && values_bit(&run->step, port, bit);
    run->replay.uses_free_bits |= value;
    return value;
}

static void settle(Run *run, bool reset, bool go) {
    const Net *ports = run->pins->net;
    const Port *undefined = net_find_port(run->net, UNDEFINED_PORT);
    drive(run, "plygate_reset", 0, reset);
    drive(run, "plygate_go", 0, go);
    net_foreach_port_of (ports, PORT_INPUT, port)
        for (int i = 0; i < port->bus.width; i++)
            drive(run, port->name, i, values_bit(run->pins, port, i));
    for (int i = 0; undefined && i < undefined->bus.width; i++)
        drive(run, UNDEFINED_PORT, i,
              free_bit(run, "undefined", run->edges * undefined->bus.width + i));
    evaluator_run(run->evaluator);
}

/* Gives `done` after the edge. */
static bool tick(Run *run, bool reset, bool go) {
    settle(run, reset, go);
    evaluator_clock(run->evaluator, run->net);
    run->edges++;
    settle(run, false, false);
    return sense(run, "plygate_done", 0);
}

static void read_outputs(const Run *run, PortValues *values) {
    net_foreach_port_of (values->net, PORT_OUTPUT, port)
        for (int i = 0; i < port->bus.width; i++)
            values_set_bit(values, port, i, sense(run, port->name, i));
}

static void show_question(const Run *run) {
    const Port *question = net_find_port(run->step.net, "question");
    const Net *ports = run->pins->net;
    net_foreach_port_of (ports, PORT_INPUT, port)
        for (int i = 0; i < port->bus.width; i++)
            values_set_bit(run->pins, port, i, values_bit(&run->step, question, port->offset + i));
}

static void record(Run *run, bool idle) {
    Questions *history = &run->replay.history;
    g_array_append_vals(history->script, &(Step){(uint32_t)history->cases->count, idle}, 1);
    cases_add(history->cases, run->pins);
}

static void reset(Run *run) {
    const char *initial = run->context->netlist->initial;
    for (int i = 0; i < net_port_bits(run->net, PORT_REGISTER); i++)
        drive(run, "latches", i,
              initial[i] == 'x' ? free_bit(run, "initial", i) : initial[i] == '1');
    show_question(run);
    cases_add(run->replay.history.cases, run->pins);
    for (int edge = 0; edge < MACHINE_RESET_EDGES + MACHINE_REST_EDGES; edge++)
        tick(run, edge < MACHINE_RESET_EDGES, false);
}

static ReplayEnd rest(Run *run) {
    run->answering &= tick(run, false, false);
    g_autoptr(PortValues) now = values_copy(run->pins);
    read_outputs(run, now);
    return run->answering && !values_same(now, run->pins, PORT_OUTPUT) ? REPLAY_ANSWER_CHANGES
                                                                       : REPLAY_NO_FAULT;
}

static ReplayEnd idle(Run *run) {
    if (!run->answering)
        show_question(run);
    record(run, true);
    return rest(run);
}

static ReplayEnd ask(Run *run) {
    show_question(run);
    g_autoptr(PortValues) admitted = values_copy(run->pins);
    if (!questions_admit(run->questions, admitted))
        return REPLAY_NOT_ADMITTED;
    run->answering = tick(run, false, true);
    while (!run->answering && run->edges < machine_most_cycles(run->context))
        run->answering = tick(run, false, false);
    run->replay.most_cycles = MAX(run->replay.most_cycles, run->edges);
    read_outputs(run, run->pins);
    record(run, false);
    if (machine_has_handshake(run->context) && !run->answering)
        return REPLAY_HANGS;
    if (questions_grade(run->questions, run->pins, admitted) == ANSWER_WRONG)
        return REPLAY_WRONG_ANSWER;
    ReplayEnd end = REPLAY_NO_FAULT;
    for (int edge = 0; edge < MACHINE_REST_EDGES && run->answering && !end; edge++)
        end = rest(run);
    return end;
}

static bool is_taken(const Net *judge, const PortValues *step) {
    g_autoptr(PortValues) values = values_new(judge);
    values_take(values, step);
    values_evaluate(values);
    return values_get(values, "admitted");
}

Replay machine_replay(const VerifyContext *context, const Questions *questions, const Net *judge,
                      const Cases *trace) {
    g_autoptr(Evaluator) evaluator = evaluator_new(context->netlist->net);
    g_autoptr(PortValues) pins = values_new(context->contract->ports);
    Run run = {context,   questions,    context->netlist->net,
               evaluator, .pins = pins, .replay.history = questions_none(context->contract)};
    for (size_t i = 0; i < trace->count && !run.replay.end; i++) {
        run.step = cases_at(trace, i);
        run.edges = 0;
        if (!is_taken(judge, &run.step))
            continue;
        if (run.replay.history.cases->count == 0)
            reset(&run);
        else
            run.replay.end = values_get(&run.step, "ask") ? ask(&run) : idle(&run);
    }
    return run.replay;
}
