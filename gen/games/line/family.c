/* The line games' rows in the table of games. */
#include "base/text.h"
#include "flow/certificate.h"
#include "flow/flow.h"
#include "games/line/class.h"
#include "games/line/game.h"
#include "games/line/learn/move_table.h"
#include "games/line/paper/claims.h"
#include "games/line/read.h"

extern const GameType tictactoe_game, mnk_game, connect4_game, lines_file_game, pg_file_game;

static void retitle(Board *board, char *title) {
    g_free(board->title);
    board->title = title;
}

static Board *tictactoe_board(void) {
    Board *board = board_grid(3, 3, 3, NULL);
    retitle(board, g_strdup("tic-tac-toe"));
    return board;
}

static Board *mnk_board(const GamePlan *plan, GError **error) {
    Board *board = board_grid(plan->rows, plan->cols, plan->line, error);
    if (board && (board->gravity = plan->gravity))
        retitle(board, g_strconcat(board->title, ", with gravity", NULL));
    return board;
}

static Board *connect4_board(const GamePlan *plan, GError **error) {
    enum { ROWS = 6, COLS = 7, LENGTH = 4 };
    int rows = plan->rows ? plan->rows : ROWS, cols = plan->cols ? plan->cols : COLS;
    if (MAX(rows, cols) < LENGTH) {
        fail_input(error, "--rows %d --cols %d: no line of four fits; expected 4 or more of either",
                   rows, cols);
        return NULL;
    }
    Board *board = board_grid(rows, cols, LENGTH, error);
    if (board) {
        board->gravity = true;
        retitle(board, g_strdup_printf("Connect Four on %d rows of %d", rows, cols));
    }
    return board;
}

static Board *file_board(const GameType *type, const char *path, GError **error) {
    if (type == &pg_file_game) {
        g_autofree char *text = text_read(path, BOARD_MOST_MEGABYTES, error);
        return text ? board_from_pg(path, text, error) : NULL;
    }
    g_autoptr(json_t) object = text_read_object(path, BOARD_MOST_MEGABYTES, error);
    return object ? board_from_json(path, object, error) : NULL;
}

static char *default_module(const GamePlan *plan) {
    if (plan->type == &mnk_game)
        return g_strdup_printf("mnk_%dx%d_%d", plan->rows, plan->cols, plan->line);
    return plan->type->recognise ? game_file_module(plan->operand, "game")
                                 : g_strdup(plan->type->name);
}

static Game *read_game(const Request *request, GError **error) {
    const GamePlan *plan = &request->plan->game;
    Board *board = plan->type == &tictactoe_game  ? tictactoe_board()
                   : plan->type == &mnk_game      ? mnk_board(plan, error)
                   : plan->type == &connect4_game ? connect4_board(plan, error)
                                                  : file_board(plan->type, plan->operand, error);
    if (!board)
        return NULL;
    if (plan->misere && !board->misere) {
        board->misere = true;
        retitle(board, g_strconcat("misere ", board->title, NULL));
    }
    g_autoptr(Game) game = &line_game_new(request->job, board, default_module(plan))->base;
    if (request->plan->without && !board_suits_patterns(board)) {
        fail_input(error,
                   "--without does not apply to this game: only a board of up to %d free squares, "
                   "without gravity or misere play, gets a strategy of measures",
                   MOVE_TABLE_MOST_PLACES);
        return NULL;
    }
    return certificate_fits(request, game->rules, error) ? g_steal_pointer(&game) : NULL;
}

static bool derive_tictactoe(const Request *request, Result *result, GError **error) {
    if (!request->plan->claims)
        return flow_derive(request, result, error);
    g_autoptr(Game) game = read_game(request, error);
    if (!game || !game->class->solve(game, request, "", error))
        return false;
    claims_decide(request->job, (const LineGame *)game, result);
    return true;
}

static bool is_json(const char *argument) {
    return game_file_is(argument, ".json");
}

static bool is_pg(const char *argument) {
    return game_file_is(argument, ".pg");
}

#define LINE_OPTIONS                                                                               \
    "misere", "law", "plies", "cycles", "book", "guarantee", "plays", "without", "assume-legal"
#define LINE_GAME .family = GAMES_LINE, .read = read_game

const GameType tictactoe_game = {"tictactoe", "[--misere] [--law L] [--guarantee G]", LINE_GAME,
                                 .options = ARGV(LINE_OPTIONS, "claims"),
                                 .derive = derive_tictactoe};

const GameType mnk_game = {"mnk",
                           "--rows R --cols C --line K [--gravity] [--law L] [--guarantee G]",
                           LINE_GAME,
                           .options = ARGV("rows", "cols", "line", "gravity", LINE_OPTIONS),
                           .required = ARGV("rows", "cols", "line"),
                           .derive = flow_derive};

const GameType connect4_game = {
    "connect4", "[--rows R --cols C] [--law lookahead --plies D]; 6 rows of 7 by default",
    LINE_GAME, .options = ARGV("rows", "cols", LINE_OPTIONS), .derive = flow_derive};

const GameType lines_file_game = {"FILE.json",
                                  "a list of lines: {\"cells\": 7, \"lines\": [[0, 1, 2], ...]}",
                                  LINE_GAME,
                                  .options = ARGV(LINE_OPTIONS),
                                  .recognise = is_json,
                                  .derive = flow_derive};

const GameType pg_file_game = {"FILE.pg",          "a Positional Game Description",
                               LINE_GAME,          .options = ARGV(LINE_OPTIONS),
                               .recognise = is_pg, .derive = flow_derive};
