#include "hdl/ghdl.h"

#include "base/error.h"
#include "hdl/sources.h"
#include "hdl/vhdl_declarations.h"

GStrvBuilder *ghdl_command(const char *command, const SourcePlan *plan) {
    GStrvBuilder *words = g_strv_builder_new();
    g_autofree char *library = g_strconcat("--work=", plan->vhdl_library, NULL);
    g_strv_builder_add_many(words, "ghdl", command, plan->vhdl93 ? "--std=93c" : "--std=08",
                            library, "-fsynopsys", "-frelaxed", NULL);
    return words;
}

char *ghdl_read_source(const Runner *runner, const GPtrArray *files, GError **error) {
    g_autoptr(GString) source = g_string_new(NULL);
    for (guint f = 0; f < files->len; f++) {
        if (!sources_is_vhdl(files->pdata[f]))
            continue;
        g_autofree char *text = runner_read(runner, files->pdata[f], NULL, error);
        if (!text)
            return NULL;
        g_string_append_printf(source, "%s\n", text);
    }
    return vhdl_strip_comments(source->str);
}

bool ghdl_major_version(const Runner *runner, int *version, GError **error) {
    g_autofree char *text = tool_run(runner, ARGV("ghdl", "--version"), "ghdl.log", NULL, error)
                                ? runner_read(runner, "ghdl.log", NULL, error)
                                : NULL;
    if (!text)
        return false;
    if (!g_regex_match_simple("^GHDL \\d{1,3}\\.", text, G_REGEX_RAW, 0))
        return fail_undecided(error, "`ghdl --version` gives no version number");
    *version = (int)g_ascii_strtoll(text + strlen("GHDL "), NULL, 10);
    return true;
}

/* GHDL marks its notes and warnings, but not always its errors. It may go on to explain an error in
 * parentheses, on the next line. */
char *ghdl_first_error(const char *log) {
    g_autoptr(GRegex) line = g_regex_new(
        "(?m)^(?!.*[: ](?:note|warning)\\)?:|\\*|Please )\\S+:.*(?:\\n\\S+: ?(?:error: )?\\(.*)?",
        G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) exception = g_regex_new("(?m)^raised .*", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    bool crashed = strstr(log, "GHDL Bug occurred") != NULL;
    g_autofree char *cause = g_regex_match(crashed ? exception : line, log, 0, &match)
                                 ? g_strdelimit(g_match_info_fetch(match, 0), "\n", ' ')
                                 : g_strdup(crashed ? "no cause given" : log);
    return crashed ? g_strdup_printf(
                         "it stops with an internal error (%s); a newer GHDL may take it", cause)
                   : g_steal_pointer(&cause);
}
