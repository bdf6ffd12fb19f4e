#include "cli/command.h"

#include "games/certificate.h"
#include "run/tool.h"

const Option opt_output = {
    .name = "output",
    .letter = 'o',
    .value = "DIR",
    .help = "the folder to write",
};

const Option opt_force = {
    .name = "force",
    .help = "replace output files that were edited or are not plygate's, but never an input",
};

const Option opt_timeout = {
    .name = "timeout",
    .value = "SECONDS",
    .help = "time allowed to each check, or to a whole run of other tools; if given, also to a "
            "game's derivation",
    .fallback = "600",
};

/* For a command on a game that has no other use for a time-out. */
static const Option opt_derivation_timeout = {
    .name = "timeout",
    .value = "SECONDS",
    .help = "time allowed to the derivation, which has no limit otherwise",
};

static const Option *timeout_of(const Command *command) {
    return option_listed(command->options, &opt_timeout) ? &opt_timeout : &opt_derivation_timeout;
}

const Option opt_max_depth = {
    .name = "max-depth",
    .value = "D",
    .help = "exit 1 if the depth is greater",
    .least = 0,
    .most = INT32_MAX,
    .not_for = USE_DUT,
};

const Option opt_help = {
    .name = "help",
    .letter = 'h',
    .help = "print this help",
};

static void merge_own(const Option ***list, const Command *command) {
    for (const Game *const *game = game_table; command->options_of && *game; game++)
        option_list_merge(list, command->options_of(*game), 0);
    option_list_merge(list, command->options, 0);
    if (option_listed(command->options, &opt_output) ||
        option_listed(command->options, &opt_certificate))
        option_list_merge(list, OPTIONS(&opt_force), 0);
    if (command->uses)
        option_list_merge(list, OPTIONS(timeout_of(command)), 0);
}

const Option **command_options(const Command *command) {
    unsigned uses = command ? command->uses : 0;
    g_autofree const Option **games = !command || uses ? game_options(NULL) : NULL;
    const Option **list = NULL;
    option_list_merge(&list, games, uses);
    for (const Command *const *row = command_table; *row; row++)
        if (!command || *row == command)
            merge_own(&list, *row);
    option_list_merge(&list, OPTIONS(&opt_json, &opt_help), uses);
    return list;
}

const Option *command_own_option(const Command *command, const char *name) {
    const Option *listed = option_named(command->options, name);
    return listed || !command->uses ? listed : option_named(OPTIONS(timeout_of(command)), name);
}

bool command_takes(const Command *command, const Game *game) {
    return command->uses || (command->options_of && command->options_of(game));
}

bool command_limit_derivation(const Invocation *call, GError **error) {
    const Option *timeout = timeout_of(call->command);
    if (!call->command->uses || !option_given(call->options, timeout))
        return true;
    double seconds = 0;
    if (!option_seconds(call->options, timeout, &seconds, error))
        return false;
    job_set_deadline(call->job, deadline_after(seconds));
    return true;
}

const Game *command_game(const Invocation *call, const char *what, GError **error) {
    const Game *named = game_named(call->operands[0]);
    if (named && command_takes(call->command, named)) {
        OptionList own = call->command->options_of(named);
        for (const Game *const *game = game_table; *game; game++)
            for (OptionList other = call->command->options_of(*game); other && *other; other++)
                if (!option_listed(own, *other) &&
                    !options_forbid(call->options, OPTIONS(*other), named->name, own, error))
                    return NULL;
        return named;
    }
    g_autoptr(GString) names = g_string_new(NULL);
    int count = 0;
    for (const Game *const *game = game_table; *game; game++)
        if (command_takes(call->command, *game))
            g_string_append_printf(names, "%s%s", count++ ? ", " : "", (*game)->name);
    fail_input(error, "%s '%s': only %s %s %s", call->command->name, call->operands[0], names->str,
               count == 1 ? "has" : "have", what);
    return NULL;
}
