#include "hdl/ghdl_module.h"

#include "base/error.h"
#include "base/regex.h"

bool ghdl_has_fault(const GhdlModule *module, Fixed fixed) {
    return module->listings->version < (int)fixed;
}

GRegex *ghdl_regex(const char *pattern) {
    return g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
}

/* Says where in the user's files the text at `offset` comes from. */
static void add_place(GhdlModule *module, int offset) {
    const char *comment = g_strrstr_len(module->text->str, offset + (int)strlen("  /*"), "\n  /*");
    const char *place = comment ? comment + strspn(comment, "\n /*#") : NULL;
    if (place)
        g_prefix_error(&module->error, "%.*s: ", (int)strcspn(place, " "), place);
}

void ghdl_apply(GhdlModule *module, const char *pattern, GhdlRule *rule) {
    g_autoptr(GRegex) regex = ghdl_regex(pattern);
    GString *out = g_string_new(NULL);
    const char *text = module->text->str;
    int done = 0, start = 0, end = 0;
    regex_foreach (regex, text, match) {
        if (module->error)
            break;
        g_auto(GStrv) group = g_match_info_fetch_all(match);
        g_match_info_fetch_pos(match, 0, &start, &end);
        g_string_append_len(out, text + done, start - done);
        if (!rule(module, group, out))
            g_string_append(out, group[0]);
        if (module->error)
            add_place(module, start);
        done = end;
    }
    g_string_append(out, text + done);
    g_string_free(module->text, TRUE);
    module->text = out;
}

void ghdl_substitute(GhdlModule *module, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = ghdl_regex(pattern);
    g_autofree char *text = g_regex_replace(regex, module->text->str, -1, 0, replacement, 0, NULL);
    g_string_assign(module->text, text);
}

GHashTable *ghdl_collect(const char *pattern, const char *text) {
    GHashTable *table = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GRegex) regex = ghdl_regex(pattern);
    regex_foreach (regex, text, match)
        g_hash_table_insert(table, g_match_info_fetch(match, 1), g_match_info_fetch(match, 2));
    return table;
}

bool ghdl_refuse(GhdlModule *module, const char *construct) {
    return fail_input(&module->error, "this GHDL may synthesize another circuit for %.200s",
                      construct);
}

char *ghdl_source_file(const GhdlModule *module, const char *file) {
    g_autofree char *path = g_build_filename(module->listings->folder, file, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : NULL;
}

int ghdl_width(const GhdlModule *module, const char *operand) {
    if (g_ascii_isdigit(*operand))
        return (int)g_ascii_strtoll(operand, NULL, 10);
    const char *range = g_hash_table_lookup(module->widths, operand);
    return range && *range ? (int)g_ascii_strtoll(range + 1, NULL, 10) + 1 : 1;
}

GStrv ghdl_pieces(const char *expression) {
    g_autofree char *list = *expression == '{'
                                ? g_strndup(expression + 1, strlen(expression) - strlen("{}"))
                                : g_strdup(expression);
    return g_strsplit(list, ", ", -1);
}
