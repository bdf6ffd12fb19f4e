#include "hdl/translate.h"

#define FROM_SLANG "plygate_from_slang.v"

void translate_settle_options(Sources *sources) {
    static const Option no_top = {.name = "top"},
                        no_param = {.name = "param", .form = OPTION_REPEATED};
    sources->top_option = &no_top;
    sources->param_option = &no_param;
}

GPtrArray *translate_take_files(Sources *sources, bool (*is_of_kind)(const char *path)) {
    GPtrArray *taken = g_ptr_array_new_with_free_func(g_free);
    for (guint f = 0; f < sources->files->len;)
        if (is_of_kind(sources->files->pdata[f]))
            g_ptr_array_add(taken, g_ptr_array_steal_index(sources->files, f));
        else
            f++;
    return taken;
}

bool translate_has_slang(const Runner *runner) {
    int status = 0;
    g_autofree char *help =
        tool_try_yosys(runner, "tee -q -o slang.txt help read_slang\n", NULL, &status, NULL)
            ? runner_read(runner, "slang.txt", NULL, NULL)
            : NULL;
    return help && strstr(help, "--single-unit");
}

/* The way from one folder to a file or folder, both with no link in their paths. */
static char *relative_path(const char *from, const char *to) {
    g_auto(GStrv) up = g_strsplit(from, "/", -1), down = g_strsplit(to, "/", -1);
    guint shared = 0;
    while (up[shared] && down[shared] && g_str_equal(up[shared], down[shared]))
        shared++;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint i = shared; up[i]; i++)
        g_strv_builder_add(builder, "..");
    g_strv_builder_addv(builder, (const char **)down + shared);
    g_auto(GStrv) parts = g_strv_builder_end(builder);
    return g_strjoinv("/", parts);
}

/* slang follows the links, and so gives each place by its way from the working folder. */
static bool restore_links(const Sources *sources, const Runner *runner, GError **error) {
    g_autofree char *verilog = runner_read(runner, FROM_SLANG, NULL, error);
    g_autofree char *here = realpath(runner->folder, NULL);
    if (!verilog)
        return false;
    g_autoptr(GString) text = g_string_new(verilog);
    for (guint i = 0; here && i < sources->links->len; i++) {
        const char *link = sources->links->pdata[i];
        g_autofree char *path = g_build_filename(here, link, NULL), *target = realpath(path, NULL);
        if (!target)
            continue;
        g_autofree char *way = relative_path(here, target);
        g_autofree char *escaped = g_regex_escape_string(way, -1);
        g_autofree char *pattern =
            g_strconcat("(?<=src = \"|\\|)", escaped, "(?=:|/(?!\\.\\./))", NULL);
        g_autoptr(GRegex) place = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
        g_autofree char *linked =
            place ? g_regex_replace_literal(place, text->str, -1, 0, link, 0, NULL) : NULL;
        if (linked)
            g_string_assign(text, linked);
    }
    return runner_write(runner, FROM_SLANG, text->str, -1, error);
}

bool translate_systemverilog(Sources *sources, const Runner *runner, GError **error) {
    const char *top = option_text(sources->options, sources->top_option);
    g_autoptr(GPtrArray) files = translate_take_files(sources, sources_is_verilog);
    g_autoptr(GString) script = g_string_new(
        "read_slang --single-unit --ignore-assertions --ignore-timing --allow-use-before-declare");
    if (top)
        g_string_append_printf(script, " --top %s", top);
    for (char *const *param = option_texts(sources->options, sources->param_option); *param;
         param++)
        g_string_append_printf(script, " -G %s", *param);
    for (guint i = 0; i < sources->includes->len; i++)
        g_string_append_printf(script, " %s", (char *)sources->includes->pdata[i]);
    for (guint f = 0; f < files->len; f++)
        g_string_append_printf(script, " %s", (char *)files->pdata[f]);
    g_string_append(script, "\nproc -noopt\nbmuxmap\ndemuxmap\nwrite_verilog " FROM_SLANG "\n");
    if (!sources_run_yosys(sources, runner, script->str, NULL, error))
        return false;
    translate_settle_options(sources);
    sources->translator = "read_slang";
    g_ptr_array_add(sources->files, g_strdup(FROM_SLANG));
    return restore_links(sources, runner, error);
}
