#include "hdl/faults.h"

#include "base/regex.h"

/* The adapter around a core adds these to the user's names. */
#define ADAPTED "(?:dut\\.|their_)?"
#define LISTED_WIRE "^plygate\\$top/" ADAPTED "([^$\\n].*)"

bool faults_forget(const Runner *runner, GError **error) {
    for (const char *const *listing = ARGV("words.txt", "gates.txt", "registers.txt",
                                           "memories.txt", "foreign.txt", "clock.txt", "sized.txt");
         *listing; listing++)
        if (!runner_write(runner, *listing, "", 0, error))
            return false;
    return true;
}

static char *read_listing(const Runner *runner, const char *name) {
    g_autofree char *bytes = runner_read(runner, name, NULL, NULL);
    return g_utf8_make_valid(bytes ? bytes : "", -1);
}

/* Looks for a name of the user's, and then for any. */
static char *describe(const char *text, const char *named, const char *unnamed, const char *fault) {
    g_autofree char *name = regex_group(named, text);
    if (!name)
        name = regex_group(unnamed, text);
    return name ? g_strdup_printf("`%.200s` %s", name, fault) : NULL;
}

/* Each is the lines that `check` prints for one loop. */
static GStrv split_loops(const char *report) {
    g_autoptr(GRegex) loop = g_regex_new("found logic loop.*\\n(?: +.*\\n)+", 0, 0, NULL);
    g_autoptr(GStrvBuilder) loops = g_strv_builder_new();
    regex_foreach (loop, report, match) {
        g_autofree char *lines = g_match_info_fetch(match, 0);
        g_strv_builder_add(loops, lines);
    }
    return g_strv_builder_end(loops);
}

/* Whether each of a loop's cells is a buffer, or else has a name that matches `pattern`. */
static bool passes_only(const char *loop, const char *pattern) {
    g_autofree char *other = g_strconcat("^ +cell (?!.*\\(\\$_BUF_\\))(?!", pattern, ")", NULL);
    return !g_regex_match_simple(other, loop, G_REGEX_MULTILINE, 0);
}

static char *describe_loop(const char *loop, const char *fault) {
    return describe(loop, "^ +wire \\\\" ADAPTED "(\\S+)", "^ +\\w+ (\\S+)", fault);
}

/* A word-level loop may be harmless, so the gate-level check decides. A loop of plain wires leaves
 * no gate. A latch appears as a loop through only the multiplexers of its own process. */
static char *find_loop(const char *among_words, const char *among_gates) {
    g_auto(GStrv) words = split_loops(among_words), gates = split_loops(among_gates);
    g_autofree char *wire = *gates ? regex_group("^ +(wire \\\\\\S+\\s)", *gates) : NULL;
    for (char **loop = words; *loop; loop++) {
        if (passes_only(*loop, "(*FAIL)"))
            return describe_loop(*loop, "is in a combinational loop");
        if (wire && strstr(*loop, g_strchomp(wire)) && passes_only(*loop, "\\S*\\$procmux"))
            return describe_loop(
                *gates,
                "is a latch; assign it on every path, as a `default` or a final `else` does");
    }
    return *gates ? describe_loop(*gates, "is in a combinational loop") : NULL;
}

/* Some tools compute such an expression in its own width, and others in the port's. */
static char *find_widened_expression(const Runner *runner) {
    g_autofree char *log = read_listing(runner, "yosys.log");
    g_autofree char *listing = read_listing(runner, "sized.txt");
    g_auto(GStrv) instances = g_strsplit(g_strdelimit(listing, "/", '.'), "\n", -1);
    g_autoptr(GRegex) warning =
        g_regex_new("Resizing cell port (\\S+)\\.(\\S+) from (\\d+) bits to (\\d+)", 0, 0, NULL);
    regex_foreach (warning, log, match) {
        g_auto(GStrv) part = g_match_info_fetch_all(match);
        if (g_ascii_strtoull(part[3], NULL, 10) < g_ascii_strtoull(part[4], NULL, 10) &&
            g_strv_contains((const char *const *)instances, part[1]))
            return g_strdup_printf("the port `%s` of `%.200s` has %s bits and is given %s, and "
                                   "simulators disagree on the width of an expression there; "
                                   "assign it to a wire of the port's width first",
                                   part[2], part[1], part[4], part[3]);
    }
    return NULL;
}

char *faults_of_structure(const Runner *runner) {
    g_autofree char *words = read_listing(runner, "words.txt");
    g_autofree char *gates = read_listing(runner, "gates.txt");
    g_autofree char *both = g_strconcat(words, gates, NULL);
    char *drivers = describe(both, "conflicting drivers for \\S*?\\.\\\\" ADAPTED "(\\S+).*:$",
                             "conflicting drivers for (.*):$", "has several drivers");
    char *fault = drivers ? drivers : find_loop(words, gates);
    return fault ? fault : find_widened_expression(runner);
}

char *faults_of_state(const Runner *runner) {
    g_autofree char *registers = read_listing(runner, "registers.txt");
    g_autofree char *memories = read_listing(runner, "memories.txt");
    char *found = describe(registers, LISTED_WIRE, "/(.+)", "is a register");
    return found ? found
                 : describe(memories, "\\$memwr\\$\\\\([^$\\n]+)", "/(.+)",
                            "is a memory that is written");
}

char *faults_of_clocks(const Runner *runner) {
    g_autofree char *foreign = read_listing(runner, "foreign.txt");
    g_autofree char *readers = read_listing(runner, "clock.txt");
    char *found =
        describe(foreign, LISTED_WIRE, "/(.+)",
                 "is a register that is not simply clocked by `clk` (--tie holds a reset, "
                 "and --latency gives the core a clock)");
    return found || !strchr(readers, '/') ? found : g_strdup("the clock is also used as data");
}
