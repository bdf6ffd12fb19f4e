#include "support.h"

#include "cli/arguments.h"
#include "cli/plan.h"
#include "games/line/class.h"

Job test_job;

Core *core_from_words(const char *words) {
    extern const Command gen_command;
    g_autofree char *line = g_strconcat("gen ", words, NULL);
    g_auto(GStrv) word = g_strsplit(line, " ", -1);
    g_auto(Options) options = {0};
    g_auto(Plan) plan = {0};
    GError *error = NULL;
    bool read = arguments_parse(&gen_command, &word, &options, &error) &&
                plan_read(&(Invocation){&gen_command, &test_job, word + 1, &options}, word[1],
                          PURPOSE_GENERATE, &plan, &error);
    Core *core = read ? flow_generate(&(Request){&test_job, &plan}, &error) : NULL;
    g_assert_no_error(error);
    return core;
}

Game *solved_line_game(Board *board) {
    Game *game = &line_game_new(&test_job, board, NULL)->base;
    g_assert_true(game->class->solve(game, &(Request){&test_job, &(Plan){0}}, "", NULL));
    return game;
}
