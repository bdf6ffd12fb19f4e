#include "hdl/translate.h"

#include "base/error.h"
#include "base/regex.h"
#include "hdl/slang_rtlil.h"

#define FROM_SLANG "plygate_from_slang.v"
#define END_MARKS "plygate_ends.sv"

bool translate_has_slang(const Runner *runner) {
    int status = 0;
    g_autofree char *help =
        tool_try_yosys(runner, "tee -q -o slang.txt help read_slang\n", NULL, &status, NULL)
            ? runner_read(runner, "slang.txt", NULL, NULL)
            : NULL;
    return help && strstr(help, "--single-unit");
}

/* The relative path from a folder to a file or folder. Neither path may contain a link. */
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

/* slang resolves links, and so names each file by its relative path from the working folder.
 * `before` is a pattern for the text in front of a file name. */
static char *restore_links(const Sources *sources, const Runner *runner, const char *text,
                           const char *before) {
    g_autofree char *here = realpath(runner->folder, NULL);
    char *restored = g_strdup(text);
    for (guint i = 0; here && i < sources->links->len; i++) {
        const char *link = sources->links->pdata[i];
        g_autofree char *path = g_build_filename(here, link, NULL), *target = realpath(path, NULL);
        g_autofree char *way = target ? relative_path(here, target) : NULL;
        if (!way || !strstr(restored, way))
            continue;
        g_autofree char *escaped = g_regex_escape_string(way, -1);
        g_autofree char *pattern = g_strconcat(before, escaped, "(?=:|/(?!\\.\\./))", NULL);
        g_autoptr(GRegex) place = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
        char *linked =
            place ? g_regex_replace_literal(place, restored, -1, 0, link, 0, NULL) : NULL;
        if (linked) {
            g_free(restored);
            restored = linked;
        }
    }
    return restored;
}

/* The start of a command that reads the files. A quiet Yosys would drop slang's messages. */
static GString *reading(const Sources *sources, const GPtrArray *files) {
    GString *script =
        g_string_new("tee -q -o slang.log read_slang --single-unit --libraries-inherit-macros "
                     "--ignore-assertions --ignore-timing --allow-use-before-declare -D YOSYS");
    for (guint i = 0; i < sources->includes->len; i++)
        g_string_append_printf(script, " %s", (char *)sources->includes->pdata[i]);
    for (guint f = 0; f < files->len; f++) {
        bool library = g_ptr_array_find_with_equal_func(sources->library_files, files->pdata[f],
                                                        g_str_equal, NULL);
        g_string_append_printf(script, " %s%s", library ? "-v " : "", (char *)files->pdata[f]);
    }
    return script;
}

/* Yosys only says that elaboration has failed, so slang's first error takes its place. */
static bool run_slang(const Sources *sources, const Runner *runner, const char *script,
                      GError **error) {
    g_autoptr(GError) cause = NULL;
    if (sources_run_yosys(sources, runner, script, NULL, &cause))
        return true;
    g_autofree char *log = runner_read(runner, "slang.log", NULL, NULL);
    g_autofree char *line = regex_group("^((?:\\S.*: )?(?:fatal )?error: .*)$", log);
    if (!line || error_status(cause) != EXIT_BAD_INPUT) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    g_autofree char *linked = restore_links(sources, runner, line, "^");
    g_autofree char *unmasked = sources_unmask(sources, linked);
    g_autoptr(GString) plain = g_string_new(unmasked);
    g_string_replace(plain, "<command-line>:1:1", "--param", 1);
    return fail_input(
        error, "read_slang refuses the design: %.400s%s", plain->str,
        strstr(line, "unknown module")
            ? "; slang needs a declaration of each module's ports, even for a black box"
            : "");
}

/* An undeclared net is one bit wide, which loses the logic of a wider value's other bits. slang
 * warns of the net and of the conversion apart, and quotes the line of each. */
static bool check_implicit_nets(const Sources *sources, const Runner *runner, GError **error) {
    g_autofree char *raw = runner_read(runner, "slang.log", NULL, error);
    if (!raw)
        return false;
    g_autofree char *log = restore_links(sources, runner, raw, "(?m)^");
    g_autoptr(GRegex) implicit = g_regex_new(
        "(?m)^([\\w./+-]+):\\d+:\\d+: warning: implicit net '(\\w+)'", G_REGEX_RAW, 0, NULL);
    regex_foreach (implicit, log, match) {
        g_auto(GStrv) part = g_match_info_fetch_all(match);
        g_autofree char *pattern =
            g_strdup_printf("^(\\Q%s\\E:\\d+):.*(?:-Wwidth-trunc\\]\\n.*\\b%s\\s*=(?!=)|-Wport-"
                            "width-\\w+\\]\\n.*(?:^|[(,\\s])%s\\s*[,)])",
                            part[1], part[2], part[2]);
        g_autofree char *place = regex_group(pattern, log);
        g_autofree char *plain = place ? sources_unmask(sources, place) : NULL;
        if (plain)
            return fail_input(error,
                              "%s: `%s` is not declared, so it is one bit wide and narrows a wider "
                              "value; declare it",
                              plain, part[2]);
    }
    return true;
}

/* slang ignores a -G that names no parameter, but it checks the names that an instance gives. */
static bool check_parameters(const Sources *sources, const Runner *runner, const GPtrArray *files,
                             const char *top, GError **error) {
    char *const *params = sources->plan.params;
    if (!*params)
        return true;
    g_autoptr(GString) holder = g_string_new(NULL), script = reading(sources, files);
    g_string_printf(holder, "module plygate_holder; \\%s #(", top);
    for (char *const *param = params; *param; param++)
        g_string_append_printf(holder, ".%.*s(0)%s", (int)strcspn(*param, "="), *param,
                               param[1] ? ", " : ") held (); endmodule\n");
    g_string_append(script, " " SOURCES_HOLDER
                            " --top plygate_holder --error-limit 0 --ast-compilation-only\n");
    int status = 0;
    if (!runner_write(runner, SOURCES_HOLDER, holder->str, -1, error) ||
        !tool_try_yosys(runner, script->str, NULL, &status, error))
        return false;
    /* The zeros may cause other errors, which do not matter. */
    g_autofree char *log = runner_read(runner, "slang.log", NULL, error);
    g_autofree char *fault = regex_group(
        "^" SOURCES_HOLDER
        "\\S* error: (.*(?:does not exist|localparam|local parameter)[^[\\n]*?)(?: \\[.*)?$",
        log);
    return log && (!fault || fail_input(error, "--param: %s", fault));
}

static bool write_end_marks(const Sources *sources, const Runner *runner, GError **error) {
    g_autoptr(GPtrArray) outlines = sources_outlines(sources, runner, error);
    g_autoptr(GHashTable) marked = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) text = g_string_new("module " SLANG_END_MARK "; endmodule\n");
    for (guint f = 0; outlines && f < outlines->len; f++) {
        const GPtrArray *units = ((const Outline *)outlines->pdata[f])->units;
        for (guint u = 0; u < units->len; u++) {
            const Unit *unit = units->pdata[u];
            if (unit->kind == UNIT_MODULE && *unit->name != '`' &&
                g_hash_table_add(marked, unit->name))
                g_string_append_printf(
                    text, "bind \\%s " SLANG_END_MARK " " SLANG_END_MARK " ();\n", unit->name);
        }
    }
    return outlines && runner_write(runner, END_MARKS, text->str, -1, error);
}

/* slang lists its top modules, each on an indented line. */
static char *only_top(const Runner *runner, GError **error) {
    g_autofree char *log = runner_read(runner, "slang.log", NULL, NULL);
    g_autofree char *listing = regex_group("^Top level design units:\\n((?: +\\S+\\n)+)", log);
    g_auto(GStrv) tops =
        g_regex_split_simple("\\s+", listing ? g_strstrip(listing) : "", G_REGEX_RAW, 0);
    g_autofree char *names = g_strjoinv(", ", tops);
    if (g_strv_length(tops) == 1)
        return g_steal_pointer(&names);
    if (*tops)
        fail_input(error, "several modules could be the top: %.600s; choose one with --top", names);
    else
        fail_input(error, "the files contain no module that could be the top");
    return NULL;
}

/* A design that is simulated too becomes flat Verilog. An open one is only measured, and stays in
 * Yosys's own format, which keeps its hierarchy, latches and memories. */
bool translate_systemverilog(Sources *sources, const Runner *runner, GError **error) {
    if (sources->open && !write_end_marks(sources, runner, error))
        return false;
    g_autoptr(GPtrArray) files = translate_take_files(sources, sources_is_verilog);
    g_autoptr(GString) script = reading(sources, files);
    if (sources->plan.top)
        g_string_append_printf(script, " --top %s", sources->plan.top);
    for (char *const *param = sources->plan.params; *param; param++)
        g_string_append_printf(script, " -G %s", *param);
    const char *output = sources->open ? SOURCES_RTLIL : FROM_SLANG;
    /* slang feeds a latch through multiplexers that choose X while it holds. They are no logic. */
    if (sources->open)
        g_string_append(script,
                        " -Wimplicit-net -Wwidth-trunc -Wport-width-trunc -Wport-width-expand"
                        " --best-effort-hierarchy " END_MARKS "\nopt_expr -mux_undef c:$procmux*");
    g_string_append_printf(script, "\nproc -noopt\nbmuxmap\ndemuxmap\nbwmuxmap\n%s %s\n",
                           sources->open ? "write_rtlil" : "write_verilog", output);
    g_autofree char *top =
        run_slang(sources, runner, script->str, error) ? only_top(runner, error) : NULL;
    g_autofree char *text =
        top && (!sources->open || check_implicit_nets(sources, runner, error)) &&
                check_parameters(sources, runner, files, top, error)
            ? runner_read(runner, output, NULL, error)
            : NULL;
    if (!text)
        return false;
    g_autofree char *linked = restore_links(sources, runner, text, "(?<=src = \"|src \"|\\|)");
    g_autofree char *repaired = sources->open ? slang_rtlil_repair(runner, linked, top) : NULL;
    translate_settle_options(sources);
    sources->translator = "read_slang";
    g_ptr_array_add(sources->files, g_strdup(output));
    return runner_write(runner, output, repaired ? repaired : linked, -1, error);
}
