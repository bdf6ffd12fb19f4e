#include "hdl/ghdl.h"

#include "base/error.h"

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

/* GHDL marks its notes and warnings, but not always its errors. */
char *ghdl_first_error(const char *log) {
    if (strstr(log, "GHDL Bug occurred"))
        return g_strdup("it stops with an internal error; a newer GHDL may take it");
    g_autoptr(GRegex) line =
        g_regex_new("(?m)^(?!.*: ?(note|warning):)\\S+:.*", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(line, log, 0, &match) ? g_match_info_fetch(match, 0) : g_strdup(log);
}
