#include "verify/source_check.h"

#include "hdl/compare.h"
#include "net/eval.h"
#include "verify/machine.h"

enum { BASE_CASES = STIMULUS_STEPS / 2, ROUNDS_PER_BIT = 2, RESET_CYCLES = MACHINE_RESET_EDGES };

/* Changes one input bit, unless the core may answer anything there. */
static bool change_one_bit(const Contract *contract, PortValues *values, GRand *random) {
    int bit = g_rand_int_range(random, 0, net_port_bits(contract->ports, PORT_INPUT));
    values->words[PORT_INPUT][bit / 32] ^= UINT32_C(1) << bit % 32;
    return (!contract->live_only && !contract->assumption) || contract_answer(contract, values);
}

/* The cases in random order, each followed by a copy with one bit flipped. A single flipped bit
 * exposes an incomplete sensitivity list, and reordering exposes a value left over from the
 * previous input. */
static Cases *shuffled_questions(const Contract *contract, uint32_t seed) {
    g_autoptr(Cases) cases = contract_cases(contract, BASE_CASES, BASE_CASES, seed);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree size_t *order = g_new(size_t, cases->count);
    Cases *questions = cases_new(contract->ports);
    size_t bits = (size_t)net_port_bits(contract->ports, PORT_INPUT);
    size_t count = MIN((size_t)BASE_CASES, cases->count * bits * ROUNDS_PER_BIT);
    for (size_t i = 0; i < cases->count; i++)
        order[i] = i;
    for (size_t n = 0; n < count; n++) {
        size_t i = n % cases->count;
        size_t other = (size_t)g_rand_int_range(random, (gint32)i, (gint32)cases->count);
        size_t chosen = order[other];
        order[other] = order[i];
        order[i] = chosen;
        PortValues base = cases_at(cases, chosen);
        g_autoptr(PortValues) neighbour = values_copy(&base);
        cases_add(questions, &base);
        if (change_one_bit(contract, neighbour, random))
            cases_add(questions, neighbour);
    }
    return questions;
}

/* Drives a state machine through its handshake, as its netlist answers. */
typedef struct {
    const Net *net;
    Evaluator *evaluator;
    PortValues *values;
    Stimulus *stimulus;
} Driver;

/* One clock cycle. The answer counts only while `done` is high, or if it is `due`. */
static bool drive_cycle(const Driver *driver, bool reset, bool go, bool due) {
    values_set(driver->values, "plygate_reset", reset);
    values_set(driver->values, "plygate_go", go);
    evaluator_load(driver->evaluator, driver->values, 0);
    evaluator_run(driver->evaluator);
    evaluator_clock(driver->evaluator, driver->net);
    evaluator_read(driver->evaluator, driver->values, 0);
    bool done = values_get(driver->values, "plygate_done");
    stimulus_add(driver->stimulus, driver->values, reset ? 0 : done || due ? WATCH_ALL : 0);
    return done;
}

static void drive_machine(const VerifyContext *context, const Cases *questions,
                          Stimulus *stimulus) {
    const Net *net = context->netlist->net;
    g_autoptr(Evaluator) evaluator = evaluator_new(net);
    g_autoptr(PortValues) values = values_new(net);
    Driver driver = {net, evaluator, values, stimulus};
    const char *initial = context->netlist->initial;
    for (int i = 0; initial[i]; i++)
        *evaluator_wire(evaluator, net_find_port(net, "latches")->bus.bit[i]) = initial[i] == '1';
    bool handshake = context->given.dut->go != NULL;
    for (int cycle = 0; cycle < 2 * RESET_CYCLES; cycle++)
        drive_cycle(&driver, cycle < RESET_CYCLES, false, false);
    for (size_t q = 0; q < questions->count && stimulus->steps->count < STIMULUS_STEPS; q++) {
        PortValues question = cases_at(questions, q);
        values_take(values, &question);
        for (int cycle = 1; !handshake && cycle <= context->contract->latency; cycle++)
            drive_cycle(&driver, false, false, cycle == context->contract->latency);
        bool done = !handshake || drive_cycle(&driver, false, true, false);
        while (!done && stimulus->steps->count < STIMULUS_STEPS)
            done = drive_cycle(&driver, false, false, false);
        for (int cycle = 0; handshake && done && cycle < RESET_CYCLES; cycle++)
            done = drive_cycle(&driver, false, false, false);
    }
}

static Stimulus make_stimulus(const VerifyContext *context) {
    const Contract *contract = context->contract;
    bool machine = context_is_machine(context);
    Stimulus stimulus = stimulus_new(machine ? context->netlist->net : contract->ports);
    g_autoptr(Cases) questions = contract_has_handshake(contract)
                                     ? contract_cases(contract, 0, BASE_CASES, context->seed)
                                     : shuffled_questions(contract, context->seed);
    if (machine)
        drive_machine(context, questions, &stimulus);
    for (size_t q = 0; !machine && q < questions->count; q++) {
        PortValues question = cases_at(questions, q);
        stimulus_add(&stimulus, &question, WATCH_ALL);
    }
    return stimulus;
}

bool source_check(VerifyContext *context, GError **error) {
    const Contract *contract = context->contract;
    g_auto(Stimulus) stimulus = make_stimulus(context);
    if (stimulus.steps->count == 0)
        return true; /* only live positions count, and the game has none */
    int cycles = context_is_machine(context)       ? 1
                 : contract_holds_inputs(contract) ? contract->latency
                                                   : contract_is_clocked(contract);
    HdlComparison comparison = {context->design, context->netlist, context->boundary, cycles};
    g_auto(Difference) difference = {0};
    if (!hdl_compare(&comparison, &stimulus, &context->runner, &difference, error))
        return false;
    context->source_steps = stimulus.steps->count;
    if (!difference.summary)
        return true;
    PortValues step = cases_at(stimulus.steps, difference.step);
    g_autoptr(PortValues) synthesised = values_new(context->netlist->net);
    values_take(synthesised, &step);
    if (!net_is_clocked(synthesised->net))
        values_evaluate(synthesised);
    context->flaw = g_steal_pointer(&difference.summary);
    context->flaw_detail = g_strconcat(difference.detail, ".\n", NULL);
    context->flaw_at = values_new(contract->ports);
    values_take(context->flaw_at, synthesised);
    return true;
}
