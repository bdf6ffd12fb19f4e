#include "base/error.h"
#include "base/regex.h"
#include "base/text.h"
#include "hdl/source_files.h"

enum { MOST_NESTING = 16, MOST_LISTS = 10000 };

enum { FILES, DEFINES, INCLUDES, LIBRARY_FILES, LIBRARY_FOLDERS, LIBRARY_ENDINGS, LISTS, KINDS };

typedef struct {
    SourcePlan *plan;
    GStrvBuilder *found[KINDS];
    GHashTable *seen; /* the real paths of the design's files */
    int lists;
} Expansion;

typedef struct {
    const char *path;
    bool own_folder; /* its paths start from its own folder, as after -F */
    int nesting;
} List;

static bool read_list(Expansion *expansion, List list, GError **error);

static gboolean put_variable(const GMatchInfo *match, GString *text, gpointer unset) {
    g_autofree char *name = g_match_info_fetch(match, 1);
    const char *value = g_getenv(name);
    if (value)
        g_string_append(text, value);
    else
        *(char **)unset = g_steal_pointer(&name);
    return !value;
}

static char *expand_variables(const char *word, const char *place, GError **error) {
    g_autoptr(GRegex) variable =
        g_regex_new("\\$(?|\\{(\\w+)\\}|\\((\\w+)\\)|(\\w+))", G_REGEX_RAW, 0, NULL);
    g_autofree char *unset = NULL;
    g_autofree char *text =
        g_regex_replace_eval(variable, word, -1, 0, 0, put_variable, (gpointer)&unset, NULL);
    if (unset)
        fail_input(error, "%s: the environment has no variable %s", place, unset);
    return unset ? NULL : g_steal_pointer(&text);
}

/* After -f, a path is relative to the working folder, or to the list's folder if it is not found
 * there. */
static char *resolve(List list, const char *word, const char *place, GError **error) {
    g_autofree char *path = expand_variables(word, place, error);
    if (!path)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(list.path);
    bool as_written = g_path_is_absolute(path) || g_str_equal(folder, ".") ||
                      (!list.own_folder && g_file_test(path, G_FILE_TEST_EXISTS));
    g_autofree char *found = as_written ? g_strdup(path) : g_build_filename(folder, path, NULL);
    if (g_file_test(found, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&found);
    fail_input(error, "%s: %s: no such file or folder", place, path);
    return NULL;
}

/* Lists that share a file name it twice, and it is read once. */
static void add_file(Expansion *expansion, const char *path) {
    char *real = realpath(path, NULL);
    if (!real || g_hash_table_add(expansion->seen, real))
        g_strv_builder_add(expansion->found[FILES], path);
}

/* A backslash protects a quote, a space or another backslash. Other double quotes only group, and
 * are dropped, except in a macro's value. */
static char *unquote(const char *word, bool keep_quotes) {
    GString *plain = g_string_new(NULL);
    for (; *word; word++)
        if (word[0] == '\\' && word[1] && strchr("\"' \\", word[1]))
            g_string_append_c(plain, *++word);
        else if (*word != '"' || keep_quotes)
            g_string_append_c(plain, *word);
    return g_string_free(plain, FALSE);
}

/* `flag` is the letter of an option, 'Y' for a library's ending, or 0 for a file of the design. */
static bool take(Expansion *expansion, List list, char flag, const char *quoted, const char *place,
                 GError **error) {
    g_autofree char *word = unquote(quoted, flag == 'D');
    if (flag == 'D' || flag == 'Y') {
        g_strv_builder_add(expansion->found[flag == 'D' ? DEFINES : LIBRARY_ENDINGS], word);
        return true;
    }
    g_autofree char *path = resolve(list, word, place, error);
    if (!path)
        return false;
    bool folder = flag == 'I' || flag == 'y';
    if (folder != g_file_test(path, G_FILE_TEST_IS_DIR))
        return fail_input(error, "%s: %s: expected a %s", place, path, folder ? "folder" : "file");
    if (flag == 'f' || flag == 'F')
        return read_list(expansion, (List){path, flag == 'F', list.nesting + 1}, error);
    if (folder)
        g_strv_builder_add(expansion->found[flag == 'I' ? INCLUDES : LIBRARY_FOLDERS], path);
    else if (flag)
        g_strv_builder_add(expansion->found[LIBRARY_FILES], path);
    else
        add_file(expansion, path);
    return true;
}

/* Each value of "A+B+C". A plus sign in quotes is part of its value. */
static bool take_each(Expansion *expansion, List list, char flag, const char *values,
                      const char *place, GError **error) {
    g_auto(GStrv) parts =
        g_regex_split_simple("\"[^\"]*\"(*SKIP)(*FAIL)|\\+", values, G_REGEX_RAW, 0);
    for (char **part = parts; *part; part++)
        if (**part && !take(expansion, list, flag, *part, place, error))
            return false;
    return true;
}

/* `*pending` is a flag whose value is the next word, or 0. */
static bool read_word(Expansion *expansion, List list, const char *word, const char *place,
                      char *pending, GError **error) {
    static const struct {
        const char *prefix;
        char flag;
    } plus_options[] = {{"+incdir+", 'I'}, {"+define+", 'D'}, {"+libdir+", 'y'}, {"+libext+", 'Y'}};
    char flag = *pending;
    *pending = 0;
    if (flag || (word[0] != '-' && word[0] != '+'))
        return take(expansion, list, flag, word, place, error);
    for (size_t i = 0; i < G_N_ELEMENTS(plus_options); i++)
        if (g_str_has_prefix(word, plus_options[i].prefix))
            return take_each(expansion, list, plus_options[i].flag,
                             word + strlen(plus_options[i].prefix), place, error);
    if (g_str_equal(word, "-sv") || g_str_equal(word, "-sverilog")) {
        expansion->plan->systemverilog = true;
        return true;
    }
    if (word[0] == '-' && word[1] && !word[2] && strchr("fFIDvly", word[1])) {
        *pending = word[1];
        return true;
    }
    if (word[0] == '-' && word[1] && strchr("IDy", word[1]))
        return take(expansion, list, word[1], word + 2, place, error);
    return fail_input(error,
                      "%s: '%s': expected a file, +incdir+, +define+, +libext+, -I, -D, -f, -F, "
                      "-v, -y or -sv",
                      place, word);
}

/* Icarus takes a whole line as the name of a file, spaces included. Returns the rest of the line if
 * it is such a name, and else NULL. */
static char *name_with_spaces(List list, const char *text) {
    g_autofree char *line = g_strchomp(g_strndup(text, strcspn(text, "\r\n")));
    g_autofree char *path = strchr(line, ' ') ? resolve(list, line, "", NULL) : NULL;
    return path ? g_steal_pointer(&line) : NULL;
}

static bool read_list(Expansion *expansion, List list, GError **error) {
    if (list.nesting > MOST_NESTING || ++expansion->lists > MOST_LISTS)
        return fail_input(error, "%s: over %d lists, or over %d deep; does a list include itself?",
                          list.path, MOST_LISTS, MOST_NESTING);
    g_autofree char *text = NULL;
    gsize length = 0;
    if (!g_file_get_contents(list.path, &text, &length, error))
        return false;
    if (strlen(text) != length)
        return fail_input(error, "%s: expected text, with no zero byte", list.path);
    g_strv_builder_add(expansion->found[LISTS], list.path);
    /* A comment, a word in quotes, or a plain word, which may have quoted parts. */
    g_autoptr(GRegex) token = g_regex_new(
        "(?://|#)[^\\r\\n]*|/\\*(?s:.*?)\\*/|(?|\"((?:\\\\.|[^\"\\r\\n])++)\"(?![^ \\t\\r\\n])|"
        "((?:\\\\[\"\\\\ ]|\"(?:\\\\.|[^\"\\r\\n])*+\"|[^ \\t\\r\\n])++))",
        G_REGEX_RAW, 0, NULL);
    const char *start =
        text + (g_str_has_prefix(text, TEXT_BYTE_ORDER_MARK) ? strlen(TEXT_BYTE_ORDER_MARK) : 0);
    char pending = 0;
    int line = 1, counted = 0, consumed = 0;
    regex_foreach (token, start, match) {
        int at = -1;
        if (!g_match_info_fetch_pos(match, 1, &at, NULL) || at < consumed)
            continue;
        for (; counted < at; counted++)
            line += start[counted] == '\n';
        g_autofree char *word = name_with_spaces(list, start + at);
        if (word)
            consumed = at + (int)strlen(word);
        else
            word = g_match_info_fetch(match, 1);
        g_autofree char *place = g_strdup_printf("%s:%d", list.path, line);
        if (!read_word(expansion, list, word, place, &pending, error))
            return false;
    }
    return !pending || fail_input(error, "%s:%d: -%c lacks its value", list.path, line, pending);
}

bool file_lists_expand(char *const *lists, DepthPlan *plan, GError **error) {
    SourcePlan *source = &plan->source;
    char *const **field[KINDS] = {[FILES] = &plan->files,
                                  [DEFINES] = &source->defines,
                                  [INCLUDES] = &source->includes,
                                  [LIBRARY_FILES] = &source->library_files,
                                  [LIBRARY_FOLDERS] = &source->library_folders,
                                  [LIBRARY_ENDINGS] = &source->library_endings,
                                  [LISTS] = &source->lists};
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    Expansion expansion = {.plan = source, .seen = seen};
    for (int kind = 0; kind < KINDS; kind++) {
        expansion.found[kind] = g_strv_builder_new();
        if (kind != FILES)
            g_strv_builder_addv(expansion.found[kind], (const char **)*field[kind]);
    }
    bool read = true;
    for (char *const *list = lists; read && *list; list++)
        read = read_list(&expansion, (List){.path = *list}, error);
    for (char *const *path = plan->files; *path; path++)
        add_file(&expansion, *path);
    g_assert(!plan->storage);
    plan->storage = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (int kind = 0; kind < KINDS; kind++) {
        GStrv list = g_strv_builder_end(expansion.found[kind]);
        g_strv_builder_unref(expansion.found[kind]);
        g_ptr_array_add(plan->storage, (void *)list);
        *field[kind] = list;
    }
    if (read && *lists && g_hash_table_size(seen) == 0)
        return fail_input(error, "%s names no file of the design; -v and -y only name libraries",
                          *lists);
    return read;
}
