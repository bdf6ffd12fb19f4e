#include "hdl/simulation.h"

#include "base/error.h"
#include "hdl/ghdl.h"
#include "hdl/vhdl_bench.h"

#define BENCH_FILE VHDL_BENCH ".vhd"
#define LOG "ghdl_simulation.log"
#define MOST_DELTAS "100000"

/* The first group of the first match, or NULL. */
static char *find(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static char *write_bench(const Simulation *simulation, const Runner *runner, GError **error) {
    g_autofree char *source = ghdl_read_source(runner, simulation->sources->originals, error);
    if (!source)
        return NULL;
    g_autofree char *first = runner_read(runner, SIMULATION_STIMULUS, NULL, error);
    if (!first)
        return NULL;
    first[strcspn(first, "\n")] = '\0';
    g_autofree char *bench = vhdl_bench_around(simulation, source, first, error);
    return bench && runner_write(runner, BENCH_FILE, bench, -1, error) ? g_steal_pointer(&bench)
                                                                       : NULL;
}

static bool prepare(const Sources *sources, const Runner *runner, const char *const *argv,
                    GError **error) {
    int status = 0;
    if (!tool_run(runner, argv, LOG, &status, error))
        return false;
    if (status == 0)
        return true;
    g_autofree char *log = runner_read(runner, LOG, NULL, error);
    if (!log)
        return false;
    g_autofree char *complaint = ghdl_first_error(log), *plain = sources_unmask(sources, complaint);
    return fail_undecided(error, "GHDL cannot simulate the design: %.400s", plain);
}

/* GHDL finds the order of the files. */
static bool compile(const Sources *sources, const Runner *runner, GError **error) {
    g_autoptr(GStrvBuilder) words = ghdl_command("-i", &sources->plan),
                            make = ghdl_command("-m", &sources->plan);
    for (guint f = 0; f < sources->originals->len; f++)
        if (sources_is_vhdl(sources->originals->pdata[f]))
            g_strv_builder_add(words, sources->originals->pdata[f]);
    g_strv_builder_add(words, BENCH_FILE);
    g_strv_builder_add(make, VHDL_BENCH);
    g_auto(GStrv) import = g_strv_builder_end(words), analysis = g_strv_builder_end(make);
    return prepare(sources, runner, (const char *const *)import, error) &&
           prepare(sources, runner, (const char *const *)analysis, error);
}

/* The input whose range the stimulus has left, if the log points to such a line of the bench. */
static char *find_narrow_input(const char *log, const char *bench) {
    g_autofree char *number = find("error: .* at " BENCH_FILE ":(\\d+)", log);
    g_auto(GStrv) lines = g_strsplit(bench, "\n", -1);
    guint64 line = number ? g_ascii_strtoull(number, NULL, 10) : 0;
    return line > 0 && line <= g_strv_length(lines)
               ? find("-- " VHDL_BENCH_PORT "(.*)", lines[line - 1])
               : NULL;
}

/* Why the run has ended early, or NULL if the log gives no reason. */
static char *explain_stop(const char *log, const char *bench) {
    if (strstr(log, "by --stop-delta"))
        return g_strdup("a loop with no delay does not settle in " MOST_DELTAS " delta cycles");
    g_autofree char *input = find_narrow_input(log, bench);
    if (input)
        return g_strdup_printf("the value is outside the range of the port `%s`", input);
    g_autofree char *cause = find("^\\S*:error: (.*)", log);
    if (!cause || strstr(cause, SOURCES_LINK))
        return g_steal_pointer(&cause);
    /* The failure is in a library, and the trace of calls leads to the user's line. */
    g_autofree char *place = find("^ +from: .* at (?!\\S*-body\\.vhdl:)(\\S+:\\d+)$", log);
    return g_strjoin(", called at ", cause, place, NULL);
}

bool simulate_vhdl(const Simulation *simulation, const Runner *runner, char **stopped,
                   GError **error) {
    const Sources *sources = simulation->sources;
    g_autofree char *bench = write_bench(simulation, runner, error);
    if (!bench || !runner_write(runner, SIMULATION_RESPONSE, "", 0, error) ||
        !compile(sources, runner, error))
        return false;
    g_autoptr(GStrvBuilder) words = ghdl_command("-r", &sources->plan);
    g_strv_builder_add_many(words, VHDL_BENCH, "--assert-level=none", "--asserts=disable",
                            "--max-stack-alloc=0", "--stop-delta=" MOST_DELTAS, NULL);
    g_auto(GStrv) argv = g_strv_builder_end(words);
    int status = 0;
    g_autofree char *log = tool_run(runner, (const char *const *)argv, LOG, &status, error)
                               ? runner_read(runner, LOG, NULL, error)
                               : NULL;
    if (!log)
        return false;
    g_autofree char *cause =
        status != 0 || strstr(log, "by --stop-delta") ? explain_stop(log, bench) : NULL;
    if (status != 0 && !cause) {
        g_autofree char *complaint = ghdl_first_error(log);
        g_autofree char *plain = sources_unmask(sources, complaint);
        return fail_undecided(error, "GHDL cannot simulate the design: %.400s", plain);
    }
    if (cause && stopped)
        *stopped = sources_unmask(sources, cause);
    return true;
}
