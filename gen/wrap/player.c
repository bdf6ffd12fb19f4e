/* A core behind the encodings of its game's referee. */
#include "base/error.h"
#include "emit/verilog.h"
#include "wrap/referee.h"

enum { MOST_GOOD_MOVE_BITS = 12 }; /* `good` has a bit for each value of `move` */

static bool can_play(const Contract *contract, const Referee *referee, GError **error) {
    bool searches = referee_player_searches(contract);
    const Net *ports = searches ? contract->move_ports : contract->ports;
    if ((contract_has_handshake(contract) && !searches) ||
        net_port_bits(ports, PORT_INPUT) != contract->rules->input_bits)
        return fail_input(error,
                          "%s cannot play a game, as it needs more inputs than the position; use "
                          "--circuit direct",
                          contract->module);
    return !referee_player_has_good(contract) || referee->move_bits <= MOST_GOOD_MOVE_BITS ||
           fail_input(error,
                      "--all-moves: a move of this game has %d bits, and a whole game can be "
                      "played from the good moves with up to %d",
                      referee->move_bits, MOST_GOOD_MOVE_BITS);
}

void referee_connect_good(const Contract *contract, const Referee *referee, GString *text) {
    if (!referee_player_has_good(contract))
        return;
    int spare = (1 << referee->move_bits) - net_find_port(contract->ports, "good")->bus.width;
    if (spare)
        g_string_append_printf(text, "    assign good = {%d'd0, core_good};\n", spare);
    else
        g_string_append(text, "    assign good = core_good;\n");
}

void referee_connect_directly(const Contract *contract, const Referee *referee, GString *text) {
    g_string_append(text, "    assign core_state = state;\n"
                          "    assign {valid, move} = {core_valid, core_move};\n");
    referee_connect_good(contract, referee, text);
}

static void append_instance(GString *text, const Contract *contract, const char *prefix) {
    const Net *net = contract->ports;
    g_string_append_printf(text, "    %s core (%s", contract->module,
                           contract_is_clocked(contract) ? "\n        .clk(clk)," : "");
    for (int p = 0; p < net_port_count(net); p++)
        g_string_append_printf(text, "%s\n        .%s(%s%s)", p ? "," : "", net_port(net, p)->name,
                               prefix, net_port(net, p)->name);
    g_string_append(text, "\n    );\n");
}

static void append_flip_flops(GString *text, const Net *net, PortKind kind, const char *to,
                              const char *from) {
    g_string_append(text, "    always @(posedge clk) ");
    verilog_append_vector(text, net, kind, to);
    g_string_append(text, " <= ");
    verilog_append_vector(text, net, kind, from);
    g_string_append(text, ";\n");
}

/* The core, and a signal core_P for each of its ports P. */
static void append_core(GString *text, const Contract *contract, bool registered) {
    const Net *net = contract->ports;
    verilog_declare(text, net, PORT_INPUT, "wire", "core_");
    verilog_declare(text, net, PORT_OUTPUT, registered ? "reg" : "wire", "core_");
    if (registered) {
        verilog_declare(text, net, PORT_INPUT, "reg", "inner_");
        verilog_declare(text, net, PORT_OUTPUT, "wire", "inner_");
        append_flip_flops(text, net, PORT_INPUT, "inner_", "core_");
        append_flip_flops(text, net, PORT_OUTPUT, "core_", "inner_");
    }
    append_instance(text, contract, registered ? "inner_" : "core_");
}

bool referee_append_player(GString *text, const Contract *contract, const Referee *referee,
                           GError **error) {
    if (!can_play(contract, referee, error))
        return false;
    g_string_append_printf(text,
                           "// The core, with `state` and `move` as the referee has them.\n"
                           "module %s_player (\n"
                           "    input  wire clk,\n"
                           "    input  wire [%d:0] state,\n"
                           "    output wire valid,\n"
                           "    output wire [%d:0] move",
                           referee->prefix, referee->state_bits - 1, referee->move_bits - 1);
    if (referee_player_has_good(contract))
        g_string_append_printf(text, ",\n    output wire [%d:0] good",
                               (1 << referee->move_bits) - 1);
    bool searches = referee_player_searches(contract);
    g_assert(!searches || !referee->registered);
    if (searches)
        g_string_append(text,
                        ",\n    input  wire rst,\n    input  wire start,\n    output wire done");
    g_string_append(text, "\n);\n");
    append_core(text, contract, referee->registered);
    if (searches)
        g_string_append(text,
                        "    assign {core_rst, core_start, done} = {rst, start, core_done};\n");
    contract->game->class->referee->connect(contract, referee, text);
    g_string_append(text, "    wire unused = &{1'b0, clk, state, ");
    verilog_append_vector(text, contract->ports, PORT_OUTPUT, "core_");
    g_string_append(text, "};\nendmodule\n");
    return true;
}
