#include "flow/tables.h"

const GameType *game_type_of(const char *operand) {
    for (const GameType *const *type = game_table; *type; type++)
        if ((*type)->recognise ? (*type)->recognise(operand)
                               : g_ascii_strcasecmp((*type)->name, operand) == 0)
            return *type;
    return NULL;
}

const Builder *builder_named(const char *name, unsigned families) {
    for (const Builder *const *builder = builder_table; *builder; builder++)
        if ((*builder)->families & families && g_ascii_strcasecmp((*builder)->name, name) == 0)
            return *builder;
    return NULL;
}

char *builder_names(unsigned families, const char *separator) {
    GString *names = g_string_new(NULL);
    for (const Builder *const *builder = builder_table; *builder; builder++)
        if (builder_named((*builder)->name, families) == *builder)
            g_string_append_printf(names, "%s%s", names->len ? separator : "", (*builder)->name);
    return g_string_free(names, FALSE);
}

bool builder_always_solves(const Plan *plan G_GNUC_UNUSED, const Game *game G_GNUC_UNUSED) {
    return true;
}

bool game_file_is(const char *path, const char *ending) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower, ending);
}

char *game_file_module(const char *path, const char *prefix) {
    enum { MOST_KEPT = 60 };
    g_autofree char *base = g_path_get_basename(path);
    GString *module = g_string_new(prefix);
    bool apart = true;
    for (const char *at = base; at < strrchr(base, '.') && module->len < MOST_KEPT; at++) {
        if (g_ascii_isalnum(*at))
            g_string_append_printf(module, "%s%c", apart ? "_" : "", *at);
        apart = !g_ascii_isalnum(*at);
    }
    return g_string_free(module, FALSE);
}
