/* The bench that asks a state machine its questions. */
#include "base/bits.h"
#include "base/builtin.h"
#include "verify/machine.h"

enum { PLIES_EACH_SIDE = 1 << 14 };

static bool write_memory(const Runner *runner, const Check *check, const char *name,
                         const GString *text, GError **error) {
    g_autofree char *file = g_strdup_printf("plygate_%s_%s.mem", check->name, name);
    return runner_write(runner, file, text->str, -1, error);
}

static bool write_script(const Runner *runner, const Check *check, const Questions *q,
                         GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    int bits = net_port_bits(q->contract->ports, PORT_INPUT);
    for (size_t i = 0; i < q->cases->count; i++) {
        const uint32_t *words = cases_at(q->cases, i).words[PORT_INPUT];
        for (int bit = bits - 1; bit >= 0; bit--)
            g_string_append_c(text, words[bit / 32] >> bit % 32 & 1 ? '1' : '0');
        g_string_append_c(text, '\n');
    }
    g_autoptr(GString) script = g_string_new(NULL);
    for (guint i = 0; i < q->script->len; i++) {
        Step step = g_array_index(q->script, Step, i);
        g_string_append_printf(script, "%x\n", 2 * step.place + step.idle);
    }
    g_string_append(script, "0\n");
    return write_memory(runner, check, "position", text, error) &&
           write_memory(runner, check, "script", script, error);
}

/* Appends the value of the port `move` for this move: a one-hot mask if the game uses one, else the
 * move's number. */
static void append_move_name(const Contract *contract, const uint64_t *state, Move move,
                             GString *text) {
    const Rules *rules = contract->rules;
    const Port *port = net_find_port(contract->ports, "move");
    g_autoptr(PortValues) values = values_new(contract->ports);
    g_autofree uint64_t *marks = g_new0(uint64_t, words_for(rules->output_bits));
    if (rules->listing->mark) {
        rules->listing->mark(rules, state, move, marks);
        values_set_row(values, rules->outputs, marks);
    } else {
        values_set(values, "move", move);
    }
    values_append_hex(text, values, port, 0, port->bus.width);
    g_string_append_c(text, '\n');
}

/* The game as a graph, so that the bench can follow whichever move the core makes. */
static bool write_graph(const Runner *runner, const Check *check, const Questions *q, size_t *moves,
                        GError **error) {
    const Rules *rules = q->contract->rules;
    g_autoptr(GString) turn = g_string_new(NULL), first = g_string_new("0\n");
    g_autoptr(GString) name = g_string_new(NULL), leads_to = g_string_new(NULL);
    g_auto(Expansion) legal = expansion_new(rules->words);
    for (size_t i = 0; i < q->states->len; i++) {
        const uint64_t *state = states_at(rules, q->states, i);
        expansion_reset(&legal);
        rules->listing->expand(rules, state, 1, &legal);
        for (size_t m = 0; m < legal.moves; m++) {
            append_move_name(q->contract, state, legal.move[m], name);
            g_string_append_printf(leads_to, "%zx\n",
                                   questions_place(q, expansion_next(&legal, m)));
        }
        g_string_append_printf(turn, "%d\n", (int)legal.status[0].turn);
        *moves += legal.moves;
        g_string_append_printf(first, "%zx\n", *moves);
    }
    /* The bench has a spare word in each, as Verilog has no empty array. */
    g_string_append(name, "0\n");
    g_string_append(leads_to, "0\n");
    return write_memory(runner, check, "turn", turn, error) &&
           write_memory(runner, check, "first", first, error) &&
           write_memory(runner, check, "move_name", name, error) &&
           write_memory(runner, check, "leads_to", leads_to, error);
}

static GString *bench_text(const VerifyContext *context, const Check *check, const Questions *q,
                           size_t moves) {
    const Contract *contract = q->contract;
    const Net *net = contract->ports;
    GString *text = g_string_new("`timescale 1ns / 1ps\nmodule plygate_machine_tb;\n");
    g_string_append_printf(
        text,
        "    localparam INPUT_BITS = %d, OUTPUT_BITS = %d, MOVE_BITS = %d;\n"
        "    localparam POSITIONS = %zu, STARTS = %zu, MOVES = %zu, PLIES_EACH_SIDE = %d;\n"
        "    localparam QUESTIONS = %zu, STEPS = %u, DATA = \"plygate_%s_\";\n"
        "    localparam RESET_EDGES = %d, REST_EDGES = %d;\n"
        "    localparam HANDSHAKE = %d, MOST_CYCLES = %d, SEED = 32'd%u;\n"
        "    localparam [1:0] SIDES = 2'b%d%d;\n"
        "    reg clk = 0, reset = 0, go = 0;\n    wire done;\n"
        "    reg [INPUT_BITS-1:0] question;\n    wire [OUTPUT_BITS-1:0] outputs;\n"
        "    wire [MOVE_BITS-1:0] move_output;\n",
        net_port_bits(net, PORT_INPUT), net_port_bits(net, PORT_OUTPUT),
        q->list ? net_find_port(net, "move")->bus.width : 1, q->live, q->starts, moves,
        PLIES_EACH_SIDE, q->cases->count, q->script->len, check->name, MACHINE_RESET_EDGES,
        MACHINE_REST_EDGES, machine_has_handshake(context), machine_most_cycles(context),
        context->seed, promise_binds(contract->promise, (PlygateSide)1),
        promise_binds(contract->promise, (PlygateSide)0));
    g_string_append_printf(text,
                           "    %s core (\n        .clk(clk), .plygate_reset(reset), "
                           ".plygate_go(go), .plygate_done(done)",
                           contract->module);
    net_foreach_port (net, port)
        g_string_append_printf(text, ",\n        .%s(%s[%d +: %d])", port->name,
                               port->kind == PORT_INPUT ? "question" : "outputs", port->offset,
                               port->bus.width);
    g_string_append_printf(
        text, "\n    );\n    assign move_output = outputs[%d +: MOVE_BITS];\n\n%s",
        q->list ? net_find_port(net, "move")->offset : 0, builtin_text("sim/machine_bench.vh"));
    return text;
}

static bool run_bench(const VerifyContext *context, const char *file, GError **error) {
    const char *folder = "-DPLYGATE_FOLDER=\"" FROM_SIMULATION "\"";
    const char *program = FROM_SIMULATION "machine.vvp";
    return context_compile(
               context,
               ARGV("iverilog", folder, "-s", "plygate_machine_tb", "-o", "machine.vvp", file),
               "iverilog.log", error) &&
           context_simulate(context, ARGV("vvp", "-n", program), "machine.log", NULL, error);
}

static char *bench_file(const VerifyContext *context, const Check *check) {
    return g_strdup_printf("%s_machine_%s.v", context->contract->module, check->name);
}

bool machine_write_bench(const VerifyContext *context, const Check *check,
                         const Questions *questions, GError **error) {
    const Runner *runner = &context->runner;
    size_t moves = 0;
    if (!write_script(runner, check, questions, error) ||
        (questions->list && !write_graph(runner, check, questions, &moves, error)))
        return false;
    g_autoptr(GString) bench = bench_text(context, check, questions, moves);
    g_autofree char *file = bench_file(context, check);
    return runner_write(runner, file, bench->str, -1, error);
}

char *machine_simulate(const VerifyContext *context, const Check *check, GError **error) {
    g_autofree char *file = bench_file(context, check);
    return run_bench(context, file, error)
               ? runner_read(&context->runner, "answers.txt", NULL, error)
               : NULL;
}

bool machine_record_waveform(VerifyContext *context, const Check *failed, GError **error) {
    g_autofree char *file = bench_file(context, failed);
    g_autofree char *bench = runner_read(&context->runner, file, NULL, error);
    if (!bench)
        return false;
    json_int_t question = json_integer_value(json_object_get(failed->counterexample, "question"));
    g_autofree char *text = g_strdup_printf(
        "`define PLYGATE_FAILING_QUESTION %" JSON_INTEGER_FORMAT "\n%s", question, bench);
    g_autofree char *replay = g_strconcat(context->contract->module, "_failure.v", NULL);
    return runner_write(&context->runner, replay, text, -1, error) &&
           run_bench(context, replay, error);
}
