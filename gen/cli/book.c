#include "cli/book.h"

#include "base/text.h"
#include "search/book_file.h"

enum { MOST_PARTS = 1000 };

const Option opt_part = {"part", "K/N",
                         "--book: derive only part K of N, as an unfinished book for --merge"};
const Option opt_merge = {"merge", "FILE", "--book: start from this part; give it for each part",
                          .form = OPTION_REPEATED};

#define RULES_OPTIONS                                                                              \
    &opt_rules_top, &opt_rules_param, &opt_rows, &opt_cols, &opt_line, &opt_gravity, &opt_moves,   \
        &opt_heaps, &opt_bits, &opt_misere
#define STRATEGY_OPTIONS &opt_law, &opt_cycles, &opt_guarantee, &opt_plays

static bool read_recorded(const BookHeader *header, Options *recorded, GError **error) {
    for (guint i = 0; i < header->options->len; i += 2) {
        const char *name = header->options->pdata[i];
        const Option *option = option_named(OPTIONS(RULES_OPTIONS, STRATEGY_OPTIONS), name);
        g_autofree char *value = option == &opt_law
                                     ? g_ascii_strdown(header->options->pdata[i + 1], -1)
                                     : g_strdup(header->options->pdata[i + 1]);
        if (!option)
            return fail_input(error, "it has the unknown option '%.40s'", name);
        if (!options_add(recorded, option, value, error))
            return false;
    }
    for (OptionList option = OPTIONS(&opt_law, &opt_cycles, &opt_guarantee); *option; option++)
        if (!option_given(recorded, *option))
            return fail_input(error, "it lacks the line `option %s`", (*option)->name);
    return true;
}

static bool is_same(const Options *typed, const Options *recorded, const Option *option) {
    if (!option_given(typed, option))
        return true;
    g_autofree char *text = g_strstrip(g_strdup(option_text(typed, option)));
    return g_ascii_strcasecmp(text, option_text(recorded, option)) == 0;
}

static bool adopt(const char *path, const GamePlan *game, Options *options, GError **error) {
    g_autoptr(BookHeader) header = book_header_read(path, error);
    g_auto(Options) recorded = {0};
    g_autoptr(GError) cause = NULL;
    if (!header)
        return false;
    if (!read_recorded(header, &recorded, &cause)) {
        g_autofree char *shown = text_printable(cause->message);
        return fail_input(error,
                          "%s: the book is damaged: %s. Restore it, or delete it and derive it "
                          "again",
                          path, shown);
    }
    for (OptionList option = OPTIONS(STRATEGY_OPTIONS); *option; option++)
        if (!is_same(options, &recorded, *option))
            return fail_input(error,
                              "%s: the book is for --%s %s, not %s. Leave that option out; or "
                              "give --book a new file, to derive a book for it",
                              path, (*option)->name, option_text(&recorded, *option),
                              option_text(options, *option));
    /* The digest of the rules will show whether the game's own options agree. */
    for (OptionList option = OPTIONS(RULES_OPTIONS, STRATEGY_OPTIONS); *option; option++) {
        if (option_given(options, *option) ||
            !g_strv_contains(game->type->options, (*option)->name))
            continue;
        for (char *const *text = option_texts(&recorded, *option); *text; text++)
            if (!options_set(options, *option, *text, error))
                return false;
    }
    return true;
}

bool book_adopt_options(const Invocation *call, const GamePlan *game, GError **error) {
    Options *options = call->options;
    const char *path = option_text(options, &opt_book);
    if (!g_strv_contains(game->type->options, opt_book.name))
        return true;
    if (!path)
        return options_forbid(options, OPTIONS(&opt_part, &opt_merge),
                              "a command without --book, which names the file to write", NULL,
                              error);
    bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    if (!*path || g_str_has_suffix(path, "/") ||
        (exists ? !g_file_test(path, G_FILE_TEST_IS_REGULAR)
                : g_file_test(path, G_FILE_TEST_IS_SYMLINK)))
        return fail_input(error, "--book '%s': expected the name of a plain file", path);
    if (exists && !adopt(path, game, options, error))
        return false;
    for (char *const *part = option_texts(options, &opt_merge); *part; part++)
        if (!adopt(*part, game, options, error))
            return false;
    return exists || option_number_or(options, &opt_guarantee, GUARANTEE_LEGAL) > GUARANTEE_LEGAL ||
           fail_input(error,
                      "--book %s: there is no such file. To derive it, add --law search and "
                      "--guarantee weak or strong",
                      path);
}

static char *header_for(const Options *options, const Plan *plan) {
    const GameType *type = plan->game.type;
    g_autofree char *file = g_filename_display_basename(plan->game.operand);
    g_autoptr(BookHeader) header = book_header_new(type->recognise ? file : type->name);
    for (OptionList option = OPTIONS(RULES_OPTIONS); *option; option++)
        for (char *const *text = option_texts(options, *option); *text; text++)
            if (!text[1] || (*option)->form == OPTION_REPEATED)
                book_header_add(header, (*option)->name, *text);
    for (OptionList option = OPTIONS(STRATEGY_OPTIONS); *option; option++)
        if (*option != &opt_plays || plan->promise.plays != PLYGATE_EITHER)
            book_header_add(header, (*option)->name, option_text(options, *option));
    return book_header_text(header);
}

static bool read_part(const char *text, BookPlan *book, GError **error) {
    g_auto(GStrv) numbers = g_strsplit(text, "/", 2);
    guint64 part = 0, parts = 0;
    if (g_strv_length(numbers) != 2 ||
        !g_ascii_string_to_unsigned(g_strstrip(numbers[1]), 10, 1, MOST_PARTS, &parts, NULL) ||
        !g_ascii_string_to_unsigned(g_strstrip(numbers[0]), 10, 1, parts, &part, NULL))
        return fail_input(error, "--part '%s': expected K/N, with K from 1 to N and N up to %d",
                          text, MOST_PARTS);
    book->part = (int)part;
    book->parts = (int)parts;
    return true;
}

bool book_plan_read(const Options *options, Plan *plan, GError **error) {
    if (!plan_has_book(plan))
        return options_forbid(
            options, OPTIONS(&opt_book, &opt_part, &opt_merge),
            "this strategy; it is for --law search with --guarantee weak or strong", NULL, error);
    plan->book = (BookPlan){option_text(options, &opt_book), header_for(options, plan),
                            option_texts(options, &opt_merge)};
    return !option_given(options, &opt_part) ||
           read_part(option_text(options, &opt_part), &plan->book, error);
}

bool book_find_beside(const Invocation *call, const char *core, GError **error) {
    g_autofree char *stem = g_strndup(core, strlen(core) - (game_file_is(core, ".v") ? 2 : 0));
    g_autofree char *path = g_strconcat(stem, ".book", NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return fail_input(error,
                          "--core %s: its book %s is missing; give it with --book FILE, or give a "
                          "new file there to derive it again",
                          core, path);
    job_note_input(call->job, path);
    return options_set(call->options, &opt_book, path, error);
}
