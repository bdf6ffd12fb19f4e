#include "hdl/source_text.h"

#include <glib.h>
#include <stdbool.h>

/* A name with its brackets, if it has any; or a character that ends a declaration. */
#define TOKEN                                                                                      \
    "(?s)(?:\"(?:[^\"\\\\]|\\\\.)*+\"|//[^\\n]*+|/\\*.*?\\*/)(*SKIP)(*FAIL)|"                      \
    "(?<![\\w$.'`])([A-Za-z_][\\w$]*+'?+|\\\\\\S++\\s|(?=\\[))"                                    \
    "((?:\\s*+(\\[(?:[^][]++|(?3))*+\\]))*+)|[;=]"
#define BRACKETS "(\\[((?:[^][]++|(?1))*+)\\])"

typedef struct {
    GRegex *token, *brackets;
    GHashTable *ranges; /* of each array in the module so far: the text inside each bracket */
    GHashTable *locals; /* the same inside a function or task, where a name may hide an array */
    bool in_routine;
    bool declaring; /* since a type's keyword, and up to `=` or `;` */
    bool guards;
} Scope;

/* Each on one line, as it is going to be repeated. */
static GStrv inside_brackets(const Scope *scope, const char *text) {
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(scope->brackets, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *part = g_match_info_fetch(match, 2);
        g_strv_builder_add(parts, g_strstrip(g_strdelimit(part, "\r\n", ' ')));
    }
    return g_strv_builder_end(parts);
}

/* A range is "A:B" in either order, or SystemVerilog's plain size. NULL for any other. */
static GStrv bounds_of(const char *range) {
    g_auto(GStrv) ends = g_strsplit(range, ":", -1);
    if (g_strv_length(ends) == 1) {
        g_autofree char *last = g_strdup_printf("(%s) - 1", range);
        return g_strdupv((char *[]){"0", last, NULL});
    }
    return g_strv_length(ends) == 2 ? g_steal_pointer(&ends) : NULL;
}

static bool has_negative_bound(const char *range) {
    return g_regex_match_simple("(^|:)[\\s(]*-", range, G_REGEX_RAW, 0);
}

/* The value as a signed number, in its own width as an index has it. The first part is constant,
 * and is true if the expression is signed. */
static char *as_number(const char *expression) {
    return g_strdup_printf("((1'b1 ? 1'sb1 : (%s)) < 0 ? $signed(%s) : $signed({1'b0, %s}))",
                           expression, expression, expression);
}

static char *lower_bound(char *const *ends) {
    g_autofree char *a = as_number(ends[0]), *b = as_number(ends[1]);
    return g_strdup_printf("(%s < %s ? %s : %s)", a, b, a, b);
}

static void append_range(GString *text, const char *range) {
    g_auto(GStrv) ends = has_negative_bound(range) ? bounds_of(range) : NULL;
    g_autofree char *low = ends ? lower_bound(ends) : NULL;
    if (low)
        g_string_append_printf(text, "[(%s) - %s + 0 : (%s) - %s + 0]", ends[0], low, ends[1], low);
    else
        g_string_append_printf(text, "[%s]", range);
}

static void append_index(const Scope *scope, GString *text, const char *index, const char *range) {
    bool is_slice = strchr(index, ':') && !strchr(index, '?');
    bool shifted = has_negative_bound(range);
    g_auto(GStrv) ends = !is_slice && (shifted || scope->guards) ? bounds_of(range) : NULL;
    if (!ends) {
        g_string_append_printf(text, "[%s]", index);
        return;
    }
    g_autofree char *value = as_number(index), *a = as_number(ends[0]), *b = as_number(ends[1]);
    g_autofree char *low = shifted ? lower_bound(ends) : g_strdup("0");
    g_string_append_c(text, '[');
    if (scope->guards)
        g_string_append_printf(text, "%s > %s && %s > %s || %s < %s && %s < %s ? 32'sbx : ", value,
                               a, value, b, value, a, value, b);
    g_string_append_printf(text, "%s - %s + 0]", value, low);
}

static gboolean rewrite_token(const GMatchInfo *match, GString *text, gpointer data);

static char *rewritten(Scope *scope, const char *code) {
    return g_regex_replace_eval(scope->token, code, -1, 0, 0, rewrite_token, scope, NULL);
}

/* Whether the token is a keyword or a sign, and so no signal's name. */
static bool follow_structure(Scope *scope, const char *token) {
    static const char *const types[] = {"wire", "reg",   "logic",  "bit",   "integer",
                                        "int",  "input", "output", "inout", NULL};
    if (g_str_equal(token, "function") || g_str_equal(token, "task")) {
        scope->in_routine = true;
    } else if (g_str_equal(token, "endfunction") || g_str_equal(token, "endtask")) {
        scope->in_routine = false;
        g_hash_table_remove_all(scope->locals);
    } else if (g_str_equal(token, "endmodule")) {
        g_hash_table_remove_all(scope->ranges);
    } else if (g_strv_contains(types, token) || (*token && strchr(";=", *token))) {
        scope->declaring = !strchr(";=", *token);
    } else {
        return !*token || g_str_equal(token, "signed") || g_str_equal(token, "unsigned");
    }
    return true;
}

static gboolean rewrite_token(const GMatchInfo *match, GString *text, gpointer data) {
    Scope *scope = data;
    g_autofree char *whole = g_match_info_fetch(match, 0), *name = g_match_info_fetch(match, 1);
    g_autofree char *selects = g_match_info_fetch(match, 2);
    if (follow_structure(scope, *whole && strchr(";=", *whole) ? whole : name)) {
        g_string_append(text, whole);
        return FALSE;
    }
    g_auto(GStrv) indices = inside_brackets(scope, selects);
    char **range = g_hash_table_lookup(scope->locals, name);
    range = range ? range : g_hash_table_lookup(scope->ranges, name);
    g_autoptr(GString) changed = g_string_new(name), same = g_string_new(name);
    for (char **index = indices; *index; index++) {
        g_autofree char *inner = scope->declaring ? NULL : rewritten(scope, *index);
        if (inner)
            append_index(scope, changed, inner, range && *range ? *range++ : "");
        else
            append_range(changed, *index);
        g_string_append_printf(same, "[%s]", *index);
    }
    if (scope->declaring)
        g_hash_table_insert(scope->in_routine ? scope->locals : scope->ranges, g_strdup(name),
                            g_steal_pointer(&indices));
    if (g_string_equal(changed, same)) {
        g_string_append(text, whole);
        return FALSE;
    }
    g_string_append(text, changed->str);
    for (const char *at = selects; (at = strchr(at, '\n')); at++)
        g_string_append_c(text, '\n');
    return FALSE;
}

static char *rewrite(const char *code, bool guards) {
    g_autoptr(GRegex) token = g_regex_new(TOKEN, G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) brackets = g_regex_new(BRACKETS, G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) ranges =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev);
    g_autoptr(GHashTable) locals = g_hash_table_new_similar(ranges);
    Scope scope = {token, brackets, ranges, locals, .guards = guards};
    g_autofree char *text = rewritten(&scope, code);
    return g_strcmp0(text, code) != 0 ? g_steal_pointer(&text) : NULL;
}

char *array_bounds_rebase(const char *code) {
    /* A netlist may be very large, and hardly any file has such a bound. */
    return g_regex_match_simple("[[:][\\s(]*-", code, G_REGEX_RAW, 0) ? rewrite(code, false) : NULL;
}

char *array_bounds_guard(const char *code) {
    return rewrite(code, true);
}
