#include "cli/options.h"

#include "base/error.h"

#include <inttypes.h>

const Option opt_seed = {"seed", "S", "seed of the search and of the sampled inputs", "1",
                         .most = UINT32_MAX};
const Option opt_json = {"json", .help = "print one JSON object", .not_for = USE_PLAY};

typedef struct {
    const Option *option;
    char *text;      /* the last that was given */
    GStrv all;       /* every text, in order */
    uint64_t number; /* a number's value, or a choice's */
} Given;

static char *stripped(const char *text) {
    return g_strstrip(g_strdup(text));
}

char *choices_join(const Choices *choices, const char *separator) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < choices->count; i++)
        if (choices->word[i])
            g_string_append_printf(text, "%s%s", text->len ? separator : "", choices->word[i]);
    return g_string_free(text, FALSE);
}

/* In any letter case. */
static bool parse_choice(const Option *option, const char *text, uint64_t *value, GError **error) {
    const Choices *choices = &option->choices;
    g_autofree char *word = stripped(text);
    for (*value = 0; *value < choices->count; ++*value)
        if (choices->word[*value] && g_ascii_strcasecmp(word, choices->word[*value]) == 0)
            return true;
    g_autofree char *list = choices_join(choices, ", ");
    return fail_input(error, "--%s '%s': expected one of %s", option->name, text, list);
}

static size_t list_length(OptionList list) {
    size_t length = 0;
    while (list && list[length])
        length++;
    return length;
}

bool option_listed(OptionList list, const Option *option) {
    for (; list && *list; list++)
        if (*list == option)
            return true;
    return false;
}

const Option *option_named(OptionList list, const char *name) {
    while (list && *list && strcmp((*list)->name, name) != 0)
        list++;
    return list ? *list : NULL;
}

void option_list_merge(const Option ***list, OptionList more, unsigned uses) {
    size_t length = list_length(*list);
    *list = g_renew(const Option *, *list, length + list_length(more) + 1);
    for ((*list)[length] = NULL; more && *more; more++)
        if (!((*more)->not_for & uses) && !option_listed(*list, *more)) {
            (*list)[length++] = *more;
            (*list)[length] = NULL;
        }
}

static Given *find(const Options *options, const Option *option) {
    for (guint i = 0; options->given && i < options->given->len; i++)
        if (g_array_index(options->given, Given, i).option == option)
            return &g_array_index(options->given, Given, i);
    return NULL;
}

static void given_clear(void *given) {
    g_strfreev(((Given *)given)->all);
}

void options_clear(Options *options) {
    g_clear_pointer(&options->given, g_array_unref);
}

/* Takes `text`. */
static void keep(Options *options, const Option *option, char *text, uint64_t number) {
    if (!options->given) {
        options->given = g_array_new(FALSE, FALSE, sizeof(Given));
        g_array_set_clear_func(options->given, given_clear);
    }
    if (!find(options, option))
        g_array_append_vals(options->given, &(Given){.option = option}, 1);
    Given *given = find(options, option);
    guint count = given->all ? g_strv_length(given->all) : 0;
    given->all = g_renew(char *, given->all, count + 2);
    given->text = given->all[count] = text;
    given->all[count + 1] = NULL;
    given->number = number;
}

static int compare_numbers(gconstpointer left, gconstpointer right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static char *plain_set(const Option *option, const char *what, const char *text, GError **error) {
    g_autoptr(GArray) numbers = parse_numbers(what, text, option->least, option->most, error);
    if (!numbers)
        return NULL;
    g_array_sort(numbers, compare_numbers);
    const uint64_t *number = &g_array_index(numbers, uint64_t, 0);
    GString *plain = g_string_new(NULL);
    for (guint i = 0; i < numbers->len; i++)
        if (i == 0 || number[i] != number[i - 1])
            g_string_append_printf(plain, "%s%" PRIu64, i ? "," : "", number[i]);
    return g_string_free(plain, FALSE);
}

static bool parse_choices(const Option *option, const char *text, uint64_t *chosen,
                          GError **error) {
    g_auto(GStrv) words = g_strsplit(*text ? text : ",", ",", -1);
    for (char **word = words; *word; word++) {
        uint64_t value = 0;
        if (!parse_choice(option, *word, &value, error))
            return false;
        *chosen |= 1U << value;
    }
    return true;
}

static char *plain_list(const Option *option, uint64_t chosen) {
    GString *plain = g_string_new(NULL);
    for (size_t i = 0; i < option->choices.count; i++)
        if (chosen >> i & 1)
            g_string_append_printf(plain, "%s%s", plain->len ? "," : "", option->choices.word[i]);
    return g_string_free(plain, FALSE);
}

bool options_set(Options *options, const Option *option, const char *text, GError **error) {
    g_autofree char *what = g_strconcat("--", option->name, NULL);
    char *plain = NULL;
    uint64_t number = 0;
    if (option->form == OPTION_SET) {
        plain = plain_set(option, what, text, error);
    } else if (option->form == OPTION_LIST) {
        number = option_number_or(options, option, 0);
        if (parse_choices(option, text, &number, error))
            plain = plain_list(option, number);
    } else if (option->most > 0) {
        if (parse_number(what, text, option->least, option->most, &number, error))
            plain = g_strdup_printf("%" PRIu64, number);
    } else if (option->choices.count) {
        if (parse_choice(option, text, &number, error))
            plain = g_strdup(option->choices.word[number]);
    } else {
        plain = g_strdup(text);
    }
    if (plain)
        keep(options, option, plain, number);
    return plain != NULL;
}

/* One path or one number may be spelt in several ways. */
static bool same_value(const Option *option, const char *a, const char *b) {
    if (g_regex_match_simple("^(DIR|FILE|\\w+\\.json)\\z", option->value ? option->value : "", 0,
                             0)) {
        g_autofree char *left = g_canonicalize_filename(a, NULL),
                        *right = g_canonicalize_filename(b, NULL);
        return g_str_equal(left, right);
    }
    g_autoptr(GRegex) padding =
        g_regex_new("^\\s*(?:0+(?=\\d))?(.*?)(?:(?<=\\d)\\.0*|(\\.\\d*?[1-9])0+)?\\s*\\z",
                    G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autofree char *left = g_regex_replace(padding, a, -1, 0, "\\1\\2", 0, NULL),
                    *right = g_regex_replace(padding, b, -1, 0, "\\1\\2", 0, NULL);
    return g_str_equal(left, right);
}

/* The NAME of NAME=VALUE; or "" for an option that has one value in all. */
static char *key_of(const Option *option, const char *text, const char **value) {
    size_t length = option->form == OPTION_REPEATED ? strcspn(text, "=") : 0;
    *value = text + length + (length && text[length]);
    return g_strstrip(g_strndup(text, length));
}

bool options_add(Options *options, const Option *option, const char *text, GError **error) {
    if (option->form == OPTION_LIST ||
        (option->form == OPTION_REPEATED && !strchr(option->value, '=')))
        return options_set(options, option, text, error);
    g_auto(Options) alone = {0};
    if (!options_set(&alone, option, text, error))
        return false;
    const char *plain = option_text(&alone, option), *value = NULL, *earlier_value = NULL;
    g_autofree char *key = key_of(option, plain, &value);
    for (char *const *earlier = option_texts(options, option); *earlier; earlier++) {
        g_autofree char *earlier_key = key_of(option, *earlier, &earlier_value);
        if (g_str_equal(key, earlier_key))
            return same_value(option, value, earlier_value) ||
                   fail_input(error, "--%s is given twice, as '%s' and as '%s'; give one value",
                              option->name, *earlier, plain);
    }
    return options_set(options, option, text, error);
}

void options_set_unchecked(Options *options, const Option *option, const char *text) {
    keep(options, option, g_strdup(text), 0);
}

bool option_given(const Options *options, const Option *option) {
    return find(options, option) != NULL;
}

const char *option_text(const Options *options, const Option *option) {
    const Given *given = find(options, option);
    return given ? given->text : option->fallback;
}

uint64_t option_number(const Options *options, const Option *option) {
    const Given *given = find(options, option);
    if (given)
        return given->number;
    g_auto(Options) fallback = {0};
    if (!option->fallback || !options_set(&fallback, option, option->fallback, NULL))
        g_assert_not_reached();
    return option_number_or(&fallback, option, 0);
}

uint64_t option_number_or(const Options *options, const Option *option, uint64_t otherwise) {
    const Given *given = find(options, option);
    return given ? given->number : otherwise;
}

char *const *option_texts(const Options *options, const Option *option) {
    static char *const none[] = {NULL};
    const Given *given = find(options, option);
    return given ? given->all : none;
}

GArray *option_numbers(const Options *options, const Option *option) {
    return parse_numbers("", option_text(options, option), 0, UINT64_MAX, NULL);
}

bool options_require(const Options *options, OptionList list, const char *who, GError **error) {
    for (; *list; list++) {
        const Option *option = *list;
        if (option_given(options, option))
            continue;
        g_autofree char *choices = choices_join(&option->choices, "|");
        const char *value = option->value ? option->value : choices;
        if (option->letter)
            return fail_input(error, "%s needs -%c %s: %s", who, option->letter, value,
                              option->help);
        return fail_input(error, "%s needs --%s %s: %s", who, option->name, value, option->help);
    }
    return true;
}

bool options_forbid(const Options *options, OptionList list, const char *who, OptionList accepted,
                    GError **error) {
    while (list && *list && !option_given(options, *list))
        list++;
    if (!list || !*list)
        return true;
    g_autoptr(GString) message = g_string_new(NULL);
    options_append(message, options, OPTIONS(*list));
    g_string_append_printf(message, " does not apply to %s", who);
    const char *separator = ", which takes";
    for (; accepted && *accepted; accepted++)
        if (strcmp((*accepted)->name, (*list)->name) != 0) {
            g_string_append_printf(message, "%s --%s", separator, (*accepted)->name);
            separator = ",";
        }
    return fail_input(error, "%s", message->str + 1);
}

bool options_suit(const Options *options, OptionUse use, const char *who, GError **error) {
    for (guint i = 0; options->given && i < options->given->len; i++) {
        const Option *option = g_array_index(options->given, Given, i).option;
        if (option->not_for & use)
            return options_forbid(options, OPTIONS(option), who, NULL, error);
    }
    return true;
}

void command_append_word(GString *command, const char *word) {
    bool plain = *word && !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.,=/+-")];
    g_autofree char *quoted = plain ? g_strdup(word) : g_shell_quote(word);
    g_string_append_printf(command, " %s", quoted);
}

void options_append(GString *command, const Options *options, OptionList list) {
    for (; list && *list; list++)
        for (char *const *text = option_texts(options, *list); *text; text++) {
            if (text[1] && (*list)->form != OPTION_REPEATED)
                continue;
            g_string_append_printf(command, " --%s", (*list)->name);
            if (!option_is_flag(*list))
                command_append_word(command, *text);
        }
}

bool option_seconds(const Options *options, const Option *option, double *seconds, GError **error) {
    enum { MOST_SECONDS = 1000000 };
    const char *text = option_text(options, option);
    *seconds = g_ascii_strtod(text, NULL);
    return (g_regex_match_simple("^ *[0-9]*\\.?[0-9]+ *\\z", text, G_REGEX_RAW, 0) &&
            *seconds > 0 && *seconds <= MOST_SECONDS) ||
           fail_input(error, "--%s '%s': expected seconds, above 0 and up to %d", option->name,
                      text, MOST_SECONDS);
}
