/* The specification and the console of a rules module's referee. */
#include "games/verilog/referee.h"

#include "base/bits.h"
#include "games/verilog/rules.h"
#include "net/instance.h"
#include "wrap/console.h"

static bool describe(const Contract *contract, Referee *referee, GError **error G_GNUC_UNUSED) {
    g_string_append(referee->layout, "`state` and `move` are those of the rules module.\n");
    const uint64_t *lowest = states_at(contract->rules, netlist_rules(contract->rules)->starts, 0);
    for (int k = 0; k < referee->state_bits; k++)
        referee->start[k] = bits_test(lowest, k);
    return true;
}

static void specify(const Contract *contract, const Referee *referee G_GNUC_UNUSED, GString *text) {
    g_string_append_printf(
        text,
        "    %s spec (\n"
        "        .state(rules_state), .move(rules_move), .start(rules_start),\n"
        "        .turn(rules_turn), .result(rules_result), .legal(rules_legal),\n"
        "        .next(rules_next));\n",
        contract->game->source.instance);
}

static void draw_board(const Module *module, Console *console, Bus state, Bus *letters) {
    enum { LETTER_BITS = 8 };
    Net *net = console->picture;
    Bus inputs = {0};
    bus_extend(net, &inputs, state);
    bus_extend(net, &inputs, bus_new(net, module->move_bits));
    Bus board =
        net_instance_ports(net, module->net, PORTS("state", "move"), inputs, PORTS("board"));
    for (int at = 0; at < board.width / LETTER_BITS; at++) {
        menu_add_text(console, letters, module_board_gap(module, at, "\r\n"));
        bus_extend(net, letters,
                   bus_slice(board, module_board_byte(module, at) * LETTER_BITS, LETTER_BITS));
    }
}

static void name_fields(const Module *module, Console *console, Bus state, Bus *letters) {
    for (guint f = 0; f < module->state_fields->len; f++) {
        const Field *field = &g_array_index(module->state_fields, Field, f);
        g_autofree char *label = g_strdup_printf("%s%s=", f ? " " : "", field->name);
        Bus value = {0};
        for (guint k = 0; k < field->bits->len; k++)
            bus_push(console->picture, &value, state.bit[g_array_index(field->bits, int, k)]);
        menu_add_text(console, letters, label);
        menu_add_hex(console, letters, value);
    }
}

static bool choose_console(const Contract *contract, const Referee *referee, Console *console,
                           GError **error) {
    const Module *module = rules_module(contract->rules);
    if (!module->columns && !module->state_fields->len)
        return menu_of_states(contract, referee, console, error);
    Bus state = {0}, letters = {0};
    if (!menu_open(console, referee, &state, error))
        return false;
    (module->columns ? draw_board : name_fields)(module, console, state, &letters);
    menu_close(console, letters);
    return true;
}

const RefereeClass module_referee = {
    .describe = describe,
    .specify = specify,
    .connect = referee_connect_directly,
    .console = choose_console,
};
