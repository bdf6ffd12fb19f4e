#include "depth/assignments.h"

#define PROCESSES "processes.il"

/* A process, or a switch in it. */
typedef struct {
    guint64 first, last;
    bool full_case, in_default;
} Level;

void assignments_prepare(GString *script) {
    g_string_append(script, "dump -o " PROCESSES " p:*\n");
}

/* "LINE.COLUMN" as one number. */
static guint64 position_at(const char *text) {
    char *end = NULL;
    guint64 line = g_ascii_strtoull(text, &end, 10);
    return line << 32 | (*end == '.' ? g_ascii_strtoull(end + 1, NULL, 10) : 0);
}

bool assignment_encloses(const Assignment *assignment, const char *source) {
    for (const char *colon = source; colon && (colon = strchr(colon, ':')); colon++) {
        guint64 position = position_at(colon + 1);
        if (assignment->first <= position && position <= assignment->last)
            return true;
    }
    return false;
}

const GArray *assignments_to(GHashTable *assignments, const char *file, const char *variable) {
    g_autofree char *key = g_strdup_printf("%s %s", file, variable);
    return g_hash_table_lookup(assignments, key);
}

static void clear_assignment(void *assignment) {
    g_free(((Assignment *)assignment)->value);
}

/* The next value of a variable is a wire such as `$1\sum[7:0]`. */
static void add(GHashTable *assignments, const GRegex *next_value, const char *file,
                const char *line, const Level *level) {
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(next_value, line, 0, &match))
        return;
    g_autofree char *variable = g_match_info_fetch(match, 1);
    g_autofree char *key = g_strdup_printf("%s %s", file, variable);
    GArray *all = g_hash_table_lookup(assignments, key);
    if (!all) {
        all = g_array_new(FALSE, FALSE, sizeof(Assignment));
        g_array_set_clear_func(all, clear_assignment);
        g_hash_table_insert(assignments, g_steal_pointer(&key), all);
    }
    Assignment one = {g_match_info_fetch(match, 2), level->first, level->last};
    g_array_append_val(all, one);
}

GHashTable *assignments_read(const Runner *runner) {
    static const char source[] = "attribute \\src \"";
    GHashTable *assignments =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    g_autofree char *dump = runner_read(runner, PROCESSES, NULL, NULL);
    g_autoptr(GRegex) next_value =
        g_regex_new("\\Aassign \\$\\d+\\\\(\\S+)\\[\\d+:\\d+\\](.*)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GArray) levels = g_array_new(FALSE, FALSE, sizeof(Level));
    const char *file = "";
    Level next = {0};
    for (char *line = dump, *end = NULL; line && (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        line += strspn(line, " ");
        Level *level = levels->len ? &g_array_index(levels, Level, levels->len - 1) : NULL;
        char *colon = g_str_has_prefix(line, source) ? strchr(line, ':') : NULL;
        if (colon) {
            *colon = '\0';
            file = line + strlen(source);
            const char *dash = strchr(colon + 1, '-');
            next.first = position_at(colon + 1);
            next.last = dash ? position_at(dash + 1) : G_MAXUINT64;
        } else if (g_str_has_prefix(line, "attribute \\full_case")) {
            next.full_case = true;
        } else if (g_str_has_prefix(line, "process ")) {
            g_array_append_vals(levels, &(Level){.last = G_MAXUINT64}, 1);
        } else if (g_str_has_prefix(line, "switch ")) {
            g_array_append_val(levels, next);
            next = (Level){0};
        } else if (level && g_str_has_prefix(line, "case")) {
            level->in_default = g_str_equal(g_strchomp(line), "case");
        } else if (level && g_str_equal(line, "end")) {
            g_array_set_size(levels, levels->len - 1);
        } else if (level && !(level->full_case && level->in_default)) {
            add(assignments, next_value, file, line, level);
        }
    }
    return assignments;
}
