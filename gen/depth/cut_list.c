#include "depth/cut_list.h"

#include "base/error.h"
#include "base/text.h"

enum { MOST_CUTS_SHOWN = 20 };

static const struct {
    const char *before, *after, *option;
} wordings[] = {
    [CUT_UNDRIVEN] = {"nothing drives ", "", "--cut"},
    [CUT_OPEN_PIN] = {"the input pin ", " is not connected", "--cut"},
    [CUT_NARROWED] = {"", " is not declared, so it is one bit wide and narrows a value", "--cut"},
    [CUT_LATCH] = {"", " is an inferred latch, as some branch does not assign it", "--cut"},
    [CUT_EMPTY_MODULE] = {"the module ", " is empty", "--black-box"},
    [CUT_OUT_OF_RANGE] = {"", " takes an undefined value, as from an index out of range", "--cut"},
    [CUT_MISSING_WORD] = {"the memory ", " is read at an index out of range", "--cut"},
    [CUT_EMPTY_MEMORY] = {"the memory ", " is read, but never written or initialised", "--cut"},
};

struct CutList {
    Design *design;
    char *const *globs;
    bool *matched;       /* by glob */
    GHashTable *refused; /* of names */
    GString *lines, *options;
    const char *undriven; /* in `refused` */
};

CutList *cut_list_new(Design *design) {
    char *const *globs = design->plan->cuts;
    CutList *list = g_new(CutList, 1);
    *list = (CutList){.design = design,
                      .globs = globs,
                      .matched = g_new0(bool, g_strv_length((char **)globs) + 1),
                      .refused = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                      .lines = g_string_new(NULL),
                      .options = g_string_new(NULL)};
    return list;
}

void cut_list_free(CutList *list) {
    g_free(list->matched);
    g_hash_table_unref(list->refused);
    g_string_free(list->lines, TRUE);
    g_string_free(list->options, TRUE);
    g_free(list);
}

bool cut_list_accepts(CutList *list, const char *wire, const char *bit) {
    g_autofree char *whole = g_utf8_make_valid(wire, -1), *part = g_utf8_make_valid(bit, -1);
    bool accepted = false;
    for (guint i = 0; list->globs[i]; i++)
        if (g_pattern_match_simple(list->globs[i], whole) ||
            g_pattern_match_simple(list->globs[i], part))
            accepted = list->matched[i] = true;
    if (accepted)
        g_ptr_array_add(list->design->undriven, g_steal_pointer(&part));
    return accepted;
}

void cut_list_refuse(CutList *list, CutKind kind, const char *name, const char *place) {
    char *shown = text_printable(name);
    if (g_hash_table_contains(list->refused, shown)) {
        g_free(shown);
        return;
    }
    g_hash_table_add(list->refused, shown);
    if (!list->undriven && (kind == CUT_UNDRIVEN || kind == CUT_OPEN_PIN))
        list->undriven = shown;
    if (g_hash_table_size(list->refused) > MOST_CUTS_SHOWN)
        return;
    g_string_append_printf(list->lines, "\n  %s%s%s`%.200s`%s", place ? place : "",
                           place ? ": " : "", wordings[kind].before, shown, wordings[kind].after);
    bool plain = g_regex_match_simple("\\A[\\w.]+\\z", shown, G_REGEX_RAW, 0);
    g_autofree char *word = plain ? g_strdup(shown) : g_shell_quote(shown);
    g_string_append_printf(list->options, " %s %s", wordings[kind].option, word);
}

const char *cut_list_first_undriven(const CutList *list) {
    return list->undriven;
}

void cut_list_remark(CutList *list, const char *remark) {
    g_string_append_printf(list->lines, "\n  %s", remark);
}

bool cut_list_check(const CutList *list, GError **error) {
    guint count = g_hash_table_size(list->refused);
    g_autofree char *more = count > MOST_CUTS_SHOWN
                                ? g_strdup_printf("\n  and %u more", count - MOST_CUTS_SHOWN)
                                : g_strdup("");
    if (count)
        return fail_input(error,
                          "the depth would leave out logic:%s%s\n"
                          "Correct the design, or accept that paths are cut there with%s",
                          list->lines->str, more, list->options->str);
    for (guint i = 0; list->globs[i]; i++)
        if (!list->matched[i])
            return fail_input(
                error,
                "--cut '%s' matches no undriven wire, open pin, narrowing net, "
                "inferred latch, index out of range or unwritten memory that reaches an endpoint",
                list->globs[i]);
    return true;
}

bool cut_list_check_boxes(const Design *design, GError **error) {
    for (char *const *box = design->plan->source.black_boxes; *box; box++)
        if (!g_ptr_array_find_with_equal_func(design->black_boxes, *box, g_str_equal, NULL))
            return fail_input(error, "--black-box '%s': the design has no instance of that module",
                              *box);
    return true;
}
