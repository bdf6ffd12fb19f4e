#include "games/verilog/elaborate.h"

#include "base/builtin.h"
#include "base/error.h"
#include "games/verilog/fields.h"
#include "hdl/sources.h"
#include "net/aiger.h"

enum { MOST_SIGNALS = 1024, MOST_SYMMETRIES = 8, MOST_CELLS = 1024, YOSYS_SECONDS = 600 };

typedef struct {
    const char *name, *direction;
    int least, most; /* bits; `step` is what the width must be a multiple of */
    int step;
    bool optional;
} PortShape;

static int width_of(const json_t *ports, const char *name) {
    return (int)json_array_size(json_object_get(json_object_get(ports, name), "bits"));
}

static bool check_port(const json_t *ports, PortShape shape, GError **error) {
    const char *direction = json_text_at(json_object_get(ports, shape.name), "direction");
    int width = width_of(ports, shape.name);
    if (!direction)
        return shape.optional ||
               fail_input(error, "the %s `%s` is missing", shape.direction, shape.name);
    if (!g_str_equal(direction, shape.direction))
        return fail_input(error, "`%s` is an %s; expected an %s", shape.name, direction,
                          shape.direction);
    if (width >= shape.least && width <= shape.most && width % shape.step == 0)
        return true;
    if (shape.least == shape.most)
        return fail_input(error, "`%s` has width %d; expected %d", shape.name, width, shape.most);
    if (shape.step == 1)
        return fail_input(error, "`%s` has width %d; the limit is %d", shape.name, width,
                          shape.most);
    return fail_input(error, "`%s` has width %d; expected a multiple of %d, up to %d", shape.name,
                      width, shape.step, shape.most);
}

static bool check_ports(json_t *ports, GError **error) {
    int bits = width_of(ports, "state");
    const PortShape shapes[] = {
        {"state", "input", 1, MODULE_MOST_STATE_BITS, 1, false},
        {"move", "input", 1, MODULE_MOST_MOVE_BITS, 1, false},
        {"start", "output", 1, 1, 1, false},
        {"turn", "output", 1, 1, 1, false},
        {"result", "output", 2, 2, 1, false},
        {"legal", "output", 1, 1, 1, false},
        {"next", "output", bits, bits, 1, false},
        {"signals", "output", 1, MOST_SIGNALS, 1, true},
        {"symmetries", "output", bits, MOST_SYMMETRIES * bits, bits, true},
        {"board", "output", 8, 8 * MOST_CELLS, 8, true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++)
        if (!check_port(ports, shapes[i], error))
            return false;
    const char *name = NULL;
    json_t *port = NULL;
    json_object_foreach (ports, name, port) {
        const char *direction = json_text_at(port, "direction");
        if (g_strcmp0(direction, "output") && strcmp(name, "state") != 0 &&
            strcmp(name, "move") != 0)
            return fail_input(error, "the %s `%s` is one too many; only `state` and `move` go in",
                              direction, name);
    }
    return true;
}

/* Yosys writes a number as binary digits. */
static bool read_columns(Module *module, const json_t *board, GError **error) {
    const char *digits = json_text_at(json_object_get(board, "attributes"), "columns");
    size_t cells = json_array_size(json_object_get(board, "bits")) / 8;
    guint64 columns = 0;
    if (!digits || !g_ascii_string_to_unsigned(digits, 2, 1, cells, &columns, NULL) ||
        cells % columns)
        return fail_input(error,
                          "`board` needs (* columns = N *) before it, with a number N that "
                          "divides its %zu cells",
                          cells);
    module->columns = (int)columns;
    return true;
}

static bool read_wires(Module *module, const Runner *runner, GError **error) {
    g_autoptr(json_t) design = runner_read_json(runner, "wires.json", error);
    if (!design)
        return false;
    json_t *top = json_object_get(json_object_get(design, "modules"), "plygate$top");
    json_t *ports = json_object_get(top, "ports");
    if (!check_ports(ports, error))
        return false;
    module->state_bits = width_of(ports, "state");
    module->move_bits = width_of(ports, "move");
    module->state_fields = fields_find(top, "state");
    module->move_fields = fields_find(top, "move");
    return !json_object_get(ports, "board") ||
           read_columns(module, json_object_get(json_object_get(top, "netnames"), "board"), error);
}

static bool was_written(const Runner *runner, const char *name) {
    g_autofree char *path = g_build_filename(runner->folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* The first group of `pattern` in one of Yosys's listings, or NULL. */
static char *find_listed(const Runner *runner, const char *listing, const char *pattern) {
    g_autofree char *bytes = runner_read(runner, listing, NULL, NULL);
    g_autofree char *text = g_utf8_make_valid(bytes ? bytes : "", -1);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

/* Each fault is looked for under a name of the user's first, and then under any. */
static bool check_structure(const Sources *sources, const Runner *runner, GError **error) {
    static const struct {
        const char *listing, *pattern, *fault;
    } faults[] = {
        {"problems.txt", "conflicting drivers for \\S*?\\.\\\\(.*):$", "has several drivers"},
        {"problems.txt", "conflicting drivers for (.*):$", "has several drivers"},
        {"registers.txt", "^plygate\\$top/(.+)", "is a register; the rules must be combinational"},
        {"memories.txt", "^plygate\\$top/(?:.*\\$memwr\\$\\\\)?(\\$?[^$\\n]+)",
         "is a memory that is written; the rules must be combinational"},
        {"latches.txt", "^plygate\\$top/(.+)", "is a latch; assign it on every path"},
        {"loops.txt", "logic loop.*\\n(?: +.*\\n)*? +wire \\\\(.+?)(?: \\(.*| source: .*)?$",
         "is in a combinational loop"},
        {"loops.txt", "logic loop.*\\n +(.+)", "is in a combinational loop"},
    };
    g_autofree char *loop = find_listed(runner, "problems.txt", "(logic loop)");
    if (loop && !sources_run_yosys(sources, runner, "", "formal/rules_loops.ys", error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autofree char *wire = find_listed(runner, faults[i].listing, faults[i].pattern);
        g_autofree char *plain = wire ? sources_unmask(sources, wire) : NULL;
        if (wire)
            return fail_input(error, "`%.200s` %s", plain, faults[i].fault);
    }
    return true;
}

/* The macros and folders that a command names are for the user's core, and not for the rules. */
static void take_own_options(Options *own, const Options *options) {
    if (option_given(options, &opt_rules_top))
        options_set_unchecked(own, &opt_rules_top, option_text(options, &opt_rules_top));
    for (char *const *param = option_texts(options, &opt_rules_param); *param; param++)
        options_set_unchecked(own, &opt_rules_param, *param);
}

/* A name that is mistyped or not declared becomes a wire of one bit, and so another game. */
static bool all_is_declared(const Runner *runner, GError **error) {
    g_autofree char *log = runner_read(runner, "yosys.log", NULL, NULL);
    g_autoptr(GRegex) warning = g_regex_new(
        ":(\\d+): Warning: Identifier `\\\\([!-~]+)' is implicitly declared", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(warning, log ? log : "", 0, &match))
        return true;
    g_auto(GStrv) part = g_match_info_fetch_all(match);
    return fail_input(error, "line %s: `%s` is not declared", part[1], part[2]);
}

static Net *read_gates(Module *module, Sources *sources, const Runner *runner, GError **error) {
    if (!runner_unpack(runner, "formal/flatten.ys", error) ||
        !runner_unpack(runner, "formal/undefined.ys", error) ||
        !runner_unpack(runner, "formal/undefined.v", error))
        return NULL;
    /* A fault may stop Yosys, and the listings that it wrote before then say more than it does. */
    g_autoptr(GError) refusal = NULL;
    sources_elaborate(sources, runner, builtin_text("formal/rules_module.ys"), &refusal);
    if (!all_is_declared(runner, error))
        return NULL;
    bool has_top = sources->top && !strstr(sources->top, ", ");
    if (!refusal ||
        (has_top && was_written(runner, "problems.txt") && error_status(refusal) == EXIT_BAD_INPUT))
        if (!check_structure(sources, runner, error) || !read_wires(module, runner, error))
            return NULL;
    if (refusal) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return NULL;
    }
    GString *instance = g_string_new(NULL);
    sources_append_type(sources, instance);
    module->instance = g_string_free(instance, FALSE);
    module->top = g_strdup(sources->top);
    module->modules = sources_modules(runner, error);
    g_autofree char *text = module->modules ? runner_read(runner, "rules.aag", NULL, error) : NULL;
    g_autoptr(Net) net = text ? aiger_read_undefined(text, error) : NULL;
    if (net && net_is_clocked(net)) {
        fail_input(error, "it holds a register; the rules must be combinational");
        return NULL;
    }
    return g_steal_pointer(&net);
}

Net *module_elaborate(Job *job, Module *module, const Options *options, GError **error) {
    Runner runner = {job, job_make_scratch(job, error), deadline_after(YOSYS_SECONDS)};
    if (!runner.folder)
        return NULL;
    g_auto(Options) own = {0};
    take_own_options(&own, options);
    g_autoptr(Sources) sources = sources_stage_with(&runner, (char *[]){module->path, NULL}, &own,
                                                    &opt_rules_top, &opt_rules_param, error);
    Net *net = sources ? read_gates(module, sources, &runner, error) : NULL;
    job_drop_scratch(job);
    return net;
}
