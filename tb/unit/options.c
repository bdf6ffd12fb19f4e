/* Families that own options of the same name. The tables of games and commands here take the place
 * of the program's. */
#include "cli/arguments.h"
#include "cli/help.h"

enum { LAW_TABLE, LAW_GREEDY, LAW_SEARCH };

static const char *const board_laws[] = {[LAW_TABLE] = "table", [LAW_GREEDY] = "greedy"};
static const char *const pile_laws[] = {[LAW_TABLE] = "table", [LAW_SEARCH] = "search"};

static const Option board_law = {
    .name = "law", .choices = CHOICES(board_laws), .help = "board: the law", .fallback = "greedy"};
static const Option pile_law = {
    .name = "law", .choices = CHOICES(pile_laws), .help = "pile: the law", .fallback = "table"};
static const Option board_size = {.name = "size", .value = "N", .help = "cells", .most = 9};
static const Option pile_size = {.name = "size", .value = "N", .help = "stones", .most = 99};
static const Option board_misere = {.name = "misere", .help = "a line loses"};
static const Option pile_misere = {
    .name = "misere", .help = "the last stone loses", .not_for = USE_DERIVE};

static const Game board = {
    .name = "board", .usage = "", .options = OPTIONS(&board_size, &board_law, &board_misere)};
static const Game pile = {
    .name = "pile", .usage = "", .options = OPTIONS(&pile_misere, &pile_law, &pile_size)};
static const Game plain = {.name = "plain", .usage = ""};

const Game *const game_table[] = {&board, &pile, &plain, NULL};

extern const Command gen_command, derive_command;
const Command *const command_table[] = {&gen_command, &derive_command, NULL};

static const Game *read_line(const char *line, Options *options, GError **error) {
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    const Command *command = g_str_equal(words[0], "gen") ? &gen_command : &derive_command;
    if (!arguments_parse(command, &words, options, error))
        return NULL;
    Request request = command_request(
        &(Invocation){.command = command, .operands = words + 1, .options = options}, false);
    return game_find(&request, error);
}

static void refuses(const char *line, const char *message) {
    g_auto(Options) options = {0};
    g_autoptr(GError) error = NULL;
    g_assert_null(read_line(line, &options, &error));
    g_assert_cmpstr(error->message, ==, message);
}

static void a_value_goes_to_the_game_named(void) {
    g_auto(Options) options = {0};
    g_assert_true(read_line("gen --law Search --size 50 pile", &options, NULL) == &pile);
    g_assert_cmpuint(option_number(&options, &pile_law), ==, LAW_SEARCH);
    g_assert_cmpuint(option_number(&options, &pile_size), ==, 50);
    g_assert_false(option_given(&options, &board_law));
    g_assert_cmpuint(option_number(&options, &board_law), ==, LAW_GREEDY);
}

static void a_value_is_judged_by_the_game_named(void) {
    refuses("gen board --law search", "--law 'search': expected one of table, greedy");
    refuses("gen pile --law greedy", "--law 'greedy': expected one of table, search");
    refuses("gen board --size 50", "--size '50': expected a whole number from 0 to 9");
    refuses("gen plain --law search", "--law search does not apply to plain");
    refuses("gen chess --law search", "unknown game 'chess': expected one of board, pile, plain");
}

static void a_command_may_refuse_only_one_namesake(void) {
    g_auto(Options) options = {0};
    g_assert_true(read_line("derive board --misere", &options, NULL) == &board);
    g_assert_true(option_given(&options, &board_misere));
    refuses("derive pile --misere", "--misere does not apply to derive, which takes --size, --law, "
                                    "--certificate, --seed, --force, --timeout, --json, --help");
}

static void a_game_records_options_in_its_own_order(void) {
    g_auto(Options) options = {0};
    g_assert_nonnull(read_line("gen pile --name p --size 07 --law TABLE --misere", &options, NULL));
    g_autofree const Option **recorded = game_options(&pile);
    g_autoptr(GString) text = g_string_new(NULL);
    options_append(text, &options, recorded);
    g_assert_cmpstr(text->str, ==, " --misere --law table --size 7 --name p");
}

static void appears_once(const GString *text, const char *part) {
    g_auto(GStrv) around = g_strsplit(text->str, part, -1);
    g_assert_cmpuint(g_strv_length(around), ==, 2);
}

static void help_gives_a_name_once(void) {
    g_autoptr(GString) text = g_string_new(NULL);
    help_command(&gen_command, text);
    appears_once(text, "--law");
    appears_once(text, "  --law table|greedy|search\n"
                       "      board: the law, table|greedy (default: greedy)\n"
                       "      pile: the law, table|search (default: table)\n");
    help_man_page(g_string_truncate(text, 0));
    appears_once(text, "\\fB\\&\\-\\-law");
    appears_once(text, "pile: the law");
    help_completion(g_string_truncate(text, 0));
    appears_once(text, ":--law:");
    appears_once(text, "*:--law:*) offer='table greedy search'");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/options/owner", a_value_goes_to_the_game_named);
    g_test_add_func("/options/judge", a_value_is_judged_by_the_game_named);
    g_test_add_func("/options/uses", a_command_may_refuse_only_one_namesake);
    g_test_add_func("/options/order", a_game_records_options_in_its_own_order);
    g_test_add_func("/options/help", help_gives_a_name_once);
    return g_test_run();
}
