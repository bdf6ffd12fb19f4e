#include "depth/tool_versions.h"

#include "base/text.h"

/* The whole first line, since ABC's number never changes and Yosys's omits the commit. */
static bool add_version(json_t *versions, const Runner *runner, const char *tool,
                        const char *const *argv, GError **error) {
    g_autofree char *text = tool_run(runner, argv, "version.log", NULL, error)
                                ? runner_read(runner, "version.log", NULL, error)
                                : NULL;
    if (!text)
        return false;
    gssize length = (gssize)strcspn(g_strchug(text), "\r\n");
    json_put(versions, tool, json_take_string(g_strchomp(g_utf8_make_valid(text, length))));
    return true;
}

json_t *tool_versions_find(const Runner *runner, const Design *design, GError **error) {
    g_autoptr(json_t) versions = json_pack("{s:s}", "plygate", PLYGATE_VERSION);
    const Sources *sources = design->sources;
    bool abc = model_lut_width(design->plan->model) > 0;
    bool ghdl = sources && g_strcmp0(sources->translator, "GHDL") == 0;
    if ((sources && !add_version(versions, runner, "yosys", ARGV("yosys", "-V"), error)) ||
        (abc &&
         !add_version(versions, runner, "abc", ARGV("yosys-abc", "-s", "-q", "version"), error)) ||
        (ghdl && !add_version(versions, runner, "ghdl", ARGV("ghdl", "--version"), error)))
        return NULL;
    return g_steal_pointer(&versions);
}

char *tool_versions_compare(json_t *earlier, json_t *now) {
    if (json_object_size(earlier) == 0)
        return g_strdup("The baseline is from an earlier plygate, which recorded no tool versions; "
                        "depths may differ between versions.");
    g_autoptr(json_t) all = json_copy(now);
    json_object_update(all, earlier);
    g_autoptr(GString) text = g_string_new(NULL);
    for (void *at = json_object_iter(all); at; at = json_object_iter_next(all, at)) {
        const char *tool = json_object_iter_key(at);
        const char *before = json_text_at(earlier, tool), *after = json_text_at(now, tool);
        if (g_strcmp0(before, after) != 0)
            g_string_append_printf(text, "%s %s was %s and is now %s", text->len ? ";" : "", tool,
                                   before ? before : "not used", after ? after : "not used");
    }
    g_autofree char *shown = text_printable(text->str);
    return text->len ? g_strdup_printf("The tool versions differ from the baseline's:%s.", shown)
                     : NULL;
}
