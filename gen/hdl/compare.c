#include "hdl/compare.h"

#include "base/error.h"
#include "net/eval.h"

Stimulus stimulus_new(const Net *ports) {
    return (Stimulus){cases_new(ports), g_array_new(FALSE, FALSE, sizeof(uint32_t))};
}

void stimulus_add(Stimulus *stimulus, const PortValues *values, uint32_t watched) {
    cases_add(stimulus->steps, values);
    g_array_append_val(stimulus->watched, watched);
}

void stimulus_clear(Stimulus *stimulus) {
    g_clear_pointer(&stimulus->steps, cases_free);
    g_clear_pointer(&stimulus->watched, g_array_unref);
}

Boundary *boundary_new(void) {
    Boundary *boundary = g_new0(Boundary, 1);
    for (int kind = PORT_INPUT; kind <= PORT_OUTPUT; kind++) {
        boundary->ports[kind] = g_array_new(TRUE, FALSE, sizeof(SimulationPort));
        boundary->carriers[kind] = g_ptr_array_new_with_free_func(g_free);
    }
    return boundary;
}

void boundary_add(Boundary *boundary, PortKind kind, const char *name, int width,
                  const char *carrier) {
    g_array_append_vals(boundary->ports[kind], &(SimulationPort){g_intern_string(name), width}, 1);
    g_ptr_array_add(boundary->carriers[kind], g_strdup(carrier));
}

Boundary *boundary_of(const Net *net) {
    Boundary *boundary = boundary_new();
    for (int p = 0; p < net_port_count(net); p++) {
        const Port *port = net_port(net, p);
        if (port->kind != PORT_REGISTER)
            boundary_add(boundary, port->kind, port->name, port->bus.width, port->name);
    }
    return boundary;
}

void boundary_free(Boundary *boundary) {
    for (int kind = PORT_INPUT; kind <= PORT_OUTPUT; kind++) {
        g_array_unref(boundary->ports[kind]);
        g_ptr_array_unref(boundary->carriers[kind]);
    }
    g_free(boundary);
}

void difference_clear(Difference *difference) {
    g_clear_pointer(&difference->summary, g_free);
    g_clear_pointer(&difference->detail, g_free);
}

/* The netlist runs with several values of its undefined bits at once, and a bit is X if they give
 * different results. Without registers each word of the evaluator has one such value, and 64 steps.
 * With registers there is one step, and each lane has a value of its own. */
typedef struct {
    const Net *net;
    Evaluator *evaluator;
    GRand *random;
    bool clocked;
} Run;

static void fill(const Run *run, Wire wire, uint64_t word) {
    for (int w = 0; w < EVAL_WORDS; w++)
        evaluator_wire(run->evaluator, wire)[w] = word;
}

/* All zeros and all ones are among the values. */
static void scramble(const Run *run, Wire wire) {
    uint64_t *words = evaluator_wire(run->evaluator, wire);
    words[0] = 0;
    words[1] = UINT64_MAX;
    for (int w = 2; w < EVAL_WORDS; w++) {
        uint64_t high = g_rand_int(run->random);
        words[w] = high << 32 | g_rand_int(run->random);
    }
}

static void load_inputs(const Run *run, const Cases *steps, size_t first, size_t count) {
    for (int p = 0; p < net_port_count(run->net); p++) {
        const Port *port = net_port(run->net, p);
        const Port *source = net_find_port(steps->shape->net, port->name);
        for (int i = 0; port->kind == PORT_INPUT && i < port->bus.width; i++) {
            uint64_t word = 0;
            for (size_t k = 0; source && k < count; k++) {
                PortValues step = cases_at(steps, first + k);
                word |= (uint64_t)values_bit(&step, source, i) << k;
            }
            if (source)
                fill(run, port->bus.bit[i], run->clocked ? -word : word);
            else
                scramble(run, port->bus.bit[i]);
        }
    }
}

static char read_bit(const Run *run, Wire wire, size_t lane) {
    const uint64_t *words = evaluator_wire(run->evaluator, wire);
    uint64_t lanes = run->clocked ? UINT64_MAX : UINT64_C(1) << lane, high = 0, low = 0;
    for (int w = 0; w < EVAL_WORDS; w++) {
        high |= words[w] & lanes;
        low |= ~words[w] & lanes;
    }
    return (char)(high && low ? 'x' : high ? '1' : '0');
}

static void append_line(const Run *run, const GPtrArray *ports, size_t lane, GString *text) {
    for (guint p = 0; p < ports->len; p++) {
        Bus bus = net_find_port(run->net, ports->pdata[p])->bus;
        for (int i = bus.width; i-- > 0;)
            g_string_append_c(text, read_bit(run, bus.bit[i], lane));
    }
    g_string_append_c(text, '\n');
}

/* Writes the lines of the stimulus, and of the response that the netlist gives. */
static void run_netlist(const HdlComparison *comparison, const Cases *steps, GString *given,
                        GString *taken) {
    const Net *net = comparison->netlist->probed;
    g_autoptr(Evaluator) evaluator = evaluator_new(net);
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    Run run = {net, evaluator, random, net_is_clocked(net)};
    const char *initial = comparison->netlist->initial;
    for (int i = 0; initial[i]; i++) {
        Wire wire = net_find_port(net, "latches")->bus.bit[i];
        if (initial[i] == 'x')
            scramble(&run, wire);
        else
            fill(&run, wire, initial[i] == '1' ? UINT64_MAX : 0);
    }
    size_t batch = run.clocked ? 1 : 64;
    for (size_t first = 0; first < steps->count; first += batch) {
        size_t count = MIN(batch, steps->count - first);
        load_inputs(&run, steps, first, count);
        evaluator_run(evaluator);
        for (int cycle = 0; run.clocked && cycle < comparison->cycles; cycle++)
            evaluator_clock(evaluator, net);
        for (size_t lane = 0; lane < count; lane++) {
            append_line(&run, comparison->boundary->carriers[PORT_INPUT], lane, given);
            append_line(&run, comparison->boundary->carriers[PORT_OUTPUT], lane, taken);
        }
    }
}

static void append_inputs(GString *text, const SimulationPort *ports, const char *line) {
    for (const SimulationPort *port = ports; port->name; line += port++->width)
        g_string_append_printf(text, "%s%s = 'b%.*s", port == ports ? "" : ", ", port->name,
                               port->width, line);
}

static GString *describe_step(const Simulation *simulation, const GString *given, size_t step) {
    size_t stride = strcspn(given->str, "\n") + 1;
    GString *text = g_string_new("With ");
    append_inputs(text, simulation->inputs, given->str + step * stride);
    if (step > 0) {
        g_string_append(text, " (after ");
        append_inputs(text, simulation->inputs, given->str + (step - 1) * stride);
        g_string_append_c(text, ')');
    }
    return text;
}

/* The first watched output that differs in one line, and its place there; or NULL. */
static const SimulationPort *differing_port(const SimulationPort *port, uint32_t watched,
                                            const char *expected, const char *got, int *place) {
    for (*place = 0; port->name; *place += port++->width, watched >>= 1)
        if (watched & 1 && !memchr(expected + *place, 'x', port->width) &&
            memcmp(expected + *place, got + *place, port->width) != 0)
            return port;
    return NULL;
}

static guint count_vhdl_files(const Sources *sources) {
    guint count = 0;
    for (guint f = 0; f < sources->originals->len; f++)
        count += sources_is_vhdl(sources->originals->pdata[f]);
    return count;
}

const char *hdl_simulator(const Sources *sources) {
    return count_vhdl_files(sources) ? "GHDL" : "Icarus";
}

static char *simulate(const Simulation *simulation, const Runner *runner, const GString *given,
                      char **stopped, GError **error) {
    guint vhdl = count_vhdl_files(simulation->sources);
    /* One of the originals is plygate's file of macros. */
    if (vhdl && vhdl + 1 < simulation->sources->originals->len) {
        fail_undecided(error, "neither Icarus nor GHDL runs Verilog and VHDL together; write the "
                              "wrapper in the language of the core");
        return NULL;
    }
    return runner_write(runner, SIMULATION_STIMULUS, given->str, -1, error) &&
                   runner_write(runner, SIMULATION_RESPONSE, "", 0, error) &&
                   (vhdl ? simulate_vhdl : simulate_verilog)(simulation, runner, stopped, error)
               ? runner_read(runner, SIMULATION_RESPONSE, NULL, error)
               : NULL;
}

bool hdl_compare(const HdlComparison *comparison, const Stimulus *stimulus, const Runner *runner,
                 Difference *difference, GError **error) {
    const Boundary *boundary = comparison->boundary;
    const Simulation *simulation = &(Simulation){
        comparison->sources, &g_array_index(boundary->ports[PORT_INPUT], SimulationPort, 0),
        &g_array_index(boundary->ports[PORT_OUTPUT], SimulationPort, 0), boundary->clock,
        comparison->cycles};
    const char *simulator = hdl_simulator(simulation->sources);
    g_assert(stimulus->steps->count > 0);
    job_progress(runner->job, "%s is simulating the source", simulator);
    g_autoptr(GString) given = g_string_new(NULL), taken = g_string_new(NULL);
    run_netlist(comparison, stimulus->steps, given, taken);
    g_autofree char *stopped = NULL;
    g_autofree char *response = simulate(simulation, runner, given, &stopped, error);
    if (!response) {
        g_prefix_error(error, "the source could not be simulated, so nothing is decided: ");
        return false;
    }
    size_t stride = strcspn(taken->str, "\n") + 1, steps = stimulus->steps->count;
    size_t answered = MIN(strlen(response) / stride, steps), step = 0;
    const SimulationPort *port = NULL;
    int place = 0;
    while (step < answered &&
           !(port = differing_port(simulation->outputs,
                                   g_array_index(stimulus->watched, uint32_t, step),
                                   taken->str + step * stride, response + step * stride, &place)))
        step++;
    if (step == steps)
        return true;
    if (!port && !stopped)
        return fail_undecided(error, "the simulation of the source stopped before its last step; "
                                     "look for a $finish, $stop or $fatal in the design");
    GString *detail = describe_step(simulation, given, step);
    if (port)
        g_string_append_printf(detail, ", %s gives %s = 'b%.*s, but synthesis gives 'b%.*s",
                               simulator, port->name, port->width, response + step * stride + place,
                               port->width, taken->str + step * stride + place);
    else
        g_string_append_printf(detail, ", %s stops: %s", simulator, stopped);
    *difference = (Difference){
        port ? g_strdup_printf("`%s` differs between simulation and synthesis", port->name)
             : g_strdup("the simulation of the source stops with an error"),
        g_string_free(detail, FALSE), step};
    return true;
}
