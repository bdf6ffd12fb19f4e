/* Icarus on a self-checking test bench. */
#include "base/error.h"
#include "base/regex.h"
#include "contract/source.h"
#include "verify/context.h"

enum { USERS_CORE_CASES = 16384 };

/* Returns the bench's verdict line, or an empty string if it wrote none. `argument` is an optional
 * plusarg. */
static char *run_bench(const VerifyContext *context, const Cases *cases, const char *stem,
                       const char *argument, GError **error) {
    const Runner *runner = &context->runner;
    const char *module = context->contract->module;
    g_autoptr(GString) bench = contract_bench(context->contract, cases);
    g_autofree char *top = g_strconcat(module, "_tb", NULL);
    g_autofree char *file = g_strdup_printf("%s_%s.v", module, stem);
    g_autofree char *program = g_strconcat(stem, ".vvp", NULL);
    g_autofree char *from_there = g_strconcat(FROM_SIMULATION, program, NULL);
    const char *verdict = "+verdict=" FROM_SIMULATION "verdict.txt";
    g_autofree char *log = g_strconcat(stem, ".log", NULL);
    /* The longest step that fits 64 bits if the bench counts seconds and the core femtoseconds. */
    g_autofree char *step = g_strdup_printf("-P%s.STEP=10000", top);
    int status = 0;
    bool ran = runner_write(runner, "verdict.txt", "", 0, error) &&
               runner_write(runner, file, bench->str, -1, error) &&
               context_compile(context, ARGV("iverilog", "-s", top, step, "-o", program, file),
                               "iverilog.log", error) &&
               context_simulate(context, ARGV("vvp", "-n", from_there, verdict, argument), log,
                                &status, error);
    return ran ? runner_read(runner, "verdict.txt", NULL, error) : NULL;
}

static bool read_failure(Check *check, const Contract *contract, const Cases *cases,
                         const char *log) {
    g_auto(GStrv) part = regex_groups("FAIL: case (\\d+): got ([01xz]+),", log);
    if (!part)
        return false;
    const char *number = part[1], *bits = part[2];
    const Net *net = cases->shape->net;
    uint64_t index = 0;
    if (!g_ascii_string_to_unsigned(number, 10, 0, cases->count - 1, &index, NULL) ||
        strlen(bits) != (size_t)net_port_bits(net, PORT_OUTPUT))
        return false;
    PortValues expected = cases_at(cases, index);
    g_autoptr(PortValues) got = values_copy(&expected);
    const Port *unknown = values_parse_outputs(got, bits);
    simulation_failed(check, contract, cases, index, got);
    if (unknown) {
        g_autofree char *value = g_strndup(
            bits + strlen(bits) - unknown->offset - unknown->bus.width, unknown->bus.width);
        g_autofree char *note =
            g_strdup_printf("The actual value of `%s` is 'b%s; X and Z are shown above as 0.\n",
                            unknown->name, value);
        check_conclude(check, CHECK_FAILED, "the output `%s` is X or Z in case %zu", unknown->name,
                       (size_t)index);
        check_explain(check, note);
    }
    return true;
}

/* Sets a port from its bits as Verilog prints them. */
static void take_bits(PortValues *values, const char *name, const char *bits) {
    const Port *port = net_find_port(values->net, name);
    for (int i = 0; i < port->bus.width; i++)
        values_set_bit(values, port, i, bits[port->bus.width - 1 - i] == '1');
}

static bool read_game_failure(Check *check, const Contract *contract, const char *log) {
    g_autofree char *pattern =
        g_strdup_printf(SOURCE_GAME_FAULT "([01xz]{%d}): got ([01xz]{%d})([01xz]): ([ -~]*)",
                        contract->rules->input_bits, contract->rules->output_bits - 1);
    g_auto(GStrv) part = regex_groups(pattern, log);
    if (!part)
        return false;
    g_autoptr(PortValues) got = values_new(contract->ports);
    take_bits(got, "state", part[1]);
    take_bits(got, "move", part[2]);
    take_bits(got, "valid", part[3]);
    check_conclude(check, CHECK_FAILED, "in a game against the rules module, %s", part[4]);
    check_witness(check, got, NULL, NULL);
    return true;
}

bool check_bench(VerifyContext *context, Check *check, GError **error) {
    job_progress(check->job, "Icarus is running the test bench");
    g_autoptr(Cases) cases =
        context->sources
            ? contract_cases(context->contract, USERS_CORE_CASES, USERS_CORE_CASES, context->seed)
            : contract_bench_cases(context->contract, context->seed);
    g_autofree char *log = run_bench(context, cases, "tb", NULL, error);
    if (!log)
        return false;
    g_autofree char *passed = g_strdup_printf("PASS: %zu cases\n", cases->count);
    if (!g_str_equal(log, passed))
        return read_failure(check, context->contract, cases, log) ||
               (context->contract->game->source.path &&
                read_game_failure(check, context->contract, log)) ||
               fail_undecided(error, "the test bench ended without a verdict; look for a $finish, "
                                     "$stop or $fatal in the design");
    simulation_passed(check, context->contract, cases, context->rules != NULL);
    return true;
}

/* Moves a counterexample to the core's own ports. The expected outputs come from the reference
 * model, unless the check supplied a set of allowed moves. */
static Cases *on_core(const Contract *contract, const Check *failed) {
    const Cases *replay = failed->replay;
    Cases *cases = cases_new(contract->ports);
    g_autoptr(PortValues) values = values_new(contract->ports);
    for (size_t i = 0; i < replay->count; i++) {
        PortValues source = cases_at(replay, i);
        values_take(values, &source);
        if (!failed->replay_allows || !contract->any_good_move)
            contract_answer(contract, values);
        cases_add(cases, values);
    }
    return cases;
}

/* A formal counterexample for a clocked core starts in an arbitrary state, which a test bench
 * cannot set up. So this simulates the circuit with its registers cut into ports. */
static bool record_cut(const VerifyContext *context, const Cases *replay, GError **error) {
    Contract cut = {.game = context->contract->game, .module = "plygate_cut"};
    VerifyContext inner = {context->runner, &cut, .file = "plygate_cut.v"};
    g_autofree char *log = NULL;
    return tool_run(
               &inner.runner,
               ARGV("yosys", "-q", "-p",
                    "read_rtlil circuit.il; rename -top plygate_cut; write_verilog plygate_cut.v"),
               "cut.log", NULL, error) &&
           (log = run_bench(&inner, replay, "failure", "+vcd=" FROM_SIMULATION "failure.vcd",
                            error)) != NULL;
}

bool record_waveform(VerifyContext *context, const Check *failed, GError **error) {
    const Cases *replay = failed->replay;
    const Contract *contract = context->contract;
    job_progress(context->runner.job, "Icarus is recording the failure");
    bool own = replay->shape->net == contract->ports && !context->flaw;
    if (!own && contract_has_handshake(contract))
        return record_cut(context, replay, error);
    g_autoptr(Cases) cases = own ? NULL : on_core(contract, failed);
    g_autofree char *log = run_bench(context, own ? replay : cases, "failure",
                                     "+vcd=" FROM_SIMULATION "failure.vcd", error);
    return log != NULL;
}
