#include "base/builtin.h"
#include "base/error.h"
#include "emit/verilog.h"
#include "wrap/checks.h"

/* The solver's time grows faster than the queue does. */
enum { MOST_QUEUE_BITS = 8192 };

/* By bit of the monitor's `broken`. */
static const char *const faults[] = {
    "the core lacks the wrapper's clock or inputs", "in_ready or out_valid is 1 during a reset",
    "an answer is lost, repeated, early or late",   "an answer is wrong, or out of order",
    "the outputs change while they are stalled",    "the rate is less than one a clock",
};

static const char *const search_faults[] = {
    "the core lacks the wrapper's clock or reset",
    "in_ready or out_valid is 1 during a reset",
    "an answer is lost, repeated, early or late",
    "an answer is wrong",
    "the outputs change while they are stalled",
    "it does not search each position once, one at a time",
    "the core does not see the position that was taken",
};

static int slots(const Contract *contract) {
    return contract->latency + 2;
}

/* formal/stream.ys has made ports of the wrapper's state, and a port core_P for each of the core's.
 */
static void append_wrapper(GString *text, const Contract *contract) {
    const Net *net = contract->ports;
    int bits = net_port_bits(net, PORT_OUTPUT);
    g_string_append(text, "    plygate$stream wrapper (\n"
                          "        .rst(rst), .in_valid(in_valid), .in_ready(in_ready),\n"
                          "        .out_valid(out_valid), .out_ready(out_ready),\n"
                          "        .owed(owed), .queued(queued), .taken(taken),\n"
                          "        .read_slot(read_slot), .write_slot(write_slot),");
    for (int slot = 0; slot < slots(contract); slot++)
        g_string_append_printf(text, "\n        .\\queue[%d] (queue[%d +: %d]),", slot, slot * bits,
                               bits);
    if (contract_is_clocked(contract))
        g_string_append(text, "\n        .core_clk(core_clk),");
    net_foreach_port (net, port)
        g_string_append_printf(text, "\n        .core_%s(core_%s),", port->name, port->name);
    verilog_append_connections(text, net, true, "");
}

static void append_monitor(GString *text, const Contract *contract) {
    const Net *net = contract->ports;
    g_string_append_printf(
        text,
        "    stream_monitor #(.LATENCY(%d), .ANSWER_BITS(%d)) monitor (\n"
        "        .clk(clk), .rst(rst), .in_valid(in_valid), .in_ready(in_ready),\n"
        "        .out_valid(out_valid), .out_ready(out_ready), .watch(watch),\n"
        "        .owed(owed), .queued(queued), .taken(taken), .queue(queue),\n"
        "        .read_slot(read_slot), .write_slot(write_slot),\n"
        "        .broken(broken), .invariant(invariant),\n"
        "        .answer(",
        contract->latency, net_port_bits(net, PORT_OUTPUT));
    verilog_append_vector(text, net, PORT_OUTPUT, "core_");
    g_string_append(text, "),\n        .offered(");
    verilog_append_vector(text, net, PORT_OUTPUT, "");
    g_string_append(text, "),\n        .wired(");
    g_string_append(text, contract_is_clocked(contract) ? "core_clk == clk && " : "");
    verilog_append_vector(text, net, PORT_INPUT, "core_");
    g_string_append(text, " == ");
    verilog_append_vector(text, net, PORT_INPUT, "");
    g_string_append(text, ")\n    );\n");
}

static GString *harness(const Contract *contract) {
    const Net *net = contract->ports;
    GString *text = g_string_new(NULL);
    verilog_open(text, "The stream wrapper, without its core, beside its monitor.");
    g_string_append(text, "module plygate_stream_proof (\n"
                          "    input  wire clk, rst, in_valid, out_ready, watch,\n");
    net_foreach_port (net, port)
        g_string_append_printf(text, "    input  wire [%d:0] %s%s,\n", port->bus.width - 1,
                               port->kind == PORT_OUTPUT ? "core_" : "", port->name);
    g_string_append_printf(text,
                           "    output wire [%zu:0] broken,\n"
                           "    output wire invariant, in_ready, out_valid\n"
                           ");\n"
                           "    localparam LATENCY = %d, SLOTS = %d;\n"
                           "    wire core_clk;\n"
                           "    wire [$clog2(SLOTS+1)-1:0] owed, queued;\n"
                           "    wire [$clog2(SLOTS)-1:0] read_slot, write_slot;\n"
                           "    wire [LATENCY:0] taken;\n"
                           "    wire [SLOTS*%d-1:0] queue;\n",
                           G_N_ELEMENTS(faults) - 1, contract->latency, slots(contract),
                           net_port_bits(net, PORT_OUTPUT));
    verilog_declare(text, net, PORT_INPUT, "wire", "core_");
    verilog_declare(text, net, PORT_OUTPUT, "wire", "");
    append_wrapper(text, contract);
    append_monitor(text, contract);
    verilog_close(text);
    return text;
}

static GString *search_harness(const Contract *contract) {
    const Net *net = contract->move_ports;
    int answer_bits = net_port_bits(net, PORT_OUTPUT);
    GString *text = g_string_new(NULL);
    verilog_open(text, "The stream wrapper, without its search core, beside its monitor.");
    g_string_append_printf(text,
                           "module plygate_stream_proof (\n"
                           "    input  wire clk, rst, in_valid, out_ready, finish,\n"
                           "    input  wire [%d:0] noise,\n",
                           answer_bits - 1);
    net_foreach_port_of (net, PORT_INPUT, port)
        g_string_append_printf(text, "    input  wire [%d:0] %s,\n", port->bus.width - 1,
                               port->name);
    g_string_append_printf(text,
                           "    output wire [%zu:0] broken,\n"
                           "    output wire in_ready, out_valid\n"
                           ");\n"
                           "    wire core_clk;\n",
                           G_N_ELEMENTS(search_faults) - 1);
    verilog_declare(text, contract->ports, PORT_INPUT, "wire", "core_");
    verilog_declare(text, contract->ports, PORT_OUTPUT, "wire", "core_");
    verilog_declare(text, net, PORT_OUTPUT, "wire", "");
    const char *shared =
        "        .rst(rst), .in_valid(in_valid), .in_ready(in_ready),\n"
        "        .out_valid(out_valid), .out_ready(out_ready), .core_clk(core_clk),";
    g_string_append_printf(text, "    plygate$stream wrapper (\n%s", shared);
    net_foreach_port (contract->ports, port)
        g_string_append_printf(text, "\n        .core_%s(core_%s),", port->name, port->name);
    verilog_append_connections(text, net, true, "");
    g_string_append_printf(
        text,
        "    search_stream_monitor #(.POSITION_BITS(%d), .ANSWER_BITS(%d)) monitor (\n%s\n"
        "        .core_rst(core_rst), .core_start(core_start), .core_done(core_done),\n"
        "        .clk(clk), .finish(finish), .noise(noise), .broken(broken),\n"
        "        .position(",
        net_port_bits(net, PORT_INPUT), answer_bits, shared);
    verilog_append_vector(text, net, PORT_INPUT, "");
    verilog_append_vector(g_string_append(text, "), .offered("), net, PORT_OUTPUT, "");
    verilog_append_vector(g_string_append(text, "),\n        .core_position("), net, PORT_INPUT,
                          "core_");
    verilog_append_vector(g_string_append(text, "), .core_answer("), net, PORT_OUTPUT, "core_");
    g_string_append(text, ")\n    );\n");
    verilog_close(text);
    return text;
}

/* What Yosys's `sat` says with these arguments, which the file `log` keeps. */
static char *run_sat(const VerifyContext *context, const char *arguments, const char *log,
                     GError **error) {
    const char *module = context->contract->module;
    g_autofree char *script = g_strdup_printf(
        "read_verilog -lib %s\nread_verilog %s_stream.v\n"
        "hierarchy -check -top %s_stream\n%stee -q -o %s sat %s\n",
        context->file, module, module, builtin_text("formal/stream.ys"), log, arguments);
    return tool_run_yosys(&context->runner, script, NULL, error)
               ? runner_read(&context->runner, log, NULL, error)
               : NULL;
}

/* An induction may fail in a state that is never reached. Only a run from a reset shows a fault,
 * and this looks among those that are long enough to fill the queue and empty it. */
static bool find_fault(const VerifyContext *context, Check *check, GError **error) {
    int clocks = 3 * slots(context->contract) + 2;
    g_autofree char *arguments =
        g_strdup_printf("-tempinduct-baseonly -maxsteps %d -set-at 1 rst 1 -prove broken 0 "
                        "-show-ports -dump_vcd stream_failure.vcd",
                        clocks);
    g_autofree char *log = run_sat(context, arguments, "stream_failure.log", error);
    if (!log)
        return false;
    g_autoptr(GRegex) row =
        g_regex_new("(?m)^ *(\\d+) \\\\broken .* 0*(1[01]*)$", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(row, log, 0, &match))
        return fail_undecided(error, "the induction fails, but no run of %d clocks shows a fault",
                              clocks);
    g_auto(GStrv) part = g_match_info_fetch_all(match);
    size_t lowest = strlen(strrchr(part[2], '1')) - 1;
    check_conclude(check, CHECK_FAILED, "%s, in clock %s of a run; --keep has stream_failure.vcd",
                   (context->contract->most_cycles ? search_faults : faults)[lowest], part[1]);
    return true;
}

bool stream_prove(VerifyContext *context, Check *check, GError **error) {
    const Contract *contract = context->contract;
    const Runner *runner = &context->runner;
    int bits = net_port_bits(contract->ports, PORT_OUTPUT);
    if (slots(contract) * bits > MOST_QUEUE_BITS)
        return fail_undecided(error, "the queue has %d answers of %d bits; the proof takes %d bits",
                              slots(contract), bits, MOST_QUEUE_BITS);
    job_progress(check->job, "Yosys is proving the stream wrapper");
    bool searches = contract->most_cycles > 0;
    g_autoptr(GString) text = searches ? search_harness(contract) : harness(contract);
    const char *monitor =
        builtin_text(searches ? "formal/search_stream_monitor.v" : "formal/stream_monitor.v");
    if (!runner_write(runner, "plygate-stream.v", text->str, -1, error) ||
        !runner_write(runner, "stream_monitor.v", monitor, -1, error))
        return false;
    g_autofree char *log =
        run_sat(context,
                searches ? "-tempinduct -maxsteps 1 -prove broken 0"
                         : "-tempinduct -maxsteps 1 -prove broken 0 -prove invariant 1",
                "stream.log", error);
    if (!log)
        return false;
    if (!strstr(log, "Induction step proven: SUCCESS!"))
        return find_fault(context, check, error);
    check->cases = searches ? G_N_ELEMENTS(search_faults) : G_N_ELEMENTS(faults);
    if (searches)
        check_conclude(check, CHECK_PROVED,
                       "by induction: each position is held for one search, no answer is lost or "
                       "repeated, stalled outputs hold; a handshake that gives any answer at any "
                       "time stands in for the core");
    else
        check_conclude(
            check, CHECK_PROVED,
            "by induction: no answer is lost, repeated or reordered, stalled outputs hold, "
            "one a clock; arbitrary answers at latency %d stand in for the core",
            contract->latency);
    return true;
}
