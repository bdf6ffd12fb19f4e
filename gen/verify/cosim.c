/* The `cosim` check: simulates the emitted file in Verilator, and compares it with the reference
 * model. */
#include "base/bits.h"
#include "base/error.h"
#include "contract/source.h"
#include "emit/verilog.h"
#include "net/eval.h"
#include "verify/context.h"

enum {
    MOST_EXHAUSTIVE = 1 << 22,
    SAMPLES = 100000,
    LEAST_PORT_BITS = 65, /* as sim/harness.cpp needs */
    /* With more cases than this, optimising the C++ takes less time than it saves. */
    CASES_WORTH_OPTIMISING = 1 << 20,
};

/* The number of output words that hold the core's outputs. The words above them hold the rules
 * module's {next, legal, result, turn} for the state that the core is answering. */
static int core_words(const Contract *contract) {
    return (net_port_bits(contract->ports, PORT_OUTPUT) + 31) / 32;
}

enum { STATUS_BITS = 4 };

static int output_words(const Contract *contract) {
    return core_words(contract) + (contract->game->source.path
                                       ? (contract->rules->input_bits + STATUS_BITS + 31) / 32
                                       : 0);
}

static void append_rules(GString *text, const Contract *contract) {
    int bits = contract->rules->input_bits;
    g_string_append_printf(text, "    wire [%d:0] state_0 = state;\n", bits - 1);
    for (int stage = 1; stage <= contract->latency; stage++)
        g_string_append_printf(
            text, "    reg [%d:0] state_%d;\n    always @(posedge clk) state_%d <= state_%d;\n",
            bits - 1, stage, stage, stage - 1);
    g_autofree char *state = g_strdup_printf("state_%d", contract->latency);
    source_append_instance(text, contract, state, "move");
    g_string_append_printf(
        text,
        "    assign out[%d +: %d] = {%d'b0, rules_next, rules_legal, rules_result, rules_turn};\n",
        32 * core_words(contract), bits + STATUS_BITS + LEAST_PORT_BITS, LEAST_PORT_BITS);
}

static GString *wrapper(const Contract *contract) {
    const Net *net = contract->ports;
    int inputs = net_port_bits(net, PORT_INPUT), outputs = net_port_bits(net, PORT_OUTPUT);
    int padding =
        contract->game->source.path ? 32 * core_words(contract) - outputs : LEAST_PORT_BITS;
    int beside = contract->game->source.path
                     ? contract->rules->input_bits + STATUS_BITS + LEAST_PORT_BITS
                     : 0;
    GString *text = g_string_new(NULL);
    verilog_open(text, "The core's ports as two vectors, for the Verilator harness.");
    g_string_append_printf(text,
                           "module %s_cosim (input wire clk, input wire [%d:0] in, "
                           "output wire [%d:0] out);\n",
                           contract->module, inputs + LEAST_PORT_BITS - 1,
                           outputs + padding + beside - 1);
    verilog_declare(text, net, PORT_INPUT, "wire", "");
    verilog_declare(text, net, PORT_OUTPUT, "wire", "");
    g_string_append(text, "    assign ");
    verilog_append_vector(text, net, PORT_INPUT, "");
    g_string_append_printf(text, " = in[%d:0];\n    assign out[%d:0] = {%d'b0, ", inputs - 1,
                           outputs + padding - 1, padding);
    verilog_append_vector(text, net, PORT_OUTPUT, "");
    g_string_append_printf(text, "};\n    %s core (", contract->module);
    verilog_append_connections(text, net, contract_is_clocked(contract), "");
    if (contract->game->source.path)
        append_rules(text, contract);
    verilog_close(text);
    return text;
}

bool cosim_compile(const VerifyContext *context, const char *wrapper_text, const char *harness,
                   bool optimise, GError **error) {
    const Runner *runner = &context->runner;
    g_autofree char *resource = g_strconcat("sim/", harness, NULL);
    g_autofree char *top = g_strconcat(context->contract->module, "_cosim", NULL);
    g_autofree char *file = g_strconcat(top, ".v", NULL);
    g_autofree char *jobs = g_strdup_printf("-j%u", g_get_num_processors());
    job_progress(runner->job, "Verilator is compiling the core");
    /* Verilator's makefile refuses a folder with a space in its path unless CURDIR hides it. */
    return runner_write(runner, file, wrapper_text, -1, error) &&
           runner_unpack(runner, resource, error) &&
           context_compile(context,
                           ARGV("verilator", "--cc", "--exe", "--prefix", "Vcosim", "--Mdir",
                                "verilated", "--top-module", top, "--output-split-cfuncs", "500",
                                file, harness),
                           "verilator.log", error) &&
           tool_run(runner,
                    ARGV("make", "-C", "verilated", "-f", "Vcosim.mk", jobs, "CURDIR=.",
                         "OPT_GLOBAL=-O0", optimise ? "OPT_FAST=-O1" : "OPT_FAST=-O0"),
                    "make.log", NULL, error);
}

static bool build(const VerifyContext *context, size_t cases, GError **error) {
    g_autoptr(GString) text = wrapper(context->contract);
    return cosim_compile(context, text->str, "harness.cpp", cases > CASES_WORTH_OPTIMISING, error);
}

static uint32_t *simulate(const VerifyContext *context, const Cases *cases, GError **error) {
    const Runner *runner = &context->runner;
    const Contract *contract = context->contract;
    const GArray *inputs = cases->words[PORT_INPUT];
    g_autofree char *program = g_build_filename(runner->folder, "verilated", "Vcosim", NULL);
    g_autofree char *input_words = g_strdup_printf("%d", cases->shape->count[PORT_INPUT]);
    g_autofree char *words_out = g_strdup_printf("%d", output_words(contract));
    g_autofree char *clocks = g_strdup_printf(
        "%d", contract_holds_inputs(contract) ? contract->latency : contract_is_clocked(contract));
    g_autofree char *lag =
        g_strdup_printf("%d", contract_holds_inputs(contract) ? 0 : MAX(contract->latency - 1, 0));
    const char *inputs_file = FROM_SIMULATION "inputs.bin";
    const char *outputs_file = FROM_SIMULATION "outputs.bin";
    job_progress(runner->job, "Verilator is simulating %zu cases", cases->count);
    if (!runner_write(runner, "inputs.bin", inputs->data, (gssize)(inputs->len * sizeof(uint32_t)),
                      error) ||
        !context_simulate(
            context, ARGV(program, inputs_file, outputs_file, input_words, words_out, clocks, lag),
            "cosim.log", NULL, error))
        return NULL;
    gsize length = 0;
    g_autofree void *outputs = runner_read(runner, "outputs.bin", &length, error);
    if (outputs && length != cases->count * output_words(contract) * sizeof(uint32_t)) {
        fail_undecided(error, "the simulation stopped before its last case; look for a $finish, "
                              "$stop or $fatal in the design");
        return NULL;
    }
    return g_steal_pointer(&outputs);
}

/* Compares the simulated rules module's outputs, `said`, with Yosys's reading of the module,
 * `read`. Returns a description of the fault, or NULL. */
static const char *referee_fault(const Rules *rules, const PortValues *got, const uint32_t *said,
                                 const Expansion *read, size_t position) {
    Status status = read->status[position];
    if ((said[0] & 7) != (uint32_t)(status.outcome << 1 | (status.turn == PLYGATE_SECOND)))
        return "Verilator and Yosys differ on the rules module's `turn` or `result`";
    if (!values_get(got, "valid"))
        return NULL;
    ptrdiff_t place = expansion_find(read, position, (Move)values_get(got, "move"));
    if (place < 0 || !(said[0] >> 3 & 1))
        return "the rules module refuses the core's move";
    for (int bit = 0; bit < rules->input_bits; bit++)
        if (bits_test(expansion_next(read, place), bit) !=
            (said[(bit + STATUS_BITS) / 32] >> (bit + STATUS_BITS) % 32 & 1))
            return "Verilator and Yosys differ on the rules module's `next`";
    return NULL;
}

static void expand_cases(const Rules *rules, const Cases *cases, size_t from, size_t count,
                         Expansion *into) {
    g_autofree uint64_t *states = g_new0(uint64_t, count * rules->words);
    for (size_t i = 0; i < count; i++) {
        PortValues values = cases_at(cases, from + i);
        values_get_row(&values, rules->inputs, states + i * rules->words);
    }
    expansion_reset(into);
    rules->listing->expand(rules, states, count, into);
}

bool check_cosim(VerifyContext *context, Check *check, GError **error) {
    job_progress(check->job, "running the reference model");
    g_autoptr(Cases) cases =
        contract_cases(context->contract, MOST_EXHAUSTIVE, SAMPLES, context->seed);
    if (!build(context, cases->count, error))
        return false;
    g_autofree uint32_t *outputs = simulate(context, cases, error);
    if (!outputs)
        return false;
    const Contract *contract = context->contract;
    g_auto(Expansion) read = expansion_new(contract->rules->words);
    for (size_t i = 0; i < cases->count; i++) {
        PortValues expected = cases_at(cases, i), got = expected;
        got.words[PORT_OUTPUT] = outputs + i * output_words(contract);
        if (contract->game->source.path && i % EVAL_LANES == 0)
            expand_cases(contract->rules, cases, i, MIN(cases->count - i, EVAL_LANES), &read);
        bool accepted = contract_accepts(contract, &got, &expected);
        const char *fault = accepted && contract->game->source.path
                                ? referee_fault(contract->rules, &got,
                                                got.words[PORT_OUTPUT] + core_words(contract),
                                                &read, i % EVAL_LANES)
                                : NULL;
        if (accepted && !fault)
            continue;
        simulation_failed(check, contract, cases, i, &got);
        if (fault)
            check_conclude(check, CHECK_FAILED, "%s in case %zu", fault, i);
        return true;
    }
    simulation_passed(check, context->contract, cases, context->rules != NULL);
    return true;
}
