/* A line game's positions and moves for a person. A move is shown by its cell, but under gravity
 * it is typed as its column. */
#include "base/bits.h"
#include "base/numbers.h"
#include "games/line/rules.h"
#include "games/line/words.h"

static char *cell_name(const Board *board, int cell) {
    GString *name = g_string_new(NULL);
    say_cell(name, board, cell);
    return g_string_free(name, FALSE);
}

static void draw(const Rules *rules, const uint64_t *state, bool prompting, GString *text) {
    const Board *board = line_rules(rules)->board;
    g_auto(GStrv) marks = g_new0(char *, board->cells + 1);
    int width = prompting && board->gravity ? g_snprintf(NULL, 0, "%d", board->cols - 1) : 1;
    for (int cell = 0; cell < board->cells; cell++) {
        PlygateSide owner = line_owner(rules, state, cell);
        marks[cell] =
            owner == PLYGATE_EITHER && prompting && !board->gravity
                ? cell_name(board, cell)
                : g_strdup_printf("%*s", width,
                                  owner == PLYGATE_EITHER ? "." : rules->side_name[owner]);
    }
    say_grid(text, board, (const char *const *)marks);
    for (int column = 0; prompting && board->gravity && column < board->cols; column++)
        g_string_append_printf(text, "%s %*d%s", column ? "" : GRID_MARGIN, width, column,
                               column + 1 < board->cols ? "" : "\n");
}

static json_t *position_json_of(const Rules *rules, const uint64_t *state) {
    json_t *mine = json_array(), *theirs = json_array();
    PlygateSide turn = line_turn(rules, state);
    for (int cell = 0; cell < line_rules(rules)->board->cells; cell++)
        if (line_owner(rules, state, cell) != PLYGATE_EITHER)
            json_push(line_owner(rules, state, cell) == turn ? mine : theirs, json_integer(cell));
    return json_pack("{s:o, s:o, s:s}", "mine", mine, "theirs", theirs, "side", side_names[turn]);
}

static void say_move(const Rules *rules, const uint64_t *state, Move move, GString *text) {
    say_cell(text, line_rules(rules)->board, line_cell_of(rules, state, move));
}

static void say_typed(const Rules *rules, const uint64_t *state, Move move, GString *text) {
    if (line_rules(rules)->board->gravity)
        g_string_append_printf(text, "%u", move);
    else
        say_move(rules, state, move, text);
}

static json_t *move_json(const Rules *rules, const uint64_t *state, Move move) {
    return json_integer(line_cell_of(rules, state, move));
}

/* The letter case counts only where two names differ in nothing else. */
static int cell_named(const Board *board, const char *typed) {
    int found = -1, count = 0;
    for (int cell = 0; cell < board->cells; cell++) {
        g_autofree char *name = cell_name(board, cell);
        if (strcmp(name, typed) == 0)
            return cell;
        if (g_ascii_strcasecmp(name, typed) == 0 && count++ == 0)
            found = cell;
    }
    return count == 1 ? found : -1;
}

#define TYPE_A_CELL ". Type a free cell as the board shows it"
#define TYPE_A_COLUMN ". Type the number under a column that has room"

static const char *follow_person(const Rules *rules, const uint64_t *state, const char *typed,
                                 uint64_t *next) {
    const Board *board = line_rules(rules)->board;
    if (board->gravity) {
        uint64_t column = 0;
        if (!parse_number("", typed, 0, board->cols - 1, &column, NULL))
            return "There is no such column" TYPE_A_COLUMN;
        return rules_follow(rules, state, (Move)column, next) ? NULL
                                                              : "That column is full" TYPE_A_COLUMN;
    }
    int cell = cell_named(board, typed);
    if (cell < 0)
        return "There is no such cell" TYPE_A_CELL;
    if (line_owner(rules, state, cell) != PLYGATE_EITHER)
        return "That cell is taken" TYPE_A_CELL;
    return rules_follow(rules, state, (Move)cell, next) ? NULL
                                                        : "The game may not open there" TYPE_A_CELL;
}

static bool follow_core(const Rules *rules, const uint64_t *state, const uint64_t *outputs,
                        uint64_t *next, GString *text) {
    Move move = rules->listing->decode(rules, state, outputs);
    if (!rules_follow(rules, state, move, next))
        return false;
    g_string_append(text, "plays ");
    if (line_rules(rules)->board->gravity)
        g_string_append_printf(text, "column %u", move);
    else
        say_move(rules, state, move, text);
    return true;
}

const RulesNotation line_notation = {.draw = draw,
                                     .position_json = position_json_of,
                                     .say_move = say_move,
                                     .move_json = move_json,
                                     .say_typed = say_typed,
                                     .follow_person = follow_person,
                                     .follow_core = follow_core};
