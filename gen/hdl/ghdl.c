#include "hdl/ghdl.h"

/* GHDL marks its notes and warnings, but not always its errors. */
char *ghdl_first_error(const char *log) {
    if (strstr(log, "GHDL Bug occurred"))
        return g_strdup("it stops with an internal error; a newer GHDL may take it");
    g_autoptr(GRegex) line =
        g_regex_new("(?m)^(?!.*: ?(note|warning):)\\S+:.*", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(line, log, 0, &match) ? g_match_info_fetch(match, 0) : g_strdup(log);
}
