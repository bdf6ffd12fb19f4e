#include "depth/undefined_values.h"

#include "base/regex.h"
#include "depth/assignments.h"
#include "hdl/lines.h"

#define X_LITERAL "(?i:'s?(?:[bodh]\\s*[\\da-f_?z]*)?x)"

typedef struct {
    const Elaboration *given;
    const Snapshot *flat;
    CutList *cuts;
    bool writes_x;        /* so an X may be a don't-care */
    GHashTable *texts;    /* of the user's Verilog files, without comments */
    GHashTable *assigned; /* from assignments_read */
    GHashTable *seen;     /* the wires that have been judged */
} Search;

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

static gboolean keep_line_ends(const GMatchInfo *match, GString *result, void *data G_GNUC_UNUSED) {
    g_autofree char *found = g_match_info_fetch(match, 0);
    for (const char *c = found; (c = strchr(c, '\n')); c++)
        g_string_append_c(result, '\n');
    return FALSE;
}

static bool any_has_x(char *const *assignments) {
    g_autofree char *values = g_strjoinv(";", (char **)assignments);
    return matches(X_LITERAL, values);
}

static void read_texts(Search *search) {
    const Sources *sources = search->given->design->sources;
    const GPtrArray *opened = sources->opened;
    search->writes_x = any_has_x(sources->plan.defines) || any_has_x(sources->plan.params);
    g_autoptr(GRegex) comment =
        g_regex_new("\"[^\"\\n]*\"|//[^\\n]*|(?s:/\\*.*?\\*/)", G_REGEX_RAW, 0, NULL);
    for (guint i = 0; i < opened->len; i++) {
        char *file = opened->pdata[i];
        search->writes_x |= g_str_has_suffix(file, ".json") || g_str_has_suffix(file, ".blif");
        g_autofree char *path = sources_path(search->given->runner, file), *whole = NULL;
        bool library = g_path_is_absolute(file) && strstr(file, "share/yosys/");
        if (library || !g_file_get_contents(path, &whole, NULL, NULL))
            continue;
        char *text = g_regex_replace_eval(comment, whole, -1, 0, 0, keep_line_ends, NULL, NULL);
        if (!text)
            continue;
        search->writes_x |= matches(X_LITERAL, text);
        g_hash_table_insert(search->texts, file, text);
    }
}

static bool is_x(const json_t *bits, size_t position) {
    return g_strcmp0(json_string_value(json_array_get(bits, position)), "x") == 0;
}

static size_t count_x(const json_t *bits, size_t first, size_t step) {
    size_t count = 0;
    for (size_t i = first; i < json_array_size(bits); i += step)
        count += is_x(bits, i);
    return count;
}

static char *file_of(const json_t *object) {
    const char *source = snapshot_attribute(object, "src");
    return source ? g_strndup(source, strcspn(source, ":")) : g_strdup("");
}

/* A wire's name in its own module. */
static const char *local_name(const NetName *name) {
    const char *path = snapshot_attribute(name->about, "hdlname");
    const char *space = path ? strrchr(path, ' ') : NULL;
    return space && g_str_has_suffix(name->wire, space + 1)
               ? name->wire + strlen(name->wire) - strlen(space + 1)
               : name->wire;
}

static bool has_x_choice(const Net *net) {
    size_t width = json_array_size(snapshot_pin(net->cell, "Y"));
    return count_x(snapshot_pin(net->cell, "A"), net->position, width) ||
           count_x(snapshot_pin(net->cell, "B"), net->position, width);
}

/* Whether the multiplexers before a variable, or before its register, may choose an X within
 * the statement of an assignment. With no assignment, anywhere. */
static bool may_choose_x(const Snapshot *flat, guint index, const Assignment *within) {
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GHashTable) met = g_hash_table_new(NULL, NULL);
    const json_t *data = snapshot_pin(flat->nets[index].cell, "D");
    g_array_append_vals(pending, &(guint){data ? net_at(data, flat->nets[index].position) : index},
                        1);
    for (guint i = 0; i < pending->len; i++) {
        Net *net = &flat->nets[g_array_index(pending, guint, i)];
        if (!snapshot_is_multiplexer(net->cell) || !g_hash_table_add(met, net))
            continue;
        if (has_x_choice(net) &&
            (!within || assignment_encloses(within, snapshot_attribute(net->cell, "src"))))
            return true;
        snapshot_choices(net, pending);
    }
    return false;
}

/* Whether an assignment to the variable holds an X, or a wire that is nothing else. */
static bool holds_x(const Search *search, const NetName *name, const Assignment *assignment) {
    const char *local = local_name(name);
    g_auto(GStrv) words = g_strsplit(assignment->value, " ", -1);
    for (char **word = words; *word; word++) {
        if (g_ascii_isdigit(**word) && strchr(*word, 'x'))
            return true;
        if (**word != '\\')
            continue;
        g_autofree char *wire =
            g_strdup_printf("%.*s%s", (int)(local - name->wire), name->wire, *word + 1);
        const json_t *bits = json_object_get(
            json_object_get(json_object_get(search->flat->module, "netnames"), wire), "bits");
        if (bits && count_x(bits, 0, 1) == json_array_size(bits))
            return true;
    }
    return false;
}

/* A process's multiplexers are left to is_assigned_x. A variable select may never reach an X. */
static bool takes_x(const Net *net) {
    const char *type = json_text_at(net->cell, "type");
    if (type[0] != '$')
        return false;
    if (strstr(type, "dff"))
        return is_x(snapshot_pin(net->cell, "D"), net->position);
    if (snapshot_is_multiplexer(net->cell))
        return count_x(snapshot_pin(net->cell, "S"), 0, 1) ||
               (strstr(net->cell_name, "$ternary$") && has_x_choice(net));
    const json_t *a = g_str_has_prefix(type, "$shift") ? NULL : snapshot_pin(net->cell, "A");
    const json_t *b = snapshot_pin(net->cell, "B");
    if (g_strv_contains(ARGV("$not", "$pos", "$and", "$or", "$xor", "$xnor"), type))
        return is_x(a, net->position) || is_x(b, net->position);
    bool carries = g_strv_contains(ARGV("$add", "$sub", "$neg", "$mul"), type);
    return count_x(a, 0, 1) + count_x(b, 0, 1) >
           (carries ? count_x(a, net->position + 1, 1) + count_x(b, net->position + 1, 1) : 0);
}

/* Yosys warns of a select past the end of a vector, but not of an array. */
static bool was_warned_of(const Search *search, const char *file, guint line) {
    g_autofree char *warning = g_strdup_printf("%s:%u: Warning: Range", file, line);
    return strstr(search->given->log, warning) != NULL;
}

/* Matches an assignment to the variable, with its value as the group. */
static char *assignment_to(const char *variable, const char *value) {
    const char *dot = strrchr(variable, '.'), *own = dot ? dot + 1 : variable;
    g_autofree char *name = g_regex_escape_string(own, (int)strcspn(own, "["));
    return g_strdup_printf("\\b%s\\s*(?:\\[[^;=]*\\]\\s*)?<?=(?!=)(%s)", name, value);
}

static bool is_written_x(const char *text, const char *variable) {
    g_autofree char *pattern = assignment_to(variable, "[^;]*" X_LITERAL);
    return matches(pattern, text);
}

/* Whether an expression is one word of an array that is given no X. */
static bool is_array_word(const char *text, const char *value) {
    if (!matches("\\A\\s*\\w+\\s*\\[[^\\]]*\\]\\s*\\z", value))
        return false;
    g_autofree char *array = g_strstrip(g_strndup(value, strcspn(value, "[")));
    g_autofree char *declaration =
        g_strdup_printf("(?:\\]|\\b(?:wire|reg|logic)\\s)\\s*%s\\s*\\[", array);
    return matches(declaration, text) && !is_written_x(text, array);
}

/* The line at which the text shows that a variable's X is from an index; or 0. */
static guint line_of_index(const Search *search, const char *file, const char *variable) {
    const char *text = g_hash_table_lookup(search->texts, file);
    if (!text || is_written_x(text, variable))
        return 0;
    g_autofree char *pattern = assignment_to(variable, "[^;]*");
    g_autoptr(GRegex) assignment = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    guint word = 0;
    regex_foreach (assignment, text, match) {
        int start = 0, end = 0;
        g_match_info_fetch_pos(match, 1, &start, &end);
        for (guint line = line_number(text, start), last = line_number(text, end); line <= last;
             line++)
            if (was_warned_of(search, file, line))
                return line;
        g_autofree char *value = g_match_info_fetch(match, 1);
        if (!word && is_array_word(text, value))
            word = line_number(text, start);
    }
    return word;
}

static void note(const Search *search, CutKind kind, const char *wire, const char *place) {
    const char *name = wire[0] == '$' ? "(unnamed)" : wire;
    if (!cut_list_accepts(search->cuts, name, name))
        cut_list_refuse(search->cuts, kind, name, place);
}

/* Reports a wire that takes an X at the cell or declaration `placed`, unless the user may have
 * written that X. The netlist does not show this, so the source text is searched. */
static void judge(const Search *search, const NetName *name, const json_t *placed) {
    if (!g_hash_table_add(search->seen, (gpointer)name->wire))
        return;
    g_autofree char *file = file_of(placed);
    if (!g_hash_table_contains(search->texts, file))
        return;
    const char *colon = strchr(snapshot_attribute(placed, "src"), ':');
    guint line = line_of_index(search, file, local_name(name));
    guint own = colon ? (guint)g_ascii_strtoull(colon + 1, NULL, 10) : 0;
    if (!line && search->writes_x && !was_warned_of(search, file, own))
        return;
    g_autofree char *source = g_strdup_printf("%s:%u", file, line ? line : own);
    g_autofree char *place = design_place(search->given->design, &(Node){.source = source});
    note(search, CUT_OUT_OF_RANGE, name->wire, place);
}

/* Yosys puts its own X among the choices of a process's multiplexers, so an assignment must show
 * one too. */
static bool is_assigned_x(const Search *search, guint index, const NetName *name) {
    g_autofree char *file = file_of(name->about);
    const GArray *all = assignments_to(search->assigned, file, local_name(name));
    for (guint i = 0; all && i < all->len; i++) {
        const Assignment *one = &g_array_index(all, Assignment, i);
        if (holds_x(search, name, one) &&
            (takes_x(&search->flat->nets[index]) || may_choose_x(search->flat, index, one)))
            return true;
    }
    return false;
}

static void check_net(const Search *search, guint index) {
    const Snapshot *flat = search->flat;
    const Net *net = &flat->nets[index];
    const NetName *best = snapshot_name(flat, net->last_name);
    if (best->wire[0] != '$' && (takes_x(net) || may_choose_x(flat, index, NULL)))
        for (const NetName *name = best; name; name = snapshot_name(flat, name->previous))
            if (is_assigned_x(search, index, name)) {
                judge(search, name, name->about);
                return;
            }
    if (takes_x(net))
        judge(search, best, net->cell);
}

static void check_outputs(const Search *search) {
    const json_t *wires = json_object_get(search->flat->module, "netnames");
    const char *name = NULL;
    json_t *port = NULL;
    json_object_foreach (json_object_get(search->flat->module, "ports"), name, port) {
        json_t *about = json_object_get(wires, name);
        if (count_x(json_object_get(port, "bits"), 0, 1))
            judge(search, &(NetName){.wire = name, .about = about}, about);
    }
}

static const char *memory_of(const json_t *cell) {
    const char *id = json_text_at(json_object_get(cell, "parameters"), "MEMID");
    return id ? id + (id[0] == '\\') : NULL;
}

static bool is_read_port(const json_t *cell) {
    return memory_of(cell) && g_str_has_prefix(json_text_at(cell, "type"), "$memrd");
}

static bool reads_past_the_end(const Snapshot *flat, const json_t *cell) {
    const json_t *bits = snapshot_pin(cell, "ADDR");
    const json_t *memory =
        json_object_get(json_object_get(flat->module, "memories"), memory_of(cell));
    guint32 address = 0;
    for (size_t i = json_array_size(bits); i-- > 0;) {
        if (net_at(bits, i))
            return false;
        address = address << 1 | (g_strcmp0(json_string_value(json_array_get(bits, i)), "1") == 0);
    }
    json_int_t first = json_integer_at(memory, "start_offset");
    return memory && first >= 0 &&
           (address < first || address >= first + json_integer_at(memory, "size"));
}

static void check_memories(const Search *search, const bool *live) {
    const Snapshot *flat = search->flat;
    g_autoptr(GHashTable) filled = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) ports = g_hash_table_new(NULL, NULL);
    const char *name = NULL;
    json_t *cell = NULL;
    json_object_foreach (json_object_get(flat->module, "cells"), name, cell) {
        if (memory_of(cell) && !is_read_port(cell))
            g_hash_table_add(filled, (gpointer)memory_of(cell));
    }
    for (guint index = 1; index < flat->count; index++) {
        cell = flat->nets[index].cell;
        if (!live[index] || !is_read_port(cell) || !g_hash_table_add(ports, cell))
            continue;
        bool empty = !g_hash_table_contains(filled, memory_of(cell));
        if (!empty && !reads_past_the_end(flat, cell))
            continue;
        g_autofree char *place = snapshot_place(search->given->design, cell);
        note(search, empty ? CUT_EMPTY_MEMORY : CUT_MISSING_WORD, memory_of(cell), place);
    }
}

void undefined_values_find(const Elaboration *given, const Snapshot *flat, const bool *live,
                           CutList *cuts) {
    g_autoptr(GHashTable) texts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) assigned = assignments_read(given->runner);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    Search search = {given, flat, cuts, false, texts, assigned, seen};
    check_memories(&search, live);
    if (given->design->sources->translator) /* which writes its own X */
        return;
    read_texts(&search);
    for (guint index = 1; index < flat->count; index++)
        if (live[index] && flat->nets[index].cell)
            check_net(&search, index);
    check_outputs(&search);
}
