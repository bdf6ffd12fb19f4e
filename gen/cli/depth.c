#include "base/error.h"
#include "cli/command.h"
#include "depth/cell_library.h"
#include "depth/limits.h"
#include "depth/report.h"
#include "depth/tool_versions.h"
#include "hdl/file_list.h"

static bool report(const Invocation *call, const Design *design, const Limits *limits,
                   unsigned drawings, Result *result, GError **error) {
    const Options *options = call->options;
    job_progress(call->job, "measuring");
    g_autoptr(Paths) paths = paths_find(design, options, error);
    if (!paths)
        return false;
    (option_given(options, &opt_json) ? report_json : report_text)(paths, options, result);
    if (!limits_check(limits, paths, *call->operands ? *call->operands : design->module, result,
                      error))
        return false;
    if (!drawings)
        return true;
    g_autoptr(GArray) files =
        report_drawings(paths, options, drawings, json_object_get(result->json, "failures"));
    return write_output(call, files, result, error);
}

/* The text report needs them only to compare with a baseline's. */
static bool note_tools(const Runner *runner, const Design *design, const Options *options,
                       Result *result, GError **error) {
    if (!option_given(options, &opt_json) && !option_given(options, &opt_baseline))
        return true;
    json_t *versions = tool_versions_find(runner, design, error);
    if (versions)
        json_put(result->json, "tools", versions);
    return versions != NULL;
}

static bool run(const Invocation *call, Result *result, GError **error) {
    const Options *options = call->options;
    const char *folder = option_text(options, &opt_output);
    double seconds = 0;
    unsigned drawings = 0;
    if (!option_seconds(options, &opt_timeout, &seconds, error) ||
        !option_choices(options, &opt_depth_emit, &drawings, error) ||
        (drawings && !options_require(options, OPTIONS(&opt_output), "--emit", error)) ||
        (folder && !options_require(options, OPTIONS(&opt_depth_emit), "-o", error)) ||
        (folder && !folder_check("-o", folder, error)))
        return false;
    g_auto(GStrv) files = file_lists_expand(call->operands, call->options, error);
    if (!files)
        return false;
    if (!*files)
        return fail_input(error, "too few arguments; usage: plygate depth %s",
                          call->command->operands);
    g_autoptr(Limits) limits = limits_read(options, error);
    if (!limits)
        return false;
    Runner runner = {call->job, job_make_scratch(call->job, error), deadline_after(seconds)};
    g_autoptr(Design) design = runner.folder ? design_read(&runner, files, options, error) : NULL;
    bool read = design && note_tools(&runner, design, options, result, error);
    job_drop_scratch(call->job);
    return read && report(call, design, limits, drawings, result, error);
}

const Command depth_command = {
    .name = "depth",
    .operands = "FILE... [options]",
    .summary = "measure the depth of your own Verilog, VHDL, BLIF, AIGER or Yosys JSON",
    .example = "plygate depth alu.v --top alu --model lut4 --max 6",
    .least = 0,
    .most = G_MAXINT,
    .options = OPTIONS(SOURCE_OPTIONS, &opt_file_list, CUT_OPTIONS, CELL_OPTIONS, &opt_from,
                       &opt_to, &opt_paths, &opt_max, &opt_budget, &opt_baseline, &opt_slack,
                       &opt_depth_emit, &opt_output, &opt_timeout),
    .run = run,
};
