#include "rules/promise.h"

const char *const guarantee_names[] = {[GUARANTEE_LEGAL] = "legal",
                                       [GUARANTEE_WEAK] = "weak",
                                       [GUARANTEE_STRONG] = "strong",
                                       [GUARANTEE_FASTEST] = "fastest",
                                       [GUARANTEES] = NULL};
const char *const side_names[] = {
    [PLYGATE_SECOND] = "second", [PLYGATE_FIRST] = "first", [PLYGATE_EITHER] = "both", NULL};
const char *const value_names[] = {
    [VALUE_LOST] = "lost", [VALUE_DRAWN] = "drawn", [VALUE_WON] = "won"};
const char *const outcome_names[] = {[OUTCOME_OPEN] = "open",
                                     [OUTCOME_FIRST] = "first",
                                     [OUTCOME_SECOND] = "second",
                                     [OUTCOME_DRAW] = "draw"};

const char *const guarantee_meanings[] = {
    [GUARANTEE_LEGAL] = "every move is legal, and wins at once if it can",
    [GUARANTEE_WEAK] = "playing from a start, the core gets at least the result of best play",
    [GUARANTEE_STRONG] = "from every reachable position, the core gets the result of best play",
    [GUARANTEE_FASTEST] = "strong, and every won position is won in the fewest plies",
};

char *promise_name(Promise promise) {
    GString *name = g_string_new(guarantee_names[promise.guarantee]);
    if (promise.plays != PLYGATE_EITHER)
        g_string_append_printf(name, " as %s", side_names[promise.plays]);
    if (promise.plies)
        g_string_append_printf(name, ", and right to %d %s", promise.plies,
                               promise.plies > 1 ? "plies" : "ply");
    return g_string_free(name, FALSE);
}
