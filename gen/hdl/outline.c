#include "hdl/outline.h"

enum { MOST_INCLUDE_DEPTH = 32, MOST_INCLUDES = 100000 };

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_"
#define WORD LETTERS "0123456789$"
#define SPACE " \t\r\n\f"
#define ONE_OF(token, ...) is_one_of(token, (const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    const char *start;
    size_t length;
} Token;

/* The state of each open `ifdef. */
enum { TAKEN = 't', NOT_YET = 'n', PASSED = 'p' };

typedef struct {
    Outline *outline;
    GHashTable *macros;
    const GPtrArray *folders;
    GString *branches;
    Unit *unit; /* the open one, or NULL */
    int depth, includes;
} Scan;

static const char *skip_blanks(const char *at) {
    for (;;) {
        at += strspn(at, SPACE);
        if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

/* The token that follows `before`. It is empty at the end of the text. */
static Token next(Token before) {
    const char *at = skip_blanks(before.start + before.length), *end = at + (*at != '\0');
    if (*at == '\\') {
        end += strcspn(end, SPACE);
    } else if (*at == '"') {
        for (; *end && *end != '"' && *end != '\n'; end++)
            end += end[0] == '\\' && end[1];
        end += *end == '"';
    } else if (*at && strchr(WORD "`", *at)) {
        end += strspn(end, WORD);
    }
    return (Token){at, end - at};
}

static bool is_one_of(Token token, const char *const *words) {
    for (; *words; words++)
        if (strlen(*words) == token.length && memcmp(*words, token.start, token.length) == 0)
            return true;
    return false;
}

static bool is_name(Token token) {
    return token.length && strchr(LETTERS "\\", *token.start);
}

static char *name_of(Token token) {
    size_t escape = *token.start == '\\';
    return g_strndup(token.start + escape, token.length - escape);
}

void name_set_add_words(GHashTable *set, const char *text) {
    while (*(text += strcspn(text, WORD))) {
        size_t length = strspn(text, WORD);
        g_hash_table_add(set, g_strndup(text, length));
        text += length;
    }
}

/* As in `fifo u (`, `fifo #(`, `types::word` and `bus.master port`. */
static bool may_name_unit(Token token) {
    Token second = next(token), third = next(second);
    if (ONE_OF(second, "."))
        return is_name(third) && is_name(next(third));
    return is_name(second) || *second.start == '#' || *second.start == '`' ||
           g_str_has_prefix(second.start, "::");
}

static bool is_active(const Scan *scan) {
    return strspn(scan->branches->str, (char[]){TAKEN, '\0'}) == scan->branches->len;
}

static void scan_text(Scan *scan, const char *text);

/* A file that is not found is left for Yosys to name. */
static void scan_included(Scan *scan, Token quoted) {
    if (*quoted.start != '"' || quoted.length < 2 || scan->depth == MOST_INCLUDE_DEPTH ||
        ++scan->includes > MOST_INCLUDES)
        return;
    g_autofree char *name = g_strndup(quoted.start + 1, quoted.length - 2), *text = NULL;
    for (guint f = 0; !text && f < scan->folders->len; f++) {
        const char *folder = g_path_is_absolute(name) ? "/" : scan->folders->pdata[f];
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_file_get_contents(path, &text, NULL, NULL);
    }
    scan->depth++;
    scan_text(scan, text ? text : "");
    scan->depth--;
}

static Token scan_definition(Scan *scan, Token name) {
    const char *start = name.start + name.length, *end = start;
    for (; *end && *end != '\n'; end++)
        if (*end == '\\' && end[1])
            end += g_str_has_prefix(end + 1, "\r\n") ? 2 : 1;
    if (is_active(scan)) {
        g_autofree char *body = g_strndup(start, end - start);
        g_hash_table_add(scan->macros, name_of(name));
        name_set_add_words(scan->outline->uses, body);
    }
    return (Token){end, 0};
}

/* Returns the last token of the directive. */
static Token scan_directive(Scan *scan, Token directive) {
    Token operand = next(directive);
    g_autofree char *name = name_of(operand);
    bool defined = g_hash_table_contains(scan->macros, name);
    GString *branches = scan->branches;
    char *last = branches->len ? &branches->str[branches->len - 1] : NULL;
    if (ONE_OF(directive, "`define"))
        return scan_definition(scan, operand);
    if (ONE_OF(directive, "`ifdef", "`ifndef"))
        g_string_append_c(branches, defined == ONE_OF(directive, "`ifdef") ? TAKEN : NOT_YET);
    else if (last && ONE_OF(directive, "`elsif", "`else") && *last != NOT_YET)
        *last = PASSED;
    else if (last && (ONE_OF(directive, "`else") || (ONE_OF(directive, "`elsif") && defined)))
        *last = TAKEN;
    else if (last && ONE_OF(directive, "`endif"))
        g_string_truncate(branches, branches->len - 1);
    else if (ONE_OF(directive, "`undef") && is_active(scan))
        g_hash_table_remove(scan->macros, name);
    else if (ONE_OF(directive, "`include") && is_active(scan))
        scan_included(scan, operand);
    return ONE_OF(directive, "`ifdef", "`ifndef", "`elsif", "`undef") ? operand : directive;
}

/* `start` is that of the unit's attributes, if it has any. Returns the unit's name. */
static Token open_unit(Scan *scan, Token keyword, size_t start) {
    Token name = next(keyword);
    if (ONE_OF(name, "automatic", "static"))
        name = next(name);
    scan->unit = g_new(Unit, 1);
    *scan->unit =
        (Unit){.name = name_of(name), .start = start, .end = start, .uses = name_set_new()};
    scan->unit->kind = ONE_OF(keyword, "module", "macromodule") ? UNIT_MODULE
                       : ONE_OF(keyword, "package")             ? UNIT_PACKAGE
                                                                : UNIT_OTHER;
    g_ptr_array_add(scan->outline->units, scan->unit);
    return name;
}

static Token skip_label(Token keyword) {
    return ONE_OF(next(keyword), ":") ? next(next(keyword)) : keyword;
}

static void scan_text(Scan *scan, const char *text) {
    const char *attributes = NULL;
    for (Token token = next((Token){text, 0}); token.length; token = next(token)) {
        if (*token.start == '`') {
            token = scan_directive(scan, token);
        } else if (!is_active(scan)) {
            continue;
        } else if (!scan->unit && g_str_has_prefix(token.start, "(*")) {
            attributes = attributes ? attributes : token.start;
        } else if (!scan->unit &&
                   ONE_OF(token, "module", "macromodule", "primitive", "interface", "package")) {
            const char *start = attributes ? attributes : token.start;
            token = open_unit(scan, token, scan->depth ? 0 : start - text);
            attributes = NULL;
        } else if (scan->unit &&
                   ONE_OF(token, "endmodule", "endprimitive", "endinterface", "endpackage")) {
            token = skip_label(token);
            if (!scan->depth)
                scan->unit->end = token.start + token.length - text;
            scan->unit = NULL;
        } else if (ONE_OF(token, "begin", "end")) {
            token = skip_label(token);
        } else if (is_name(token) && may_name_unit(token)) {
            g_hash_table_add(scan->unit ? scan->unit->uses : scan->outline->uses, name_of(token));
        }
    }
}

static void unit_free(gpointer data) {
    Unit *unit = data;
    g_hash_table_unref(unit->uses);
    g_free(unit->name);
    g_free(unit);
}

Outline *outline_new(const char *text, GHashTable *macros, const GPtrArray *folders) {
    Outline *outline = g_new(Outline, 1);
    *outline = (Outline){g_ptr_array_new_with_free_func(unit_free), name_set_new()};
    g_autoptr(GString) branches = g_string_new(NULL);
    Scan scan = {.outline = outline, .macros = macros, .folders = folders, .branches = branches};
    scan_text(&scan, text);
    return outline;
}

void outline_free(Outline *outline) {
    g_ptr_array_unref(outline->units);
    g_hash_table_unref(outline->uses);
    g_free(outline);
}
