#include "hdl/simulation.h"

#include "base/error.h"
#include "base/regex.h"
#include "hdl/ghdl.h"
#include "hdl/vhdl_bench.h"

#define BENCH_FILE VHDL_BENCH ".vhd"
#define LOG "ghdl_simulation.log"
#define MOST_DELTAS "100000"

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

static bool fail_ghdl(const Sources *sources, const char *log, GError **error) {
    g_autofree char *complaint = ghdl_first_error(log), *plain = sources_unmask(sources, complaint);
    return fail_undecided(error, "GHDL cannot simulate the design: %.400s", plain);
}

/* Returns the log. */
static char *run_ghdl(const Runner *runner, GStrvBuilder *words, int *status, GError **error) {
    g_auto(GStrv) argv = g_strv_builder_end(words);
    return tool_run(runner, (const char *const *)argv, LOG, status, error)
               ? runner_read(runner, LOG, NULL, error)
               : NULL;
}

static bool prepare(const Sources *sources, const Runner *runner, GStrvBuilder *words,
                    GError **error) {
    int status = 0;
    g_autofree char *log = run_ghdl(runner, words, &status, error);
    return log && (status == 0 || fail_ghdl(sources, log, error));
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
    return prepare(sources, runner, words, error) && prepare(sources, runner, make, error);
}

/* The input whose range the stimulus has left, if the log points to such a line of the bench. */
static char *find_narrow_input(const char *log, const char *bench) {
    g_autofree char *number = regex_group("error: .* at " BENCH_FILE ":(\\d+)", log);
    g_auto(GStrv) lines = g_strsplit(bench, "\n", -1);
    guint64 line = number ? g_ascii_strtoull(number, NULL, 10) : 0;
    return line > 0 && line <= g_strv_length(lines)
               ? regex_group("-- " VHDL_BENCH_PORT "(.*)", lines[line - 1])
               : NULL;
}

/* Why the run has ended early, or NULL if the log gives no reason. */
static char *explain_stop(const char *log, const char *bench) {
    if (strstr(log, "by --stop-delta"))
        return g_strdup("a loop with no delay does not settle in " MOST_DELTAS " delta cycles");
    g_autofree char *input = find_narrow_input(log, bench);
    if (input)
        return g_strdup_printf("the value is outside the range of the port `%s`", input);
    g_autofree char *cause = regex_group("^\\S*:error: (.*)", log);
    if (!cause || strstr(cause, SOURCES_LINK))
        return g_steal_pointer(&cause);
    /* The failure is in a library, and the trace of calls leads to the user's line. */
    g_autofree char *place = regex_group("^ +from: .* at (?!\\S*-body\\.vhdl:)(\\S+:\\d+)$", log);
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
    int status = 0;
    g_autofree char *log = run_ghdl(runner, words, &status, error);
    if (!log)
        return false;
    g_autofree char *cause =
        status != 0 || strstr(log, "by --stop-delta") ? explain_stop(log, bench) : NULL;
    if (status != 0 && !cause)
        return fail_ghdl(sources, log, error);
    if (cause && stopped)
        *stopped = sources_unmask(sources, cause);
    return true;
}
