/* `state` is {turn, the second player's stones, the first player's}, and `move` a cell's number. */
#include "games/line/referee.h"

#include "base/error.h"
#include "emit/verilog.h"
#include "games/line/game.h"
#include "games/line/spec.h"
#include "net/bus.h"
#include "wrap/console.h"

static const Board *board_of(const Contract *contract) {
    return line_rules(contract->rules)->board;
}

/* Whether the rules have to know the ply. Else the game ends when the board is full. */
static bool counts_plies(const Board *board) {
    return board->turns < board_free_cells(board) || !board_alternates(board);
}

/* Bit k says that more than k plies have been played. */
static Bus plies_played(const Board *board, Net *net, Bus taken) {
    Bus played = bus_new(net, counts_plies(board) ? board->turns : 1);
    for (int cell = 0; cell < board->cells; cell++)
        for (int k = played.width - 1; k >= 0 && board_starts_free(board, cell); k--)
            played.bit[k] = net_or(net, played.bit[k],
                                   net_and(net, taken.bit[cell], k ? played.bit[k - 1] : WIRE_1));
    return played;
}

static Wire has_line(Net *net, const PlygateLines *lines, Bus stones) {
    Bus held = bus_new(net, lines->count);
    for (int l = 0; l < lines->count; l++) {
        Wire members[PLYGATE_MOST_CELLS];
        for (int i = 0; i < lines->line[l].length; i++)
            members[i] = stones.bit[lines->line[l].cells[i]];
        held.bit[l] = net_all(net, (Bus){members, lines->line[l].length, 0});
    }
    return net_any(net, held);
}

/* No play gives both sides a line. On such a state, that of the side that waits is the one that
 * counts. */
static Bus result_of(const Board *board, Net *net, Bus first, Bus second, Wire turn,
                     Wire exhausted) {
    Wire by_first = has_line(net, &board->lines[PLYGATE_FIRST], first);
    Wire by_second = has_line(net, &board->lines[PLYGATE_SECOND], second);
    Wire first_counts = net_and(net, by_first, net_or(net, turn, net_not(net, by_second)));
    Wire second_counts = net_and(net, by_second, net_not(net, first_counts));
    Wire drawn = net_and(net, exhausted, net_not(net, net_or(net, by_first, by_second)));
    Bus result = bus_new(net, 2);
    result.bit[board->misere] = net_or(net, first_counts, drawn);
    result.bit[!board->misere] = net_or(net, second_counts, drawn);
    return result;
}

/* The cells where a stone may go. */
static Bus playable_cells(const Board *board, Net *net, Bus taken, Wire begun) {
    Bus playable = bus_not(net, taken);
    for (int cell = 0; cell < board->cells; cell++) {
        Bus below = {0};
        for (int under = cell + board->cols; board->gravity && under < board->cells;
             under += board->cols)
            bus_push(net, &below, taken.bit[under]);
        Wire rests = net_all(net, below);
        playable.bit[cell] =
            net_all(net, BUS(playable.bit[cell], rests, board->opening[cell] ? WIRE_1 : begun));
    }
    return playable;
}

static Wire moves_again(const Board *board, Net *net, Bus played) {
    Bus plies = {0};
    for (int ply = 0; ply + 1 < board->turns; ply++)
        if (board->mover[ply + 1] == board->mover[ply])
            bus_push(
                net, &plies,
                net_and(net, ply ? played.bit[ply - 1] : WIRE_1, net_not(net, played.bit[ply])));
    return net_any(net, plies);
}

static void describe(const Board *board, GString *layout) {
    int cells = board->cells;
    g_string_append_printf(layout,
                           "Bit i of `state` is the first player's stone on cell i, and bit %d + i "
                           "the second player's.\n"
                           "Bit %d is the turn. `move` is a cell's number, from 0, row by row in "
                           "rows of %d.\n",
                           cells, 2 * cells, board->cols);
    if (board->gravity)
        g_string_append(layout,
                        "Row 0 is the top. A stone goes on the last free cell of a column.\n");
}

static bool build(const Contract *contract, Referee *referee, GError **error G_GNUC_UNUSED) {
    const Board *board = board_of(contract);
    int cells = board->cells;
    Net *net = referee->net;
    Bus state, move;
    referee_open(referee, 2 * cells + 1, index_width(cells), &state, &move);
    describe(board, referee->layout);
    Bus first = bus_slice(state, 0, cells), second = bus_slice(state, cells, cells);
    Bus taken = bus_name(net, bus_or(net, first, second), "taken");
    Bus played = plies_played(board, net, taken);
    Bus named = bus_new(net, cells), as_at_start = bus_new(net, state.width);
    for (int cell = 0; cell < cells; cell++) {
        referee->start[cell] = board->owner[cell] == PLYGATE_FIRST;
        referee->start[cells + cell] = board->owner[cell] == PLYGATE_SECOND;
        named.bit[cell] = net_name(net, bus_equals(net, move, cell), "named_%d", cell);
    }
    for (int k = 0; k < state.width; k++)
        as_at_start.bit[k] = referee->start[k] ? state.bit[k] : net_not(net, state.bit[k]);

    Ruling ruling = {.start = net_all(net, as_at_start), .turn = state.bit[state.width - 1]};
    Wire exhausted = counts_plies(board) ? played.bit[board->turns - 1] : net_all(net, taken);
    ruling.result = result_of(board, net, first, second, ruling.turn, exhausted);
    Bus playable = playable_cells(board, net, taken, played.bit[0]);
    ruling.legal = net_any(net, bus_and(net, named, playable));
    Wire firsts_turn = net_not(net, ruling.turn);
    bus_extend(net, &ruling.next, bus_or(net, first, bus_when(net, firsts_turn, named)));
    bus_extend(net, &ruling.next, bus_or(net, second, bus_when(net, ruling.turn, named)));
    bus_push(net, &ruling.next, net_xor(net, firsts_turn, moves_again(board, net, played)));
    referee_close(referee, ruling);
    return true;
}

/* rtl/line_cell_rules.v puts the instance of rtl/line_rules.v behind the referee's ports. */
static void specify(const Contract *contract, const Referee *referee, GString *text) {
    const Board *board = board_of(contract);
    g_autoptr(GString) body = g_string_new(NULL);
    RulesSpecification rules = {.body = body};
    line_specify_rules(contract, &rules);
    int move_bits = index_width((int)rules.moves);
    g_string_append_printf(
        text,
        "    wire [%d:0] state, next, opening;\n"
        "    wire [%d:0] move;\n"
        "    wire [%d:0] stone;\n"
        "    wire lands, legal;\n"
        "%s\n"
        "        .state(state), .move(move), .turn(rules_turn), .result(rules_result),\n"
        "        .legal(legal), .next(next), .opening(opening),\n"
        "        .answer(stone), .valid(lands), .chosen(move));\n"
        "    plygate_line_cell_rules #(.C(%d), .S(%d), .M(%d)) cells (\n"
        "        rules_state, rules_move, rules_start, rules_legal, rules_next,\n"
        "        state, stone, opening, lands, legal, next);\n",
        rules.state_bits - 1, move_bits - 1, board->cells - 1, body->str, board->cells,
        rules.state_bits, referee->move_bits);
}

static void connect_core(const Contract *contract, const Referee *referee, GString *text) {
    int cells = board_of(contract)->cells;
    g_string_append_printf(text,
                           "    wire turn = state[%d];\n"
                           "    wire [%d:0] first = state[%d:0], second = state[%d:%d];\n"
                           "    assign {core_theirs, core_mine} = turn ? {first, second} : "
                           "{second, first};\n"
                           "%s"
                           "    assign valid = |core_move;\n",
                           2 * cells, cells - 1, cells - 1, 2 * cells - 1, cells,
                           board_of(contract)->sided ? "    assign core_side = !turn;\n" : "");
    for (int k = 0; k < referee->move_bits; k++) {
        bool has_bit[PLYGATE_MOST_CELLS];
        for (int cell = 0; cell < cells; cell++)
            has_bit[cell] = cell >> k & 1;
        g_string_append_printf(text, "    assign move[%d] = |(core_move & ", k);
        verilog_append_bits(text, has_bit, cells);
        g_string_append(text, ");\n");
    }
    referee_connect_good(contract, referee, text);
}

/* A board that is too wide or too tall to name its cells is shown in rows of another length. */
static bool choose_console(const Contract *contract, const Referee *referee G_GNUC_UNUSED,
                           Console *console, GError **error) {
    enum { LETTERS = 26, KEYS = 9 + LETTERS, FOLDED_COLS = 16 };
    const Board *board = board_of(contract);
    if (board->gravity && board->cols > KEYS)
        return fail_input(error,
                          "--board: under gravity the console plays up to %d columns, not %d", KEYS,
                          board->cols);
    bool fits =
        board->cells <= KEYS || (board->cols <= KEYS && board->cells <= LETTERS * board->cols);
    console->kind = "line";
    /* Swapping the sides and encoding the move would lengthen the core's path by some five LUTs.
     * The flip-flops are nearly free, as each shares a logic cell with the LUT before it. */
    console->registered = true;
    g_string_append_printf(console->parameters, ", .COLUMNS(%d), .GRAVITY(%d)",
                           board->gravity || fits ? board->cols : FOLDED_COLS, board->gravity);
    return true;
}

const RefereeClass line_referee = {
    .build = build,
    .specify = specify,
    .files = ARGV("rtl/line_rules.v", "rtl/line_cell_rules.v"),
    .connect = connect_core,
    .console = choose_console,
};
