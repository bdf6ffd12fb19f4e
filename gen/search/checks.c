/* The two simulations of a search core. Each compares the move and the cycle of `done` with the
 * reference model's. */
#include "search/checks.h"

#include "base/regex.h"
#include "emit/verilog.h"
#include "search/cases.h"
#include "search/emit.h"

enum { COSIM_CYCLES = 12000000, PADDING_BITS = 65 /* as sim/search_harness.cpp needs */ };

static bool build_harness(const VerifyContext *context, GError **error) {
    const Contract *contract = context->contract;
    int inputs = net_port_bits(contract->move_ports, PORT_INPUT);
    int outputs = net_port_bits(contract->move_ports, PORT_OUTPUT);
    g_autofree char *top = g_strconcat(contract->module, "_cosim", NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    verilog_open(text, "The core's position and move as two vectors, for the Verilator harness.");
    g_string_append_printf(text,
                           "module %s (input wire clk, rst, start, output wire done,\n"
                           "    input wire [%d:0] in, output wire [%d:0] out);\n"
                           "    assign out[%d +: %d] = 0;\n",
                           top, inputs + PADDING_BITS - 1, outputs + PADDING_BITS - 1, outputs,
                           PADDING_BITS);
    search_append_instance(text, contract, "in", "out");
    verilog_close(text);
    return cosim_compile(context, text->str, "search_harness.cpp", true, error);
}

/* For each case: the output words, and then the cycle of `done`. */
static uint32_t *simulate(const VerifyContext *context, const SearchCases *cases, GError **error) {
    const Runner *runner = &context->runner;
    const GArray *inputs = cases->moves->words[PORT_INPUT];
    const int *words = cases->moves->shape->count;
    g_autofree char *program = g_build_filename(runner->folder, "verilated", "Vcosim", NULL);
    g_autofree char *in = g_strdup_printf("%d", words[PORT_INPUT]);
    g_autofree char *out = g_strdup_printf("%d", words[PORT_OUTPUT]);
    g_autofree char *most = g_strdup_printf("%u", context->contract->most_cycles);
    const char *from = FROM_SIMULATION "inputs.bin", *to = FROM_SIMULATION "outputs.bin";
    job_progress(runner->job, "Verilator is simulating %" G_GUINT64_FORMAT " cycles", cases->total);
    if (!runner_write(runner, "inputs.bin", inputs->data, (gssize)(inputs->len * sizeof(uint32_t)),
                      error) ||
        !context_simulate(context, ARGV(program, from, to, in, out, most), "cosim.log", NULL,
                          error))
        return NULL;
    gsize length = 0;
    g_autofree void *answers = runner_read(runner, "outputs.bin", &length, error);
    if (answers && length != cases->moves->count * (words[PORT_OUTPUT] + 1) * sizeof(uint32_t)) {
        fail_undecided(error, "the simulation stopped before its last case");
        return NULL;
    }
    return g_steal_pointer(&answers);
}

static bool check_simulation(VerifyContext *context, Check *check, GError **error) {
    job_progress(check->job, "running the reference model");
    g_autoptr(SearchCases) cases = search_cases(context->contract, COSIM_CYCLES, context->seed);
    g_autofree uint32_t *answers =
        build_harness(context, error) ? simulate(context, cases, error) : NULL;
    if (!answers)
        return false;
    int words = cases->moves->shape->count[PORT_OUTPUT];
    for (size_t i = 0; i < cases->moves->count; i++, check->cases++) {
        PortValues expected = cases_at(cases->moves, i), got = expected;
        got.words[PORT_OUTPUT] = answers + i * (words + 1);
        uint32_t cycle = got.words[PORT_OUTPUT][words];
        uint32_t predicted = g_array_index(cases->cycles, uint32_t, i);
        if (cycle == predicted && values_same(&got, &expected, PORT_OUTPUT))
            continue;
        if (cycle == 0)
            check_conclude(check, CHECK_FAILED, "`done` does not rise within the bound in case %zu",
                           i);
        else
            check_conclude(check, CHECK_FAILED,
                           "differs from the reference model in case %zu: `done` in cycle %u, and "
                           "the model's in %u",
                           i, cycle, predicted);
        check_witness(check, &got, "model", &expected);
        return true;
    }
    if (cases->moves->exhaustive)
        check_conclude(
            check, CHECK_PROVED,
            "the move and its cycle are the reference model's at every reachable position");
    else
        check_conclude(check, CHECK_PASSED,
                       "simulated only: the move and its cycle are the reference model's on a "
                       "sample, with %u whole games",
                       cases->games);
    return true;
}

static bool check_test_bench(VerifyContext *context, Check *check, GError **error) {
    const Runner *runner = &context->runner;
    g_autoptr(GString) bench = search_bench(context->contract, context->seed);
    g_autofree char *top = g_strconcat(context->contract->module, "_tb", NULL);
    g_autofree char *file = g_strconcat(top, ".v", NULL);
    const char *program = FROM_SIMULATION "tb.vvp";
    int status = 0;
    job_progress(check->job, "Icarus is running the test bench");
    if (!runner_write(runner, file, bench->str, -1, error) ||
        !context_compile(context, ARGV("iverilog", "-s", top, "-o", "tb.vvp", file), "iverilog.log",
                         error) ||
        !context_simulate(context, ARGV("vvp", "-n", program), "tb.log", &status, error))
        return false;
    g_autofree char *log = runner_read(runner, "tb.log", NULL, error);
    g_autofree char *fault = regex_group("^FAIL: (.{0,300})", log);
    g_autofree char *passed = regex_group("^PASS: (\\d+) cases$", log);
    if (fault) {
        check_conclude(check, CHECK_FAILED, "%s", fault);
    } else if (passed && status == 0) {
        check->cases = g_ascii_strtoull(passed, NULL, 10);
        check_conclude(check, CHECK_PASSED,
                       "simulated only: agrees with the reference model on quick positions, with "
                       "restarts and resets");
    }
    return fault || (passed && status == 0) ||
           (log && fail_undecided(error, "the test bench ended without its verdict"));
}

const WrapperCheck search_checks[] = {{"cosim", "verilator", check_simulation},
                                      {"bench", "icarus", check_test_bench},
                                      {"equivalence", "yosys", search_check_step},
                                      {"law", "yosys", search_check_bound},
                                      {"book", "model", search_check_book, .of_guarantee = true},
                                      {0}};
