/* Proves the emitted referee equal to the game's rules in behavioural Verilog. Yosys makes a
 * netlist of each, and ABC looks for a state and a move on which an output that counts differs. */
#include "base/error.h"
#include "emit/verilog.h"
#include "net/eval.h"
#include "net/instance.h"
#include "verify/sat.h"
#include "wrap/checks.h"
#include "wrap/referee.h"

enum { START, TURN, RESULT, LEGAL, NEXT, OUTPUTS };

static const char *const output_names[OUTPUTS] = {"start", "turn", "result", "legal", "next"};

static Net *synthesise(const VerifyContext *context, const char *reading, GError **error) {
    return tool_run_yosys(&context->runner, reading, "formal/rules.ys", error)
               ? context_read_aiger(context, "rules.aag", error)
               : NULL;
}

static Net *read_emitted(const VerifyContext *context, GError **error) {
    const char *module = context->contract->module;
    g_autofree char *reading = g_strdup_printf(
        "read_verilog %s_referee.v\nrename %s_referee plygate_rules\n", module, module);
    return synthesise(context, reading, error);
}

static GString *specification_text(const Contract *contract, const Referee *referee) {
    GString *text = g_string_new(NULL);
    verilog_open(text, "The game's rules, with the ports of its referee.");
    g_string_append_printf(text,
                           "module plygate_rules (\n"
                           "    input wire [%d:0] rules_state, input wire [%d:0] rules_move,\n"
                           "    output wire rules_start, rules_turn, rules_legal,\n"
                           "    output wire [1:0] rules_result, output wire [%d:0] rules_next\n"
                           ");\n",
                           referee->state_bits - 1, referee->move_bits - 1,
                           referee->state_bits - 1);
    contract->game->class->referee->specify(contract, referee, text);
    verilog_close(text);
    return text;
}

Net *referee_read_specification(const VerifyContext *context, const Referee *referee,
                                GError **error) {
    const Runner *runner = &context->runner;
    g_autoptr(GString) text = specification_text(context->contract, referee);
    if (!runner_write(runner, "plygate-rules.v", text->str, -1, error))
        return NULL;
    if (context->rules)
        return context_read_rules(context, error);
    g_autoptr(GString) reading = g_string_new(NULL);
    for (const char *const *file = context->contract->game->class->referee->files; file && *file;
         file++) {
        g_autofree char *name = g_path_get_basename(*file);
        if (!runner_unpack(runner, *file, error))
            return NULL;
        g_string_append_printf(reading, "read_verilog -defer %s\n", name);
    }
    g_string_append(reading, "read_verilog -defer plygate-rules.v\n");
    return synthesise(context, reading->str, error);
}

static bool has_ports_of(const Net *emitted, const Net *wanted) {
    for (int p = 0; p < net_port_count(wanted); p++) {
        const Port *port = net_port(wanted, p), *own = net_find_port(emitted, port->name);
        if (!own || own->kind != port->kind || own->bus.width != port->bus.width)
            return false;
    }
    return net_port_count(emitted) == net_port_count(wanted);
}

/* The output `differs` has a bit for each output of a referee, or a single bit if `merged`. */
static Net *build_miter(const Referee *referee, const Net *emitted, const Net *specified,
                        bool merged) {
    Net *net = net_new(ARCH_FPGA);
    Bus inputs = {0}, wanted[OUTPUTS], differs = bus_new(net, OUTPUTS);
    bus_extend(net, &inputs, net_input(net, "state", referee->state_bits));
    bus_extend(net, &inputs, net_input(net, "move", referee->move_bits));
    for (int k = 0; k < OUTPUTS; k++) {
        g_autofree char *name = g_strconcat("rules_", output_names[k], NULL);
        Bus got = net_instance_ports(net, emitted, PORTS("state", "move"), inputs,
                                     PORTS(output_names[k]));
        wanted[k] = net_instance_ports(net, specified, PORTS("rules_state", "rules_move"), inputs,
                                       PORTS(name));
        differs.bit[k] = net_any(net, bus_xor(net, got, wanted[k]));
    }
    Wire open = bus_is_zero(net, wanted[RESULT]);
    differs.bit[LEGAL] = net_and(net, differs.bit[LEGAL], open);
    differs.bit[NEXT] = net_all(net, BUS(differs.bit[NEXT], open, wanted[LEGAL].bit[0]));
    net_output(net, "differs", merged ? BUS(net_any(net, differs)) : differs);
    net_sweep(net);
    return net;
}

static bool explain(const Runner *runner, const Net *miter, const char *judge, Check *check,
                    GError **error) {
    g_autoptr(PortValues) values = values_new(miter);
    if (!sat_witness(runner, values, error))
        return false;
    g_autoptr(GString) at = g_string_new(NULL);
    for (int p = 0; p < 2; p++) {
        const Port *port = net_port(miter, p);
        g_string_append_printf(at, " %s=%d'h", port->name, port->bus.width);
        values_append_hex(at, values, port, 0, port->bus.width);
    }
    for (int k = 0; k < OUTPUTS; k++)
        if (values_get(values, "differs") >> k & 1) {
            check_conclude(check, CHECK_FAILED, "`%s` differs from %s at%s", output_names[k], judge,
                           at->str);
            return true;
        }
    return fail_undecided(error, "ABC's counterexample shows no fault");
}

bool check_referee(VerifyContext *context, Check *check, GError **error) {
    const Contract *contract = context->contract;
    const Runner *runner = &context->runner;
    job_progress(runner->job, "Yosys is reading the referee");
    g_autoptr(Referee) referee = referee_new(contract, error);
    g_autoptr(Net) emitted = referee ? read_emitted(context, error) : NULL;
    g_autoptr(Net) specified = emitted ? referee_read_specification(context, referee, error) : NULL;
    if (!specified)
        return false;
    if (!has_ports_of(emitted, referee->net)) {
        check_conclude(check, CHECK_FAILED, "its ports are not those of this game's rules");
        return true;
    }
    g_autofree char *judge = contract->game->source.path
                                 ? g_filename_display_basename(contract->game->source.path)
                                 : g_strdup(contract->game->class->referee->files[0]);
    g_autoptr(Net) merged = build_miter(referee, emitted, specified, true);
    bool differs = false;
    if (!sat_solve_net(runner, merged, &differs, error))
        return false;
    if (differs) {
        g_autoptr(Net) apart = build_miter(referee, emitted, specified, false);
        return explain(runner, apart, judge, check, error);
    }
    check->cases = OUTPUTS;
    check_conclude(check, CHECK_PROVED, "it rules as %s does, on every state and move", judge);
    return true;
}
