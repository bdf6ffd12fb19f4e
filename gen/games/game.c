#include "games/game.h"

#include "core/source.h"
#include "emit/identifier.h"
#include "games/finish.h"
#include "games/resume.h"
#include "hdl/options.h"

static bool takes(const Game *game, const Option *option) {
    return option_listed(game->options, option) ||
           (option_listed(core_options, option) && option != &opt_assume_legal);
}

/* Leaves out any of core_options, which have a place of their own in the order. */
static void merge_own(const Option ***list, const Game *game) {
    g_autofree const Option **own = NULL;
    for (OptionList option = game->options; option && *option; option++)
        if (!option_listed(core_options, *option))
            option_list_merge(&own, OPTIONS(*option), 0);
    option_list_merge(list, own, 0);
}

const Option **game_options(const Game *only) {
    const Option **list = NULL;
    for (const Game *const *game = game_table; *game; game++)
        if (!only || *game == only)
            merge_own(&list, *game);
    option_list_merge(&list, core_options, 0);
    return list;
}

const Game *game_named(const char *argument) {
    for (const Game *const *game = game_table; *game; game++)
        if ((*game)->recognise ? (*game)->recognise(argument)
                               : g_ascii_strcasecmp((*game)->name, argument) == 0)
            return *game;
    return NULL;
}

static bool refuse_foreign(const Game *game, const Request *request, GError **error) {
    g_autofree const Option **all = game_options(NULL);
    g_autofree const Option **accepted = NULL;
    option_list_merge(&accepted, game->options, request->uses);
    for (OptionList option = all; *option; option++)
        if (!takes(game, *option) &&
            !options_forbid(request->options, OPTIONS(*option), request->argument, accepted, error))
            return false;
    return true;
}

const Game *game_find(const Request *request, GError **error) {
    const Game *game = game_named(request->argument);
    if (game)
        return refuse_foreign(game, request, error) ? game : NULL;
    g_autoptr(GString) known = g_string_new(NULL);
    for (const Game *const *row = game_table; *row; row++)
        g_string_append_printf(known, "%s%s", known->len ? ", " : "", (*row)->name);
    fail_input(error, "unknown game '%s': expected one of %s", request->argument, known->str);
    return NULL;
}

/* A file goes by its base name, so that the same game gives the same bytes from any folder. */
static char *command_of(const Game *game, const Request *request) {
    g_autofree char *base = g_filename_display_basename(request->argument);
    g_autofree char *operand = g_strconcat(*base == '-' ? "./" : "", base, NULL);
    GString *command = g_string_new("plygate gen");
    command_append_word(command, game->recognise ? operand : game->name);
    g_autofree const Option **recorded = game_options(game);
    for (OptionList option = recorded; *option; option++)
        if (*option != &opt_resume)
            options_append(command, request->options, OPTIONS(*option));
        else if (option_given(request->options, &opt_resume))
            g_string_append(command, " --resume " RESUME_PLACEHOLDER);
    options_append(command, request->options, OPTIONS(DELIVERY_OPTIONS));
    return g_string_free(command, FALSE);
}

/* The core then only lends its ports and its judgement to a user's own. */
/* A name with which none of the user's modules starts, as those of the benches start with it. */
static char *adapter_name(char *const *files) {
    g_autoptr(GString) source = g_string_new(NULL);
    for (; *files; files++) {
        g_autofree char *text = NULL;
        if (g_file_test(*files, G_FILE_TEST_IS_REGULAR) &&
            g_file_get_contents(*files, &text, NULL, NULL))
            g_string_append(source, text);
    }
    char *name = g_strdup("plygate_dut");
    for (int n = 2;; n++) {
        g_autofree char *pattern = g_strconcat("module\\s+\\\\?", name, NULL);
        if (!g_regex_match_simple(pattern, source->str, G_REGEX_RAW, 0))
            return name;
        g_free(name);
        name = g_strdup_printf("plygate_dut%d", n);
    }
}

static void prepare_for_dut(Core *core, const Options *options) {
    core->any_good_move = core->class->accepts != NULL;
    if (core->any_good_move)
        core->specification = NULL;
    if (g_strv_contains((const char *const *)option_texts(options, &opt_port), "winning="))
        net_drop_output(core->gates, "winning");
    g_free(core->module);
    core->module = adapter_name(option_texts(options, &opt_dut));
    core->latency = (int)option_number(options, &opt_latency);
    core->held = core->latency > 0;
}

Core *game_build(const Request *request, GError **error) {
    const Game *game = game_find(request, error);
    const char *name = option_text(request->options, &opt_name);
    if (!game || !finish_check(request->options, error) || (name && !identifier_check(name, error)))
        return NULL;
    g_autoptr(Core) core = game->build(request, error);
    if (!core)
        return NULL;
    if (name) {
        g_free(core->module);
        core->module = g_strdup(name);
    }
    if (core->source.path && !source_allows_name(core, error))
        return NULL;
    core->command = command_of(game, request);
    core->stored = request->stored;
    if (option_given(request->options, &opt_dut))
        prepare_for_dut(core, request->options);
    return finish_core(game, request, core, error) &&
                   identifier_check_ports(core->module, core_emitted(core), error)
               ? g_steal_pointer(&core)
               : NULL;
}

bool game_file_is(const char *path, const char *ending) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower, ending);
}

char *game_file_module(const char *path, const char *prefix) {
    enum { MOST_KEPT = 60 };
    g_autofree char *base = g_path_get_basename(path);
    GString *module = g_string_new(prefix);
    bool apart = true;
    for (const char *at = base; at < strrchr(base, '.') && module->len < MOST_KEPT; at++) {
        if (g_ascii_isalnum(*at))
            g_string_append_printf(module, "%s%c", apart ? "_" : "", *at);
        apart = !g_ascii_isalnum(*at);
    }
    return g_string_free(module, FALSE);
}
