#include "depth/limits.h"

#include "base/text.h"
#include "depth/baseline_match.h"
#include "depth/tool_versions.h"

enum { MOST_FAILURES_SHOWN = 20 };

typedef struct {
    const DepthPlan *plan;
    const Baseline *baseline; /* or NULL */
} Limits;

typedef struct {
    int depth;
    const char *by;
    const BaselineEntry *was; /* the entry of another name that `depth` comes from; or NULL */
} Bound;

/* The LUT depths of format 1 came from another mapping, which depended on names and comments. */
static bool has_default_slack(const Limits *limits) {

    return limits->baseline->format == 1 && model_lut_width(limits->plan->model) &&
           limits->plan->slack < 0;
}

static Bound baseline_bound(const Limits *limits, const Endpoint *endpoint, const Match *match) {
    const BaselineEntry *entry = match->entry;
    guint64 slack = has_default_slack(limits) ? 1 : MAX(limits->plan->slack, 0);
    guint64 depth = slack + (entry ? entry->depth : limits->baseline->depth);
    static const char *const by[2][2] = {
        {"the deepest path of --baseline", "the deepest path of --baseline with --slack"},
        {"--baseline", "--baseline with --slack"}};
    return (Bound){(int)MIN(depth, G_MAXINT), by[entry != NULL][slack > 0],
                   entry && !g_str_equal(entry->name, endpoint->name) ? entry : NULL};
}

/* `match` is NULL without a baseline. */
static Bound bound_of(const Limits *limits, const Endpoint *endpoint, const Match *match) {
    Bound bound = {limits->plan->max, "--max", NULL};
    for (guint b = 0; b < limits->plan->budgets->len; b++) {
        const Budget *budget = &g_array_index(limits->plan->budgets, Budget, b);
        if (budget->depth < bound.depth && endpoint_matches(endpoint, budget->glob))
            bound = (Bound){budget->depth, budget->option, NULL};
    }
    if (!match || match->kind == MATCH_EXEMPT)
        return bound;
    Bound earlier = baseline_bound(limits, endpoint, match);
    return earlier.depth < bound.depth ? earlier : bound;
}

static bool budgets_apply(const Limits *limits, const Paths *paths, GError **error) {
    for (guint b = 0; b < limits->plan->budgets->len; b++) {
        const Budget *budget = &g_array_index(limits->plan->budgets, Budget, b);
        guint i = 0;
        while (i < paths->endpoints->len &&
               !endpoint_matches(paths_endpoint(paths, i), budget->glob))
            i++;
        if (i == paths->endpoints->len)
            return fail_input(error, "%s: no endpoint has such a name; --json lists them",
                              budget->option);
    }
    return true;
}

static bool baseline_applies(const Baseline *baseline, const Paths *paths, const Matching *matching,
                             Result *result, GError **error) {
    if (!baseline->lists_endpoints) {
        result_say(result, "The baseline lists no endpoints, so only its overall depth counts.\n");
        return true;
    }
    guint shared = 0, unknown = 0, now = paths->endpoints->len;
    for (guint i = 0; i < now; i++) {
        shared += matching->of[i].kind == MATCH_NAMED ||
                  baseline_find(baseline, paths_endpoint(paths, i)->name);
        unknown += matching->of[i].kind == MATCH_NEW || matching->of[i].kind == MATCH_RENAMED;
    }
    if (unknown > 0 || matching->gone->len > 0)
        result_say(result, "Endpoints since the baseline: %u new or renamed, %u gone.\n", unknown,
                   matching->gone->len);
    return shared > 0 || baseline->entries->len + now == 0 ||
           fail_input(error, "%s: the baseline has none of this design's endpoints",
                      baseline->path);
}

static void add_failure(const Paths *paths, const Endpoint *endpoint, Bound bound, const char *file,
                        Result *result) {
    json_t *failures = json_object_get(result->json, "failures");
    g_autofree char *place = paths_place(paths, endpoint);
    json_push(failures, json_pack("{s:s, s:i, s:i, s:s, s:s?, s:s*}", "end", endpoint->name,
                                  "depth", endpoint->depth, "limit", bound.depth, "by", bound.by,
                                  "source", place, "was", bound.was ? bound.was->name : NULL));
    if (json_array_size(failures) > MOST_FAILURES_SHOWN)
        return;
    g_autofree char *name = text_printable(endpoint->name);
    g_autofree char *was = bound.was ? text_printable(bound.was->name) : NULL;
    result_say(result, "%s: error: `%s` has depth %d; %s allows %d", place ? place : file, name,
               endpoint->depth, bound.by, bound.depth);
    if (was)
        result_say(result, ", since it may be `%s` under a new name", was);
    result_say(result, "\n");
}

static void say_rest(size_t count, Result *result) {
    if (count > MOST_FAILURES_SHOWN)
        result_say(result, "... and %zu more, which --json lists\n", count - MOST_FAILURES_SHOWN);
}

/* Returns the number of missing endpoints that had logic, which fail the run. With format 1 none
 * fails, because plygate may now read the same design differently. */
static guint report_gone(const Baseline *baseline, const GPtrArray *gone, Result *result) {
    json_t *depths = json_object();
    guint lost = 0;
    for (guint i = 0; i < gone->len; i++) {
        const BaselineEntry *entry = gone->pdata[i];
        bool fails = entry->depth > 0 && baseline->format > 1;
        lost += fails;
        json_put(depths, entry->name, json_integer(entry->depth));
        g_autofree char *name = i < MOST_FAILURES_SHOWN ? text_printable(entry->name) : NULL;
        if (name)
            result_say(result, "%s: %s: `%s` had depth %d, and is gone from the design\n",
                       baseline->path, fails ? "error" : "warning", name, entry->depth);
    }
    say_rest(gone->len, result);
    json_put(result->json, "gone", depths);
    return lost;
}

static char *cause_of(const Limits *limits, const Paths *paths, size_t too_deep, guint lost) {
    if (paths_depth(paths) > limits->plan->max)
        return g_strdup_printf("depth %d is greater than --max %d", paths_depth(paths),
                               limits->plan->max);
    if (too_deep > 0)
        return g_strdup_printf("%zu %s too deep", too_deep,
                               too_deep > 1 ? "endpoints are" : "endpoint is");
    return g_strdup_printf("%u %s gone; if that is intended, write the baseline again", lost,
                           lost > 1 ? "endpoints are" : "endpoint is");
}

static void report_versions(const Baseline *baseline, Result *result) {
    g_autofree char *difference =
        tool_versions_compare(baseline->tools, json_object_get(result->json, "tools"));
    if (!difference)
        return;
    result_say(result, "%s\n", difference);
    json_put(result->json, "tools_differ", json_string(difference));
}

bool limits_check(const Paths *paths, const Baseline *baseline, const char *file, Result *result,
                  GError **error) {
    const Limits *limits = &(Limits){paths->design->plan, baseline};
    g_auto(Matching) matching = baseline ? baseline_match(baseline, paths) : (Matching){0};
    if (!budgets_apply(limits, paths, error) ||
        (baseline && !baseline_applies(baseline, paths, &matching, result, error)))
        return false;
    if (baseline && has_default_slack(limits))
        result_say(result,
                   "The baseline is from an earlier plygate, which mapped LUTs differently, "
                   "so --slack is 1. Write the baseline again for an exact check.\n");
    json_put(result->json, "failures", json_array());
    for (guint i = 0; i < paths->endpoints->len; i++) {
        const Endpoint *endpoint = paths_endpoint(paths, i);
        Bound bound = bound_of(limits, endpoint, baseline ? &matching.of[i] : NULL);
        if (endpoint->depth > bound.depth)
            add_failure(paths, endpoint, bound, file, result);
    }
    size_t too_deep = json_array_size(json_object_get(result->json, "failures"));
    say_rest(too_deep, result);
    guint lost = baseline ? report_gone(baseline, matching.gone, result) : 0;
    if (too_deep == 0 && lost == 0)
        return true;
    if (baseline)
        report_versions(baseline, result);
    g_autofree char *cause = cause_of(limits, paths, too_deep, lost);
    result_fail(result, cause);
    return true;
}
