#include "base/error.h"
#include "base/regex.h"
#include "hdl/ghdl_repairs.h"
#include "hdl/lines.h"
#include "hdl/vhdl_declarations.h"

#define PLACED "^  /\\* (\\S+) +\\*/\\n"
#define NO_ASSIGNMENT ":warning: (?:no assignment for|.* is never assigned)"

static bool is_unassigned_signal(const GhdlModule *module, const char *place) {
    g_autofree char *escaped = g_regex_escape_string(place, -1);
    g_autofree char *pattern = g_strconcat("^", escaped, NO_ASSIGNMENT, NULL);
    g_auto(GStrv) warning = regex_groups(pattern, module->listings->notes);
    return warning != NULL;
}

/* The place of a port that lacks an assignment, or NULL. `port` may be a field of a record. */
static char *find_unassigned_port(const GhdlModule *module, const char *port) {
    g_autoptr(GHashTable) places =
        ghdl_collect("^(?=.*:warning: no assignment for .*port \"(\\w+)\")(\\S+):warning",
                     module->listings->notes);
    g_autofree char *name = g_ascii_strdown(port + (*port == '\\'), -1);
    for (size_t end = strlen(name); end > 0; end--) {
        if (g_ascii_isalnum(name[end]))
            continue;
        name[end] = '\0';
        if (g_hash_table_contains(places, name))
            return g_strdup(g_hash_table_lookup(places, name));
    }
    return NULL;
}

/* What drives a net of GHDL's own; or else `operand` itself. */
static char *expand(const GhdlModule *module, const char *operand) {
    if (!g_regex_match_simple("^n\\d+_o$", operand, G_REGEX_RAW, 0))
        return g_strdup(operand);
    g_autofree char *pattern = g_strconcat("^  (?:assign|localparam) (?:\\S+ )?", operand,
                                           " = (\\{.*\\}|\\w+'\\w+|\\w+\\[[\\d:]+\\]);", NULL);
    g_auto(GStrv) driver = regex_groups(pattern, module->text->str);
    return g_strdup(driver ? driver[1] : operand);
}

/* Sets `filled[i]` if bit i of `operand` is a Z or X that GHDL wrote for an unassigned bit. */
static void mark_fillers(const GhdlModule *module, const char *operand, bool *filled) {
    g_autofree char *expression = expand(module, operand);
    g_auto(GStrv) slice = regex_groups("^(n\\d+_o)\\[(?:\\d+:)?(\\d+)\\]$", expression);
    if (slice) {
        g_autofree bool *whole = g_new0(bool, ghdl_width(module, slice[1]));
        mark_fillers(module, slice[1], whole);
        memcpy(filled, whole + g_ascii_strtoull(slice[2], NULL, 10),
               sizeof(bool) * ghdl_width(module, operand));
        return;
    }
    g_auto(GStrv) pieces = ghdl_pieces(expression);
    int low = 0, total = ghdl_width(module, operand);
    for (guint p = g_strv_length(pieces); p-- > 0;) {
        bool filler = g_str_has_suffix(pieces[p], "'bZ") ||
                      (!pieces[1] && g_str_has_suffix(pieces[p], "'bX"));
        for (int left = ghdl_width(module, pieces[p]); left > 0 && low < total; left--)
            filled[low++] = filler;
    }
}

/* Drives only the bits of `wire` that the VHDL assigns, and notes the place of its declaration. */
static bool drive_assigned_bits(GhdlModule *module, const char *wire, const char *source,
                                const char *place, GString *out) {
    int width = ghdl_width(module, source);
    g_autofree bool *filled = g_new0(bool, width);
    mark_fillers(module, source, filled);
    if (!memchr(filled, true, width))
        return false;
    for (int low = 0, end = 0; low < width; low = end) {
        while (end < width && filled[end] == filled[low])
            end++;
        if (!filled[low])
            g_string_append_printf(out, "  /* %s  */\n  assign %s[%d:%d] = %s[%d:%d];\n", place,
                                   wire, end - 1, low, source, end - 1, low);
    }
    g_hash_table_insert(module->undriven, g_strdup(wire), g_strdup(place));
    return true;
}

static bool undrive_signal(GhdlModule *module, char *const *group, GString *out) {
    return is_unassigned_signal(module, group[1]) &&
           drive_assigned_bits(module, group[2], group[3], group[1], out);
}

static bool undrive_port(GhdlModule *module, char *const *group, GString *out) {
    g_autofree char *escaped = g_regex_escape_string(group[1], -1);
    g_autofree char *pattern = g_strconcat("^ +\\(?output " RANGE, escaped, "[,)]", NULL);
    g_autofree char *place = find_unassigned_port(module, group[1]);
    g_auto(GStrv) declaration = place ? regex_groups(pattern, module->text->str) : NULL;
    return declaration && drive_assigned_bits(module, group[1], group[2], place, out);
}

static bool place_declaration(GhdlModule *module, char *const *group, GString *out) {
    const char *place = g_hash_table_lookup(module->undriven, group[2]);
    if (place)
        g_string_append_printf(out, "  /* %s  */\n%s", place, group[0]);
    return place != NULL;
}

/* For a single bit, only the raw listing tells an X of the source from one that GHDL fills in. */
static bool is_assigned_x(const GhdlModule *module, const char *signal) {
    const char *raw = module->listings->raw;
    g_auto(GStrv) words = g_strsplit(signal, "_", -1);
    g_autofree char *name = g_strjoinv("[_.\\\\%]+", words);
    g_autofree char *pattern =
        g_strconcat("^    \\\\", name, ":\\S+ := \\$i?signal.*\\n +\\S+ (%\\d+:)", NULL);
    g_autoptr(GHashTable) inputs = ghdl_collect(pattern, raw);
    g_autoptr(GHashTable) fillers = ghdl_collect("^    (%\\d+:)\\S+ := \\$const_X", raw);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, inputs);
    for (gpointer input = NULL; g_hash_table_iter_next(&iterator, &input, NULL);)
        if (g_hash_table_contains(fillers, input))
            return false;
    return g_hash_table_size(inputs) > 0;
}

/* Before version 5, a signal that is a latch as a whole becomes an X, with no warning. */
static bool check_latch(GhdlModule *module, char *const *group, G_GNUC_UNUSED GString *out) {
    if (!is_unassigned_signal(module, group[1]) &&
        (ghdl_width(module, group[2]) > 1 || !is_assigned_x(module, group[2])))
        fail_input(&module->error,
                   "this GHDL drops the latch `%s` and the logic before it; assign the signal on "
                   "every path, or use GHDL 5 or later",
                   group[2]);
    return false;
}

/* GHDL takes a call with one argument in a port map for a change of type, and leaves it out: on the
 * formal's side always, and on the actual's side before version 5. */
static bool check_port_map(GhdlModule *module, char *const *group, G_GNUC_UNUSED GString *out) {
    g_autofree char *text = ghdl_source_file(module, group[1]);
    if (!text)
        return false;
    const char *at = line_start(text, group[2]);
    g_autofree char *call =
        vhdl_find_conversion(module->listings->source, at, ghdl_has_fault(module, FIXED_IN_5));
    if (call)
        fail_input(&module->error,
                   "this GHDL drops the call of `%s` in the port map; connect a signal to the "
                   "port, and call the function in an assignment",
                   call);
    return false;
}

void ghdl_lost_expose(GhdlModule *module) {
    ghdl_apply(module, "(?<=\\n)  /\\* (\\S+):(\\d+):\\d+ +\\*/\\n  " NAME " +" NAME " +\\($",
               check_port_map);
    if (ghdl_has_fault(module, FIXED_IN_5))
        ghdl_apply(module,
                   "(?<=\\n)" PLACED "  (?:assign|always @\\*\\n   ) (" NAME
                   ") = \\d+'bX; // \\(i?signal",
                   check_latch);
    if (!g_regex_match_simple(NO_ASSIGNMENT, module->listings->notes, G_REGEX_RAW, 0))
        return;
    ghdl_apply(module, PLACED "  assign (" NAME ") = ([\\w']+); // \\(signal\\)\\n",
               undrive_signal);
    ghdl_apply(module, "^  assign (" NAME ") = ([\\w']+);(?: //\\(module output\\))?\\n",
               undrive_port);
    ghdl_apply(module, DECLARATION RANGE "(" NAME ")", place_declaration);
}
