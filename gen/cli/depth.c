#include "base/error.h"
#include "cli/command.h"
#include "cli/dut.h"
#include "depth/cut_list.h"
#include "depth/limits.h"
#include "depth/readers.h"
#include "depth/report.h"
#include "depth/tool_versions.h"
#include "hdl/source_files.h"

#define REPEATED .form = OPTION_REPEATED

static const char *const drawing_names[] = {[DRAWING_HTML] = "html", [DRAWING_DOT] = "dot"};

const Option opt_file_list = {"file-list", "LIST",
                              "read the files, +incdir+ and +define+ of this list", .letter = 'f',
                              REPEATED};
static const Option opt_black_box = {
    "black-box", "MODULE", "cut paths at this module, which then needs no source", REPEATED};
static const Option opt_cut = {
    "cut", "GLOB",
    "let paths start or end at these undriven or undefined wires, open pins or inferred latches",
    REPEATED};
static const Option opt_model = {"model", NULL, "what counts as one level", "aig",
                                 CHOICES(depth_model_names)};
static const Option opt_liberty = {
    "liberty", "FILE", "a Liberty library of standard cells, for --model cells", REPEATED};
static const Option opt_from = {"from", "GLOB", "measure only paths from these inputs or registers",
                                REPEATED};
static const Option opt_to = {"to", "GLOB", "measure only paths to these outputs or registers",
                              REPEATED};
static const Option opt_paths = {"paths", "N", "show the paths to the N deepest endpoints",
                                 .least = 1, .most = 1000000};
static const Option opt_max = {"max", "D", "exit 1 if the depth is over D", .most = INT32_MAX};
static const Option opt_budget = {"budget", "GLOB=D",
                                  "exit 1 if a matching endpoint is deeper than D", REPEATED};
const Option opt_baseline = {
    "baseline", "REPORT.json",
    "exit 1 if an endpoint is deeper than in this earlier `depth --json` report, or is gone"};
static const Option opt_slack = {"slack", "N",
                                 "let an endpoint be up to N levels deeper than in the baseline",
                                 .most = INT32_MAX};
static const Option opt_drawings = {"emit", "LIST",
                                    "draw the histogram and the worst paths: html, dot",
                                    .choices = CHOICES(drawing_names), .form = OPTION_LIST};

static bool add_budget(GArray *budgets, const char *typed, GError **error) {
    g_autofree char *text = g_utf8_make_valid(typed, -1);
    g_autofree char *option = g_strdup_printf("--budget '%s'", text);
    char *sign = strrchr(text, '=');
    uint64_t depth = 0;
    if (!sign)
        return fail_input(error, "%s: expected GLOB=D, such as 'sum*=6'", option);
    if (!parse_number(option, sign + 1, 0, INT32_MAX, &depth, error))
        return false;
    *sign = 0;
    Budget budget = {g_pattern_spec_new(g_strstrip(text)), g_steal_pointer(&option), (int)depth};
    g_array_append_val(budgets, budget);
    return true;
}

static bool read_plan(const Invocation *call, DepthPlan *plan, GError **error) {
    const Options *options = call->options;
    *plan = (DepthPlan){
        .files = call->operands,
        .source = source_plan_read(options, SOURCE_DESIGN),
        .model = (Model)option_number(options, &opt_model),
        .liberty = option_texts(options, &opt_liberty),
        .cuts = option_texts(options, &opt_cut),
        .from = option_texts(options, &opt_from),
        .to = option_texts(options, &opt_to),
        .paths = (guint)option_number_or(options, &opt_paths, 0),
        .drawings = (unsigned)option_number_or(options, &opt_drawings, 0),
        .max = (int)option_number_or(options, &opt_max, G_MAXINT),
        .budgets = g_array_new(FALSE, FALSE, sizeof(Budget)),
        .baseline = option_text(options, &opt_baseline),
        .slack = option_given(options, &opt_slack) ? (int)option_number(options, &opt_slack) : -1};
    plan->source.black_boxes = option_texts(options, &opt_black_box);
    const char *folder = option_text(options, &opt_output);
    if ((plan->drawings && !options_require(options, OPTIONS(&opt_output), "--emit", error)) ||
        (folder && !options_require(options, OPTIONS(&opt_drawings), "-o", error)) ||
        (folder && !folder_check("-o", folder, error)) ||
        !file_lists_expand(option_texts(options, &opt_file_list), plan, error))
        return false;
    if (!*plan->files)
        return fail_input(error, "too few arguments; usage: plygate depth %s",
                          call->command->operands);
    if (*plan->liberty && plan->model != MODEL_CELLS)
        return fail_input(error, "--liberty needs --model cells");
    for (char *const *text = option_texts(options, &opt_budget); *text; text++)
        if (!add_budget(plan->budgets, *text, error))
            return false;
    return plan->slack < 0 || options_require(options, OPTIONS(&opt_baseline), "--slack", error);
}

static bool read_design(Design *design, const Runner *runner, GError **error) {
    return netlist_files_read(design, runner, error) &&
           (design->graph || through_yosys_read(design, runner, error)) &&
           cut_list_check_boxes(design, error);
}

static bool note_tools(const Runner *runner, const Design *design, Result *result, GError **error) {
    json_t *versions = tool_versions_find(runner, design, error);
    if (versions)
        json_put(result->json, "tools", versions);
    return versions != NULL;
}

static bool report(const Invocation *call, const Design *design, const Baseline *baseline,
                   Result *result, GError **error) {
    job_progress(call->job, "measuring");
    g_autoptr(Paths) paths = paths_find(design, error);
    if (!paths)
        return false;
    (option_given(call->options, &opt_json) ? report_json : report_text)(paths, result);
    if (!limits_check(paths, baseline, *call->operands ? *call->operands : design->module, result,
                      error))
        return false;
    if (!design->plan->drawings)
        return true;
    g_autoptr(GArray) files = report_drawings(paths, json_object_get(result->json, "failures"));
    return write_output(call, files, result, error);
}

static bool run(const Invocation *call, Result *result, GError **error) {
    g_auto(DepthPlan) plan = {0};
    g_autoptr(Baseline) baseline = NULL;
    double seconds = 0;
    if (!option_seconds(call->options, &opt_timeout, &seconds, error) ||
        !read_plan(call, &plan, error) ||
        (plan.baseline && !(baseline = baseline_read(&plan, error))))
        return false;
    /* The text report needs the tools' versions only to compare them with a baseline's. */
    bool with_tools = baseline || option_given(call->options, &opt_json);
    Runner runner = {call->job, job_make_scratch(call->job, error), deadline_after(seconds)};
    g_autoptr(Design) design = design_new(&plan);
    bool read = runner.folder && read_design(design, &runner, error) &&
                (!with_tools || note_tools(&runner, design, result, error));
    job_drop_scratch(call->job);
    return read && report(call, design, baseline, result, error);
}

const Command depth_command = {
    .name = "depth",
    .operands = "FILE... [options]",
    .summary = "measure the depth of your own Verilog, VHDL, BLIF, AIGER or Yosys JSON",
    .example = "plygate depth alu.v --top alu --model lut4 --max 6",
    .least = 0,
    .most = G_MAXINT,
    .options = OPTIONS(SOURCE_OPTIONS, &opt_file_list, &opt_black_box, &opt_cut, &opt_model,
                       &opt_liberty, &opt_from, &opt_to, &opt_paths, &opt_max, &opt_budget,
                       &opt_baseline, &opt_slack, &opt_drawings, &opt_output, &opt_timeout),
    .run = run,
};
