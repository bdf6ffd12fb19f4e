/* A game as the commands see it. A new game is its own files and one row in table.c. */
#pragma once

#include "base/result.h"
#include "core/core.h"
#include "games/options.h"
#include "optimize/windows.h"
#include "wrap/table.h"

/* What a file's header records after the game's options: the others that decide what is written. */
#define DELIVERY_OPTIONS &opt_emit, &opt_interface, &opt_seed

typedef struct {
    Job *job;
    const char *argument; /* GAME as typed */
    const Options *options;
    unsigned uses; /* bits of OptionUse: an option that is not for them is not to be suggested */
    bool judging;  /* build what is asked even if it must fail, so that a check can show why */

    /* Or NULL. The path of a core that an earlier run wrote, and that is to be checked. The build
     * then gives what that core must do, and neither maps nor optimises its own circuit. */
    const char *stored;

    /* Or NULL. Where a build fails because no circuit is within --levels, this gets the fewest. */
    int *fewest_levels;
} Request;

typedef struct {
    const char *name;  /* as help shows it */
    const char *usage; /* what follows the name there */

    /* Beyond those that every game takes, in the order in which files record them. */
    OptionList options;

    bool (*recognise)(const char *argument); /* NULL: the argument is the name */

    /* Sets all of the core but `command`; `module` is the default name. */
    Core *(*build)(const Request *request, GError **error);
    bool (*derive)(const Request *request, Result *result, GError **error);

    /* A mapped net for the core. If that chooses other moves, this sets `any_good_move`. NULL in
     * place of this function keeps the moves, as search_map does. With a NULL `plan` it makes
     * the same changes to the core, but does not search, and returns NULL. */
    Net *(*optimize)(const SearchPlan *plan, Core *core, GError **error);

    /* The rest is optional. */

    /* Before `play` builds the core: sets the options that follow from --start. */
    bool (*fit_to_start)(Options *options, GError **error);

    /* For `check`, which reads the file once and asks each game in turn. */
    struct {
        /* Whether the object is meant as this game's certificate, however malformed. */
        bool (*recognise)(const json_t *object);

        /* A malformed certificate is an error. A false one is exit 1 in the result. */
        bool (*check)(const char *path, const json_t *object, Result *result, GError **error);

        /* In place of those two, where a file may be too large to hold as a tree. */
        bool (*recognise_text)(const char *text, size_t length);
        bool (*check_text)(const char *path, const char *text, Result *result, GError **error);
    } certificate;

    /* A game has one of these two commands if its `options` there are not NULL. */
    struct {
        OptionList options;

        /* `position` is the operands after the game, and ends in NULL. */
        bool (*run)(const Request *request, char **position, Result *result, GError **error);
    } trace;

    struct {
        OptionList options;
        bool (*check)(const Options *options, GError **error);  /* before any work */
        GArray *(*run)(const Request *request, Result *result); /* of FolderFile */
    } sweep;
} Game;

/* Ends in NULL. */
extern const Game *const game_table[];

/* A game's own options and then core_options; for NULL, those of every game. For g_free. */
const Option **game_options(const Game *only);

/* The game that GAME names, or NULL. */
const Game *game_named(const char *argument);

/* The game that `argument` names, if it takes the options given. */
const Game *game_find(const Request *request, GError **error);

Core *game_build(const Request *request, GError **error);

/* For games that come from files. The ending may be in any letter case. */
bool game_file_is(const char *path, const char *ending);

/* A default module name: `prefix`, and what a name can keep of the file's. */
char *game_file_module(const char *path, const char *prefix);
