/* The table of commands. */
#pragma once

#include "cli/game_options.h"
#include "flow/flow.h"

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

    bool (*takes)(const GameType *type); /* for a command that takes only some games */

    bool (*run)(const Invocation *call, Result *result, GError **error);
};

/* Ends in NULL. */
extern const Command *const command_table[];

/* Those that several commands take. */
extern const Option opt_output, opt_force, opt_timeout, opt_max_depth, opt_help;

/* Options of `depth` that name input files. */
extern const Option opt_baseline, opt_file_list;

/* The options that a command takes; for NULL, all that there are. For g_free. */
const Option **command_options(const Command *command);

static inline bool command_takes(const Command *command, const GameType *type) {
    return command->uses || (command->takes && command->takes(type));
}

/* If the command derives a game and --timeout is given, sets the job's deadline. It holds until the
 * game's plain circuit is built, or else until the command returns. */
bool command_limit_derivation(const Invocation *call, GError **error);

/* Says who wins, the guarantee, the size and the depth. Returns false, with exit 1 in the result,
 * if the depth is greater than --max-depth. */
bool summarise_report(const json_t *report, const Options *options, Result *result);

/* Before a command runs: applies --force, and tells the job which files are inputs. */
void prepare_files(const Invocation *call);

/* Tells, before any work, whether the folder of -o can be written. With --name, it also tells
 * whether the core's files may be replaced. Without -o there is nothing to check. */
bool check_output(const Invocation *call, GError **error);

/* Writes an array of FolderFile into the folder of -o, for that owner, and says so. */
bool write_output_of(const Invocation *call, const char *owner, const GArray *all, Result *result,
                     GError **error);

/* The same, where the first file is named after the owner: the core, or the design measured. */
bool write_output(const Invocation *call, const GArray *files, Result *result, GError **error);
