#include "base/folder.h"
#include "base/seal.h"
#include "cli/command.h"
#include "wrap/table.h"

static void say_path(const json_t *report, Result *result) {
    enum { WRAP_COLUMN = 84 };
    result_say(result, "critical path:");
    size_t line = result->text->len, index = 0;
    const json_t *wire = NULL;
    json_array_foreach (json_object_get(report, "critical_path"), index, wire) {
        if (result->text->len - line > WRAP_COLUMN) {
            result_say(result, "\n   ");
            line = result->text->len;
        }
        result_say(result, " %s >", json_string_value(wire));
    }
    result_say(result, " %s\n", json_text_at(report, "critical_end"));
}

bool summarise_report(const json_t *report, const Options *options, Result *result) {
    json_int_t depth = json_integer_at(report, "depth");
    result_say(result, "%s: %lld gates", json_text_at(report, "module"),
               json_integer_at(report, "gates"));
    if (json_integer_at(report, "flip_flops"))
        result_say(result, ", %lld flip-flops", json_integer_at(report, "flip_flops"));
    result_say(result, ", fan-in up to %lld, %s depth %lld", json_integer_at(report, "max_fanin"),
               json_text_at(report, "model"), depth);
    if (json_object_get(report, "bound"))
        result_say(result, " (the paper's bound is %lld)", json_integer_at(report, "bound"));
    result_say(result, "\n");
    if (json_object_get(report, "luts"))
        result_say(result, "mapped: %lld %s on %lld levels%s\n", json_integer_at(report, "luts"),
                   read_target(options)->unit, json_integer_at(report, "lut_depth"),
                   json_object_get(report, "interrupted") ? ", the best found before the interrupt"
                                                          : "");
    if (json_integer_at(report, "latency"))
        result_say(result, "latency: %lld\n", json_integer_at(report, "latency"));
    if (json_object_get(report, "cost"))
        result_say(result, "cost: %s\n", json_text_at(report, "cost"));
    if (json_is_string(json_object_get(report, "outcome")))
        result_say(result, "%s\n", json_text_at(report, "outcome"));
    if (!option_given(options, &opt_max_depth) ||
        (uint64_t)depth <= option_number(options, &opt_max_depth))
        return true;
    g_autofree char *cause = g_strdup_printf("depth %lld is greater than --max-depth %s", depth,
                                             option_text(options, &opt_max_depth));
    say_path(report, result);
    result_fail(result, cause);
    return false;
}

static void say_depths(const json_t *report, Result *result) {
    const char *port = NULL, *separator = "depth of each output:";
    const json_t *depth = NULL;
    json_object_foreach (json_object_get(report, "outputs"), port, depth) {
        result_say(result, "%s %s %lld", separator, port, json_integer_value(depth));
        separator = ",";
    }
    result_say(result, "\n");
    say_path(report, result);
    if (json_object_get(report, "threshold_layers"))
        result_say(result, "threshold layers: %lld\n", json_integer_at(report, "threshold_layers"));
    if (json_object_get(report, "guarantee"))
        result_say(result, "guarantee: %s\n", json_text_at(report, "guarantee"));
    if (json_object_get(report, "plays"))
        result_say(result, "plays: %s\n", json_text_at(report, "plays"));
    if (json_object_get(report, "plies"))
        result_say(result, "plies of lookahead: %lld\n", json_integer_at(report, "plies"));
    if (json_object_get(report, "assumption"))
        result_say(result, "assumes that %s\n", json_text_at(report, "assumption"));
}

bool choose_outputs(const Options *options, unsigned *chosen, GError **error) {
    return outputs_choose(options, (Arch)option_number(options, &opt_arch), read_target(options),
                          chosen, error);
}

/* --json prints the very text of the report's file. */
static void copy_seal(const FolderFile *report, const char *module, Result *result) {
    g_autoptr(GString) text = g_string_new(report->data);
    seal_add(text, report->name, module);
    g_autoptr(json_t) sealed = json_loads(text->str, 0, NULL);
    json_object_update_missing(result->json, sealed);
}

static bool run(const Invocation *call, Result *result, GError **error) {
    const Options *options = call->options;
    const char *folder = option_text(options, &opt_output);
    Delivery delivery = {.seed = (uint32_t)option_number(options, &opt_seed)};
    if (!options_require(options, OPTIONS(&opt_output), "gen", error) ||
        !folder_check("-o", folder, error) || !check_named_core(call, error) ||
        !choose_outputs(options, &delivery.chosen, error))
        return false;
    g_autoptr(GPtrArray) wrappers = wrappers_choose(options, error);
    if (!wrappers)
        return false;
    Request request = command_request(call, false);
    call->job->may_stop_early = true;
    g_autoptr(Core) core = game_build(&request, error);
    if (!core)
        return false;
    g_autoptr(json_t) report = core_report(core);
    json_object_update(result->json, report);
    if (!summarise_report(report, options, result))
        return true;
    say_depths(report, result);
    job_progress(call->job, "writing the files");
    g_autoptr(GArray) wrapped = wrappers_make(wrappers, core, delivery.seed, error);
    if (!wrapped)
        return false;
    delivery.wrapped = wrapped;
    delivery.core = core;
    delivery.report = report;
    g_autoptr(GArray) files = outputs_make(&delivery);
    copy_seal(&g_array_index(files, FolderFile, OUTPUT_REPORT), core->module, result);
    return write_output(call, files, result, error);
}

const Command gen_command = {
    .name = "gen",
    .operands = "GAME [options] -o DIR",
    .summary = "write a core's netlist, report and test bench",
    .example =
        "plygate gen nim --heaps 8 --bits 8 --circuit policy --arch ac0 --max-depth 8 -o out",
    .least = 1,
    .most = 1,
    .options = OPTIONS(&opt_max_depth, &opt_output, &opt_emit, &opt_interface, &opt_seed),
    .uses = USE_BUILD,
    .run = run,
};
