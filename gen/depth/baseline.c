#include "depth/baseline.h"

#include "base/error.h"
#include "base/json_cursor.h"
#include "base/text.h"

enum { MOST_MEGABYTES = 2000, NAME_CHUNK_BYTES = 1 << 16 };

static int read_number(JsonCursor *cursor, const char *what) {
    int64_t number = 0;
    cursor_count(cursor, what, &number);
    return (int)MIN(number, INT32_MAX);
}

static char *keep(const Baseline *baseline, const char *text) {
    return g_string_chunk_insert(baseline->strings, text ? text : "");
}

static bool find_member(JsonCursor *cursor, const char *key) {
    cursor->at = cursor->text;
    return cursor_find(cursor, key);
}

static bool enter_member(JsonCursor *cursor, const char *key, char bracket) {
    return find_member(cursor, key) && cursor_enter(cursor, bracket, key);
}

/* A baseline of other paths would let a deeper one pass. */
static bool has_same_patterns(JsonCursor *cursor, const char *key, char *const *patterns) {
    guint count = 0;
    bool same = true;
    for (bool more = enter_member(cursor, key, '['); more;
         more = cursor_more(cursor, ']'), count++) {
        const char *pattern = cursor_string(cursor, "a pattern");
        same = same && pattern && g_strv_contains((const char *const *)patterns, pattern);
    }
    return same && count == g_strv_length((char **)patterns);
}

static void read_endpoints(Baseline *baseline, JsonCursor *cursor) {
    baseline->lists_endpoints = find_member(cursor, "endpoints");
    for (bool more = baseline->lists_endpoints && cursor_enter(cursor, '{', "endpoints"); more;
         more = cursor_more(cursor, '}')) {
        char *name = keep(baseline, cursor_key(cursor));
        BaselineEntry entry = {.name = name, .depth = read_number(cursor, "a depth")};
        g_array_append_val(baseline->entries, entry);
        if (!g_hash_table_insert(baseline->places, name, GUINT_TO_POINTER(baseline->entries->len)))
            cursor_fail(cursor, "this endpoint is listed twice");
    }
}

static void read_aliases(const Baseline *baseline, JsonCursor *cursor) {
    for (bool more = enter_member(cursor, "aliases", '{'); more; more = cursor_more(cursor, '}')) {
        const char *name = cursor_key(cursor);
        BaselineEntry *entry = name ? baseline_find(baseline, name) : NULL;
        guint first = baseline->aliases->len;
        for (bool next = cursor_enter(cursor, '[', "a list of names"); next;
             next = cursor_more(cursor, ']'))
            g_ptr_array_add(baseline->aliases, keep(baseline, cursor_string(cursor, "a name")));
        if (entry) {
            entry->first_alias = first;
            entry->aliases = baseline->aliases->len - first;
        }
    }
}

static void read_tools(const Baseline *baseline, JsonCursor *cursor) {
    for (bool more = enter_member(cursor, "tools", '{'); more; more = cursor_more(cursor, '}')) {
        const char *tool = keep(baseline, cursor_key(cursor));
        json_put(baseline->tools, tool,
                 json_string(keep(baseline, cursor_string(cursor, "a version"))));
    }
}

static bool read_report(Baseline *baseline, JsonCursor *cursor, const DepthPlan *plan,
                        GError **error) {
    const char *path = baseline->path;
    if (cursor_skip(cursor) && cursor_finish(cursor) && find_member(cursor, "format"))
        baseline->format = read_number(cursor, "the format");
    if (baseline->format > BASELINE_FORMAT)
        return fail_input(error,
                          "%s: the baseline has format %d, and this plygate reads formats up to %d",
                          path, baseline->format, BASELINE_FORMAT);
    if (find_member(cursor, "depth"))
        baseline->depth = read_number(cursor, "a depth");
    const char *model =
        find_member(cursor, "model") ? keep(baseline, cursor_string(cursor, "model")) : NULL;
    read_endpoints(baseline, cursor);
    read_aliases(baseline, cursor);
    read_tools(baseline, cursor);
    bool same =
        has_same_patterns(cursor, "from", plan->from) && has_same_patterns(cursor, "to", plan->to);
    if (!cursor_succeeded(cursor, error))
        return false;
    if (baseline->depth < 0 || !model || (baseline->format > 1 && !baseline->lists_endpoints))
        return fail_input(error, "%s: expected what `plygate depth --json` prints", path);
    if (!g_str_equal(model, depth_model_names[plan->model]))
        return fail_input(error, "%s: the baseline is in the model %s, and this run in %s", path,
                          model, depth_model_names[plan->model]);
    return same ||
           fail_input(error, "%s: the baseline was made with a different --from or --to", path);
}

Baseline *baseline_read(const DepthPlan *plan, GError **error) {
    const char *path = plan->baseline;
    g_autofree char *text = text_read(path, MOST_MEGABYTES, error);
    if (!text)
        return NULL;
    g_auto(JsonCursor) cursor = json_cursor_new(path, text, strlen(text));
    g_autoptr(Baseline) baseline = g_new(Baseline, 1);
    *baseline = (Baseline){.path = path,
                           .format = 1,
                           .depth = -1,
                           .entries = g_array_new(FALSE, FALSE, sizeof(BaselineEntry)),
                           .aliases = g_ptr_array_new(),
                           .places = g_hash_table_new(g_str_hash, g_str_equal),
                           .tools = json_object(),
                           .strings = g_string_chunk_new(NAME_CHUNK_BYTES)};
    return read_report(baseline, &cursor, plan, error) ? g_steal_pointer(&baseline) : NULL;
}

void baseline_free(Baseline *baseline) {
    g_array_unref(baseline->entries);
    g_ptr_array_unref(baseline->aliases);
    g_hash_table_unref(baseline->places);
    json_decref(baseline->tools);
    g_string_chunk_free(baseline->strings);
    g_free(baseline);
}

BaselineEntry *baseline_find(const Baseline *baseline, const char *name) {
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(baseline->places, name));
    return place ? baseline_entry(baseline, place - 1) : NULL;
}
