/* A line game's board as an instance of rtl/line_rules.v. */
#include "emit/verilog.h"
#include "games/line/class.h"
#include "games/line/game.h"

/* Yosys reads lines far sooner as text than as a parameter that a loop takes apart. The wire has a
 * bit for each line of one side, which is set if the stones from bit `start` of the state hold it.
 */
static void declare_held(GString *text, const char *name, const PlygateLines *lines, int start) {
    g_string_append_printf(text, "    wire [%d:0] %s = {1'b0", lines->count, name);
    for (int l = 0; l < lines->count; l++) {
        g_string_append(text, ",\n        &{");
        for (int i = 0; i < lines->line[l].length; i++)
            g_string_append_printf(text, "%sstate[%d]", i ? ", " : "",
                                   start + lines->line[l].cells[i]);
        g_string_append_c(text, '}');
    }
    g_string_append(text, "};\n");
}

static void append_mask(GString *text, const char *name, const bool *bits, int width) {
    g_string_append_printf(text, ",\n        .%s(", name);
    verilog_append_bits(text, bits, width);
    g_string_append_c(text, ')');
}

void line_specify_rules(const Contract *contract, RulesSpecification *specification) {
    const Board *board = line_game(contract)->board;
    GString *text = specification->body;
    bool counted = board->turns < board_free_cells(board) || !board_alternates(board);
    int cells = board->cells, plies = counted ? board->turns : 1;
    bool first[PLYGATE_MOST_CELLS], second[PLYGATE_MOST_CELLS], again[PLYGATE_MOST_CELLS];
    for (int k = 0; k < cells; k++) {
        first[k] = board->owner[k] == PLYGATE_FIRST;
        second[k] = board->owner[k] == PLYGATE_SECOND;
        again[k] = k + 1 < board->turns && board->mover[k + 1] == board->mover[k];
    }
    specification->file = "rtl/line_rules.v";
    specification->state_bits = 2 * cells + 1 + plies;
    specification->moves = (Move)(board->gravity ? board->cols : cells);
    declare_held(text, "mine_first", &board->lines[PLYGATE_FIRST], 0);
    declare_held(text, "mine_second", &board->lines[PLYGATE_SECOND], 0);
    declare_held(text, "theirs_first", &board->lines[PLYGATE_FIRST], cells);
    declare_held(text, "theirs_second", &board->lines[PLYGATE_SECOND], cells);
    g_string_append_printf(text,
                           "    plygate_line_rules #(.C(%d), .MOVES(%u), .MISERE(%d), .SIDED(%d), "
                           ".COUNTED(%d), .T(%d)",
                           cells, specification->moves, board->misere, board->sided, counted,
                           plies);
    append_mask(text, "FIRST_STONES", first, cells);
    append_mask(text, "SECOND_STONES", second, cells);
    append_mask(text, "OPENING", board->opening, cells);
    append_mask(text, "AGAIN", again, plies);
    g_string_append(text, ") spec (\n        .mine_holds({|mine_second, |mine_first}),\n"
                          "        .theirs_holds({|theirs_second, |theirs_first}),");
}
