/* The table of commands. */
#pragma once

#include "games/game.h"

typedef struct Command Command;

typedef struct {
    const Command *command;
    Job *job;
    char **operands; /* what follows the command and is no option; ends in NULL */
    Options *options;
} Invocation;

struct Command {
    const char *name;
    const char *operands; /* as help shows them */
    const char *summary;
    const char *example;
    int least, most;    /* operands */
    OptionList options; /* in the order of its help */

    /* Bits of OptionUse, for a command that takes any game, and so every game's options. */
    unsigned uses;

    /* For a command that takes only some games: the options that this one brings to it, or NULL if
     * it is not among them. */
    OptionList (*options_of)(const Game *game);

    bool (*run)(const Invocation *call, Result *result, GError **error);
};

/* Ends in NULL. */
extern const Command *const command_table[];

/* Those that several commands take. */
extern const Option opt_output, opt_force, opt_timeout, opt_max_depth, opt_help;

/* The options that a command takes; for NULL, all that there are. For g_free. */
const Option **command_options(const Command *command);

/* The option of that name which the command takes whatever the game, or NULL. */
const Option *command_own_option(const Command *command, const char *name);

bool command_takes(const Command *command, const Game *game);

/* If the command derives a game and --timeout is given, sets the job's deadline. It holds until the
 * game's plain core is built, when finish_core lifts it, or else until the command returns. */
bool command_limit_derivation(const Invocation *call, GError **error);

/* For the game that the first operand names. */
static inline Request command_request(const Invocation *call, bool judging) {
    return (Request){.job = call->job,
                     .argument = call->operands[0],
                     .options = call->options,
                     .uses = call->command->uses,
                     .judging = judging};
}

/* That game, for a command that takes only some. The refusal says that only they have `what`. */
const Game *command_game(const Invocation *call, const char *what, GError **error);

/* Reads --emit, as Delivery has it. */
bool choose_outputs(const Options *options, unsigned *chosen, GError **error);

/* A line on the core's size and depth. False, with exit 1 in the result, past --max-depth. */
bool summarise_report(const json_t *report, const Options *options, Result *result);

/* Before a command runs: applies --force, tells the job which files the command line names as
 * inputs, and refuses a --name whose C header would hide a system header. */
bool prepare_files(const Invocation *call, GError **error);

/* With --name, tells before the core is built whether -o may take its files. */
bool check_named_core(const Invocation *call, GError **error);

/* Writes an array of FolderFile into the folder of -o, for that owner, and says so. */
bool write_output_of(const Invocation *call, const char *owner, const GArray *files, Result *result,
                     GError **error);

/* The same, where the first file is named after the owner: the core, or the design measured. */
bool write_output(const Invocation *call, const GArray *files, Result *result, GError **error);
