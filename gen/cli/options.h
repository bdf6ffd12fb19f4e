/* Options and their values. An option is a constant, identified by its address, so two commands may
 * each have their own option of the same name. */
#pragma once

#include "base/numbers.h"

/* The word for each value of an enumeration. A value whose word is NULL cannot be chosen. */
typedef struct {
    const char *const *word;
    size_t count;
} Choices;

#define CHOICES(words)                                                                             \
    { .word = (words), .count = G_N_ELEMENTS(words) }

/* What a command does with a game. An option names the uses in which it has no meaning, so that a
 * command can refuse a family's option without knowing it. */
typedef enum {
    USE_DERIVE = 1 << 0, /* study the game, and build no core */
    USE_BUILD = 1 << 1,  /* build a core */
    USE_PLAY = 1 << 2,   /* play against that core */
    USE_DUT = 1 << 3,    /* take a user's core in its place */
} OptionUse;

typedef struct {
    const char *name;
    const char *value; /* as help shows it; NULL for a flag, or for one of `choices` */
    const char *help;
    const char *fallback; /* the default, or NULL */
    Choices choices;
    char letter;          /* or 0 */
    uint64_t least, most; /* most > 0 makes it a whole number */
    enum {
        OPTION_SINGLE,
        OPTION_SET,      /* of such numbers, kept ascending and without repeats */
        OPTION_LIST,     /* of choices, kept in their own order; a second list adds to the first */
        OPTION_REPEATED, /* may be given several times */
    } form;
    unsigned not_for; /* bits of OptionUse */
} Option;

/* Ends in NULL. NULL itself is an empty list. */
typedef const Option *const *OptionList;

#define OPTIONS(...) ((const Option *const[]){__VA_ARGS__, NULL})

/* Most commands take these. */
extern const Option opt_seed, opt_json;

static inline bool option_is_flag(const Option *option) {
    return !option->value && !option->choices.count;
}

bool option_listed(OptionList list, const Option *option);

/* The first of that name, or NULL. */
const Option *option_named(OptionList list, const char *name);

/* Appends to `*list`, which is for g_free and may start as NULL, each option of `more` that it
 * lacks and that suits all of `uses`. */
void option_list_merge(const Option ***list, OptionList more, unsigned uses);

/* The options that were given. Zero is the empty set. */
typedef struct {
    GArray *given;
} Options;

void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

/* Checks `text`, and keeps numbers and choices in their plain form. A flag takes "". */
bool options_set(Options *options, const Option *option, const char *text, GError **error);

/* As options_set, for a text that a user typed. It refuses a second, different value for a
 * single-valued option, or for one NAME of a repeated NAME=VALUE. */
bool options_add(Options *options, const Option *option, const char *text, GError **error);

/* Keeps `text` as it is, for an option that is only going to be refused. */
void options_set_unchecked(Options *options, const Option *option, const char *text);

bool option_given(const Options *options, const Option *option);
const char *option_text(const Options *options, const Option *option);

/* A number, or the enumeration's value for a choice. */
uint64_t option_number(const Options *options, const Option *option);
uint64_t option_number_or(const Options *options, const Option *option, uint64_t otherwise);

bool option_seconds(const Options *options, const Option *option, double *seconds, GError **error);

/* Each text of a repeated option, and then NULL. */
char *const *option_texts(const Options *options, const Option *option);

/* Of uint64_t: a set that was given. */
GArray *option_numbers(const Options *options, const Option *option);

/* Fails unless every option of `list` is given. */
bool options_require(const Options *options, OptionList list, const char *who, GError **error);

/* Fails if an option of `list` is given, and then names those of `accepted`. */
bool options_forbid(const Options *options, OptionList list, const char *who, OptionList accepted,
                    GError **error);

/* Fails if an option is given that is not for `use`. */
bool options_suit(const Options *options, OptionUse use, const char *who, GError **error);

/* Appends " --name value" for each value given to an option of `list`, in that order and quoted for
 * a shell where necessary. */
void options_append(GString *command, const Options *options, OptionList list);

/* Appends a space and the word, quoted for a shell where necessary. */
void command_append_word(GString *command, const char *word);

/* The words, in the order of their values. */
char *choices_join(const Choices *choices, const char *separator);
