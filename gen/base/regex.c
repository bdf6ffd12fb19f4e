#include "base/regex.h"

GMatchInfo *regex_first_match(const GRegex *regex, const char *text) {
    GMatchInfo *match = NULL;
    g_regex_match(regex, text, 0, &match);
    return match;
}

GStrv regex_groups(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_assert(regex);
    g_autoptr(GMatchInfo) match = text ? regex_first_match(regex, text) : NULL;
    return match && g_match_info_matches(match) ? g_match_info_fetch_all(match) : NULL;
}

char *regex_group(const char *pattern, const char *text) {
    g_auto(GStrv) groups = regex_groups(pattern, text);
    return groups ? g_strdup(groups[1] ? groups[1] : "") : NULL;
}
