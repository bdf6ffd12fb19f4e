#include "hdl/slang_rtlil.h"

#include "hdl/outline.h"

#define SOURCE_ATTRIBUTE "attribute \\src \""

typedef struct {
    const Runner *runner;
    GHashTable *files; /* the lines of each source file that has been read */
    GString *out;
    char *module_file;
    GHashTable *declared; /* the line on which each word of the current module first stands */
    bool past_end;        /* of what the user wrote in that module */
} Repair;

/* The lines of a source from the place in "FILE:LINE.COLUMN" on, or NULL. */
static char **lines_from(Repair *repair, const char *attributes, char **file, int *line,
                         int *column) {
    const char *place = strstr(attributes, SOURCE_ATTRIBUTE);
    if (!place)
        return NULL;
    place += strlen(SOURCE_ATTRIBUTE);
    *file = g_strndup(place, strcspn(place, ":\""));
    char *end = NULL;
    *line = (int)strtol(place + strlen(*file) + 1, &end, 10);
    *column = *end == '.' ? (int)strtol(end + 1, NULL, 10) : 1;
    GPtrArray *lines = g_hash_table_lookup(repair->files, *file);
    if (!lines) {
        g_autofree char *path = sources_path(repair->runner, *file), *text = NULL;
        g_file_get_contents(path, &text, NULL, NULL);
        g_autofree char **split = g_strsplit(text ? text : "", "\n", -1);
        lines = g_ptr_array_new_with_free_func(g_free);
        for (char **each = split; *each; each++)
            g_ptr_array_add(lines, *each);
        g_ptr_array_add(lines, NULL);
        g_hash_table_insert(repair->files, g_strdup(*file), lines);
    }
    return *line >= 1 && (guint)*line < lines->len ? (char **)lines->pdata + *line - 1 : NULL;
}

static bool is_declared_latch(Repair *repair, const char *attributes) {
    g_autofree char *file = NULL;
    int line = 0, column = 0;
    char **lines = lines_from(repair, attributes, &file, &line, &column);
    return lines && column >= 1 && (size_t)column <= strlen(*lines) &&
           g_str_has_prefix(*lines + column - 1, "always_latch");
}

static void start_module(Repair *repair, const char *attributes) {
    g_clear_pointer(&repair->module_file, g_free);
    g_hash_table_remove_all(repair->declared);
    repair->past_end = false;
    int line = 0, column = 0;
    for (char **text = lines_from(repair, attributes, &repair->module_file, &line, &column);
         text && *text; text++, line++) {
        const char *comment = strstr(*text, "//");
        g_autofree char *code =
            g_strndup(*text, comment ? (size_t)(comment - *text) : strlen(*text));
        g_autoptr(GHashTable) words = name_set_new();
        name_set_add_words(words, code);
        g_autoptr(GList) list = g_hash_table_get_keys(words);
        for (const GList *word = list; word; word = word->next)
            if (!g_hash_table_contains(repair->declared, word->data))
                g_hash_table_insert(repair->declared, g_strdup(word->data), GINT_TO_POINTER(line));
        if (g_hash_table_contains(words, "endmodule"))
            break;
    }
}

/* A wire of a generate block is named "BLOCK.NAME". */
static void place_wire(Repair *repair, const char *declaration) {
    const char *name = strrchr(declaration, ' ') + 1, *dot = strrchr(name, '.');
    int line = GPOINTER_TO_INT(g_hash_table_lookup(repair->declared, (dot ? dot : name) + 1));
    if (*name == '\\' && line)
        g_string_append_printf(repair->out, SOURCE_ATTRIBUTE "%s:%d.1-%d.1\"\n",
                               repair->module_file, line, line);
}

/* slang calls the module of each instance "\MODULE$PATH". Returns the `$`, or NULL. */
static const char *instance_path(const char *name, const char *top) {
    g_autofree char *start = g_strconcat("$", top, ".", NULL);
    return *name == '\\' ? strstr(name, start) : NULL;
}

/* Appends a line that has a module's name at `name`. */
static void append_renamed(Repair *repair, const char *line, const char *name, const char *top) {
    const char *end = name + strcspn(name, " "), *path = instance_path(name, top);
    if (!path || path > end) {
        g_string_append_printf(repair->out, "%s\n", line);
        return;
    }
    g_autofree char *module = g_strndup(name + 1, path - name - 1);
    g_autofree char *instance = g_strdelimit(g_strndup(path, end - path), "\\", '_');
    if (g_str_has_prefix(line, "module "))
        g_string_append_printf(repair->out, "attribute \\hdlname \"%s\"\n", module);
    g_string_append_printf(repair->out, "%.*s$paramod%s\\%s%s\n", (int)(name - line), line,
                           instance, module, end);
}

static bool ties_to_x(char **cell) {
    if (!g_str_has_prefix(*cell, "  cell $buf "))
        return false;
    for (; *cell && !g_str_equal(*cell, "  end"); cell++)
        if (g_str_has_prefix(*cell, "    connect \\A "))
            return g_regex_match_simple("A \\d+'x+$", *cell, G_REGEX_RAW, 0);
    return false;
}

static char **skip_to(char **line, const char *last) {
    while (line[1] && !g_str_equal(*line, last))
        line++;
    return line;
}

/* Copies the statement at `line`, with its attributes, and returns the last line that it used. */
static char **repair_statement(Repair *repair, char **line, const char *attributes,
                               const char *top) {
    if (g_str_has_prefix(*line, "module \\" SLANG_END_MARK))
        return skip_to(line, "end");
    bool mark = g_str_has_prefix(*line, "  cell \\" SLANG_END_MARK);
    repair->past_end |= mark;
    if (mark || (repair->past_end && ties_to_x(line)))
        return skip_to(line, "  end");
    g_string_append(repair->out, attributes);
    if (g_str_has_prefix(*line, "module "))
        start_module(repair, attributes);
    if (g_str_has_prefix(*line, "  wire ") && !strstr(attributes, SOURCE_ATTRIBUTE))
        place_wire(repair, *line);
    if (g_str_has_prefix(*line, "  cell $dlatch ") && !is_declared_latch(repair, attributes))
        g_string_append(repair->out, "attribute \\plygate_inferred 1\n");
    if (g_str_has_prefix(*line, "module ") || g_str_has_prefix(*line, "  cell "))
        append_renamed(repair, *line, strchr(*line + 2, ' ') + 1, top);
    else
        g_string_append_printf(repair->out, "%s\n", *line);
    return line;
}

char *slang_rtlil_repair(const Runner *runner, const char *rtlil, const char *top) {
    g_autoptr(GHashTable) declared = name_set_new();
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    Repair repair = {
        .runner = runner, .files = files, .out = g_string_new(NULL), .declared = declared};
    g_autoptr(GString) attributes = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit_set(rtlil, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line + strspn(*line, " "), "attribute ")) {
            g_string_append_printf(attributes, "%s\n", *line);
            continue;
        }
        line = repair_statement(&repair, line, attributes->str, top);
        g_string_truncate(attributes, 0);
    }
    g_free(repair.module_file);
    return g_string_free(repair.out, FALSE);
}
