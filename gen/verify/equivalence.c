/* Yosys and its ABC compare the emitted file with the behavioural specification in rtl/. */
#include "base/error.h"
#include "contract/good_proof.h"
#include "emit/verilog.h"
#include "net/eval.h"
#include "verify/context.h"
#include "verify/sat.h"

/* What the circuit must equal: `net`, or the specification file `name` if `net` is NULL. */
typedef struct {
    const Net *net;
    const char *name;
} Reference;

/* `clk`, or the clock R_c of a register. */
static bool is_clock(const Port *port) {
    return strcmp(port->name, "clk") == 0 || g_str_has_suffix(port->name, "_c");
}

static void open_module(GString *text, const char *name, const Net *circuit, bool with_outputs) {
    g_string_append_printf(text, "module %s (\n", name);
    net_foreach_port (circuit, port) {
        if (port->kind == PORT_OUTPUT && !with_outputs)
            continue;
        g_string_append(text, port->kind == PORT_INPUT ? "    input  wire " : "    output wire ");
        verilog_append_port(text, port);
        g_string_append(text, ",\n");
    }
}

/* The specification, with exactly the circuit's ports and `assumed`. */
static void append_specified(GString *text, const Contract *contract, const Net *circuit,
                             Reference reference) {
    open_module(text, "plygate_specified", circuit, true);
    g_string_append(text, "    output wire assumed\n);\n    ");
    if (reference.net) {
        g_string_append(text, "assign assumed = 1'b1;\n    plygate_standard standard (");
        verilog_append_connections(text, circuit, false, "");
        g_string_append(text, "endmodule\n\n");
        return;
    }
    contract->strategy->class->specify(contract, text);
    net_foreach_port (circuit, port)
        if (!is_clock(port))
            g_string_append_printf(text, "\n        .%s(%s),", port->name, port->name);
    g_string_append(text, "\n        .assumed(assumed)\n    );\n");
    net_foreach_port (circuit, port)
        if (is_clock(port) && port->kind == PORT_OUTPUT)
            g_string_append_printf(text, "    assign %s = clk;\n", port->name);
    g_string_append(text, "endmodule\n\n");
}

static GString *miter(const Contract *contract, const Net *circuit, Reference reference) {
    GString *text = g_string_new(NULL);
    verilog_open(text, "The core beside its specification.");
    append_specified(text, contract, circuit, reference);
    open_module(text, "plygate_miter", circuit, false);
    g_string_append(text, "    output wire differs\n);\n    wire assumed;\n");
    verilog_declare(text, circuit, PORT_OUTPUT, "wire", "got_");
    verilog_declare(text, circuit, PORT_OUTPUT, "wire", "wanted_");
    g_string_append(text, "    plygate$core core (");
    verilog_append_connections(text, circuit, false, "got_");
    g_string_append(text, "    plygate_specified specified (.assumed(assumed),");
    verilog_append_connections(text, circuit, false, "wanted_");
    g_string_append(text, "    assign differs = assumed && ");
    verilog_append_vector(text, circuit, PORT_OUTPUT, "got_");
    g_string_append(text, " != ");
    verilog_append_vector(text, circuit, PORT_OUTPUT, "wanted_");
    g_string_append(text, ";\n");
    verilog_close(text);
    return text;
}

static bool run_script(const VerifyContext *context, Reference reference, const char *resource,
                       GError **error) {
    g_autofree char *file =
        reference.net ? g_strdup("plygate-standard.v") : g_path_get_basename(reference.name);
    g_autofree char *reading =
        g_strdup_printf("read_verilog -defer lookup.v %s plygate-miter.v\n", file);
    return tool_run_yosys(&context->runner, reading, resource, error);
}

static bool explain_difference(const VerifyContext *context, Reference reference, Check *check,
                               GError **error) {
    g_autoptr(PortValues) got = values_new(context->circuit);
    if (!sat_witness(&context->runner, got, error) ||
        !run_script(context, reference, "formal/witness.ys", error))
        return false;
    g_autoptr(Net) specified = context_read_aiger(context, "specified.aag", error);
    if (!specified)
        return false;
    g_autoptr(PortValues) answer = values_new(specified);
    values_take(answer, got);
    values_evaluate(answer);
    g_autoptr(PortValues) expected = values_copy(got);
    values_take(expected, answer);
    if (values_same(got, expected, PORT_OUTPUT))
        return fail_undecided(error, "ABC's counterexample shows no difference");
    check_conclude(check, CHECK_FAILED, "differs from %s", reference.name);
    check_witness(check, got, "specification", expected);
    return true;
}

static bool write_reference(const Runner *runner, Reference reference, GError **error) {
    if (!reference.net)
        return runner_unpack(runner, reference.name, error);
    g_autoptr(GString) text = verilog_emit(reference.net, "plygate_standard", reference.name, NULL);
    return runner_write(runner, "plygate-standard.v", text->str, -1, error);
}

/* Concludes the check as failed, or counts one more proof in it. */
static bool compare(const VerifyContext *context, Reference reference, Check *check,
                    GError **error) {
    const Runner *runner = &context->runner;
    /* No specification has the port `good`. */
    bool plain = context->contract->good && !reference.net;
    g_autoptr(GString) text =
        miter(context->contract, plain ? contract_plain_ports(context->contract) : context->circuit,
              reference);
    job_progress(check->job, "Yosys is building %s", reference.name);
    bool differs = false;
    if (!runner_write(runner, "plygate-miter.v", text->str, -1, error) ||
        !runner_unpack(runner, "rtl/lookup.v", error) ||
        !write_reference(runner, reference, error) ||
        !run_script(context, reference, "formal/miter.ys", error) ||
        !sat_solve(runner, &differs, error))
        return false;
    check->cases += !differs;
    return !differs || explain_difference(context, reference, check, error);
}

static bool compare_moves(VerifyContext *context, Check *check, GError **error) {
    const Contract *contract = context->contract;
    const Net *unpipelined = context->given.unpipelined;
    if (!context_circuit(context, error) ||
        (unpipelined &&
         !compare(context, (Reference){unpipelined, "the unpipelined core"}, check, error)))
        return false;
    if (check->status == CHECK_FAILED)
        return true;
    if (!contract->specification) {
        if (!check_allowed_moves(context, check, error))
            return false;
        if (unpipelined && check->status == CHECK_PROVED)
            check_conclude(check, CHECK_PROVED, "unrolled, equals the unpipelined core; %s",
                           check->detail);
        return true;
    }
    if (!compare(context, (Reference){NULL, contract->specification}, check, error))
        return false;
    if (check->status != CHECK_FAILED)
        check_conclude(check, CHECK_PROVED, "%s %s",
                       unpipelined ? "unrolled, equals the unpipelined core and"
                       : contract_has_handshake(contract) ? "next state and outputs equal"
                                                          : "equals",
                       contract->specification);
    return true;
}

bool check_equivalence(VerifyContext *context, Check *check, GError **error) {
    if (!compare_moves(context, check, error))
        return false;
    good_extend_proof(context->contract, context->circuit, check);
    return true;
}
