#include "base/regex.h"
#include "hdl/ghdl_repairs.h"
#include "hdl/lines.h"
#include "hdl/vhdl_declarations.h"

typedef struct {
    char *net;   /* as GHDL calls it */
    char *scope; /* the blocks around the process, as a prefix */
    char *name, *place;
} Variable;

static void variable_free(gpointer data) {
    Variable *variable = data;
    g_free(variable->net);
    g_free(variable->scope);
    g_free(variable->name);
    g_free(variable->place);
    g_free(variable);
}

static bool source_has(const GhdlModule *module, const char *before, const char *word,
                       const char *after) {
    g_autofree char *pattern = g_strconcat(before, "\\b", word, "\\b", after, NULL);
    return g_regex_match_simple(pattern, module->listings->source, G_REGEX_RAW | G_REGEX_CASELESS,
                                0);
}

/* The passes of a generate loop are numbered alike, but by their index, as in lane_n1_x. */
static bool ends_in_loop(const GhdlModule *module, const char *scope) {
    g_autofree char *labels = g_strndup(scope, *scope ? strlen(scope) - 1 : 0);
    for (const char *label = labels; *label;) {
        if (source_has(module, "", label, "\\s*:\\s*for\\b"))
            return true;
        label += strcspn(label, "_");
        label += *label == '_';
    }
    return false;
}

static GPtrArray *find_variables(const GhdlModule *module, const char *original) {
    GPtrArray *variables = g_ptr_array_new_with_free_func(variable_free);
    g_autoptr(GRegex) regex =
        ghdl_regex("(?:^  /\\* (\\S+) +\\*/\\n)?^  (?:assign|always @\\*\\n   |reg \\S+) "
                   "((\\w+_|)n\\d+_(\\w+))(?: = .*; // \\(i?signal|\\[.*; // memory)");
    regex_foreach (regex, original, match) {
        g_auto(GStrv) group = g_match_info_fetch_all(match);
        if (ends_in_loop(module, group[3]) || source_has(module, "", group[2], "") ||
            !source_has(module, "\\bvariable\\s[\\w\\s,]*?", group[4], ""))
            continue;
        Variable *variable = g_new(Variable, 1);
        *variable = (Variable){.place = g_strdup(group[1]),
                               .net = g_strdup(group[2]),
                               .scope = g_strdup(group[3]),
                               .name = g_strdup(group[4])};
        g_ptr_array_add(variables, variable);
    }
    return variables;
}

/* The target of the first signal assignment in the process around `place`. */
static char *first_target(const GhdlModule *module, const char *place) {
    g_auto(GStrv) part = regex_groups("^(.*):(\\d+):(\\d+)$", place);
    g_autofree char *text = part ? ghdl_source_file(module, part[1]) : NULL;
    if (!text)
        return g_strdup("process");
    const char *at = line_start(text, part[2]);
    at += MIN(g_ascii_strtoull(part[3], NULL, 10) - 1, strcspn(at, "\n"));
    g_autofree char *head = g_strndup(text, (gsize)(at - text));
    g_autofree char *before = vhdl_strip_comments(head), *whole = vhdl_strip_comments(text);
    g_autoptr(GRegex) keyword = ghdl_regex("(?i)\\bend\\s+process(*SKIP)(*FAIL)|\\bprocess\\b");
    int start = 0;
    regex_foreach (keyword, before, match)
        g_match_info_fetch_pos(match, 0, &start, NULL);
    g_auto(GStrv) target = regex_groups("(?i)(?:;|=>|\\b(?:begin|then|else|loop)\\b)\\s*"
                                        "(\\w+(?:\\s*(\\((?:[^()]|(?2))*+\\))|\\.\\w+)*+)\\s*<=",
                                        whole + MIN((size_t)start, strlen(whole)));
    g_auto(GStrv) words =
        g_regex_split_simple("[^A-Za-z0-9_.()]+", target ? target[1] : "process", G_REGEX_RAW, 0);
    g_autofree char *joined = g_strjoinv("", words);
    return g_ascii_strdown(joined, -1);
}

static bool has_namesake(const GPtrArray *variables, const Variable *variable) {
    for (guint v = 0; v < variables->len; v++) {
        const Variable *other = variables->pdata[v];
        if (other != variable && g_str_equal(other->name, variable->name) &&
            g_str_equal(other->scope, variable->scope))
            return true;
    }
    return false;
}

/* The name is escaped, as it may have a dot or be one of Verilog's words. */
static char *take_name(const char *stem, GHashTable *taken) {
    char *name = g_strdup(stem);
    for (int n = 2; g_hash_table_contains(taken, name); n++) {
        g_free(name);
        name = g_strdup_printf("%s.%d", stem, n);
    }
    g_hash_table_insert(taken, name, NULL);
    return g_strconcat("\\", name, " ", NULL);
}

static char *choose_name(const GhdlModule *module, const GPtrArray *variables,
                         const Variable *variable, GHashTable *taken) {
    g_autofree char *stem = g_strconcat(variable->scope, variable->name, NULL);
    if (g_hash_table_contains(taken, stem) || has_namesake(variables, variable)) {
        g_autofree char *target = first_target(module, variable->place);
        g_free(stem);
        stem = g_strconcat(variable->scope, target, ".", variable->name, NULL);
    }
    return take_name(stem, taken);
}

/* The netlist has no name for a constant table, so it is called after the signal that reads it. */
static void name_tables(GhdlModule *module, GHashTable *taken) {
    const char *text = module->text->str;
    g_autoptr(GRegex) regex = ghdl_regex("^  reg (?:\\S+ )?(n\\d+(?:_o)?)\\[.*; // memory");
    regex_foreach (regex, text, match) {
        g_autofree char *net = g_match_info_fetch(match, 1);
        if (g_hash_table_contains(module->variables, net) || source_has(module, "", net, ""))
            continue;
        g_autofree char *reading = g_strconcat("(\\w+) +<?= ", net, "\\[.*\\];", NULL);
        g_auto(GStrv) reader = regex_groups(reading, text);
        if (reader && g_regex_match_simple("^n\\d+_data$", reader[1], G_REGEX_RAW, 0)) {
            g_autofree char *passing =
                g_strconcat("assign \\\\?(?!n\\d+_o )(\\w+) += ", reader[1], ";", NULL);
            g_strfreev(reader);
            reader = regex_groups(passing, text);
        }
        g_autofree char *stem =
            g_strconcat(reader ? reader[1] : "", reader ? "." : "", "rom", NULL);
        g_hash_table_insert(module->variables, g_steal_pointer(&net), take_name(stem, taken));
    }
}

/* What is read from a memory gets the ending by which GHDL's other nets are known. */
static bool mark_read(GhdlModule *module, char *const *group, G_GNUC_UNUSED GString *out) {
    if (!g_hash_table_contains(module->variables, group[1]) &&
        !source_has(module, "", group[1], ""))
        g_hash_table_insert(module->variables, g_strdup(group[1]),
                            g_strconcat(group[1], "_o", NULL));
    return false;
}

static bool rename_word(GhdlModule *module, char *const *group, GString *out) {
    const char *name = g_hash_table_lookup(module->variables, group[0]);
    if (name)
        g_string_append(out, name);
    return name != NULL;
}

void ghdl_variables_rename(GhdlModule *module, const char *original) {
    g_autoptr(GPtrArray) variables = find_variables(module, original);
    g_autoptr(GHashTable) taken = ghdl_collect(
        "(?|" DECLARATION "(?:\\[\\S+ )?\\\\?(\\w+)|^  (?:\\S+ +|  )\\\\?(\\w+) +\\($)", original);
    for (guint v = 0; v < variables->len; v++) {
        const Variable *variable = variables->pdata[v];
        g_hash_table_insert(module->variables, g_strdup(variable->net),
                            choose_name(module, variables, variable, taken));
    }
    name_tables(module, taken);
    ghdl_apply(module, DECLARATION "(?:\\[\\S+ )?(n\\d+_data)\\b", mark_read);
    ghdl_apply(module, "(?:/\\*.*?\\*/|\\\\\\S+)(*SKIP)(*FAIL)|\\b(?:\\w+_)?n\\d+(?:_\\w+)?\\b",
               rename_word);
}
