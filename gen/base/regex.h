/* Regular expressions on the output of tools, which need not be UTF-8. */
#pragma once

#include <glib.h>

/* All groups of the first match, or NULL if there is no match or `text` is NULL. Group 0 is the
 * whole match. ^ and $ match at each line. */
GStrv regex_groups(const char *pattern, const char *text);

/* Group 1 alone. */
char *regex_group(const char *pattern, const char *text);

GMatchInfo *regex_first_match(const GRegex *regex, const char *text);

/* Declares `match`, and runs the loop's body for each match in turn. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `match` is a name that the loop declares */
#define regex_foreach(regex, text, match)                                                          \
    for (g_autoptr(GMatchInfo) match = regex_first_match(regex, text);                             \
         g_match_info_matches(match); g_match_info_next(match, NULL))
/* NOLINTEND(bugprone-macro-parentheses) */
