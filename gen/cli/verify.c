#include "verify/verify.h"

#include "base/folder.h"
#include "cli/command.h"
#include "cli/dut.h"
#include "cli/stored.h"
#include "emit/html.h"
#include "games/stored_report.h"
#include "run/tool.h"
#include "wrap/stored.h"

static const Option opt_keep = {
    .name = "keep",
    .value = "DIR",
    .help = "keep the working files, and a waveform of a failure",
};

static bool verify_own(const Invocation *call, const Core *core, VerifyPlan *plan, Result *result,
                       GError **error) {
    bool machine = options_name_machine(call->options);
    unsigned applicable =
        machine ? 1 << VERIFY_BENCH | 1 << VERIFY_LAW : verify_applicable(core, true);
    if (machine && option_given(call->options, &opt_checks) && (plan->wanted & ~applicable))
        return fail_input(
            error,
            "--checks '%s': a state machine is simulated and model-checked, so expected bench, law",
            option_text(call->options, &opt_checks));
    if (option_given(call->options, &opt_checks) && (plan->wanted & ~applicable))
        return fail_input(
            error, "--checks '%s': your core may choose its own %s, so expected cosim, bench%s",
            option_text(call->options, &opt_checks),
            net_is_clocked(core->gates) ? "registers" : "moves",
            net_is_clocked(core->gates) ? "" : ", law");
    const char *emit = option_text(call->options, &opt_emit);
    if (option_given(call->options, &opt_output) && g_strcmp0(emit, "html") != 0)
        return fail_input(error, "-o: for your own core it takes the page of --emit html alone; "
                                 "--keep keeps the working files");
    plan->wanted &= applicable;
    plan->dut = call->options;
    if (!verify_core(call->job, core, NULL, plan, result, error))
        return false;
    if (!emit)
        return true;
    g_autoptr(GArray) files = folder_files_new();
    g_autofree char *title = g_filename_display_basename(*option_texts(call->options, &opt_dut));
    folder_files_add(files, g_strconcat(core->module, ".html", NULL),
                     html_verdict(title, core->rules->title, result->json));
    return write_output(call, files, result, error);
}

static void begin_verdict(json_t *report, Result *result) {
    json_put(result->json, "ok", json_false());
    json_put(result->json, "checks", json_array());
    json_put(result->json, "report", report);
}

static bool verify_stored(const Request *request, const Core *core, const StoredCore *stored,
                          const GPtrArray *wrappers, VerifyPlan *plan, Result *result,
                          GError **error) {
    g_autoptr(StoredWrappers) beside = stored_check_module(stored, core, error)
                                           ? stored_wrappers_read(wrappers, core, plan->seed, error)
                                           : NULL;
    if (!beside)
        return false;
    for (guint i = 0; i < beside->paths->len; i++)
        job_note_input(request->job, beside->paths->pdata[i]);
    stored_describe(stored, core, beside->paths, result);
    g_autoptr(GError) unmeasured = NULL;
    json_t *report = stored_report(request, core, stored->text, &unmeasured);
    begin_verdict(report, result);
    if (unmeasured && option_given(request->options, &opt_max_depth))
        return fail_input(error, "--max-depth: %s", unmeasured->message);
    if (unmeasured)
        result_say(result, "%s.\n", unmeasured->message);
    else if (!summarise_report(report, request->options, result))
        return true;
    plan->wrappers = beside->wrappers;
    plan->wrapped = beside->files;
    return stored_check_ports(stored, core, request->job, plan->seconds, error) &&
           verify_core(request->job, core, stored->text, plan, result, error);
}

/* Only a core that passes every check is written. */
static bool verify_fresh(const Invocation *call, const Core *core, const GPtrArray *wrappers,
                         VerifyPlan *plan, Delivery delivery, Result *result, GError **error) {
    json_t *report = core_report(core);
    begin_verdict(report, result);
    g_autoptr(GArray) wrapped = NULL;
    if (summarise_report(report, call->options, result)) {
        g_autoptr(GString) verilog = core_verilog(core);
        plan->wrappers = wrappers;
        plan->wrapped = wrapped = wrappers_make(wrappers, core, plan->seed, error);
        if (!wrapped || !verify_core(call->job, core, verilog->str, plan, result, error))
            return false;
    }
    const char *folder = option_text(call->options, &opt_output);
    if (!folder)
        return true;
    if (result->status != EXIT_HOLDS) {
        result_say(result, "Nothing was written to %s, because a check %s.\n", folder,
                   result->status == EXIT_FAILED ? "failed" : "is undecided");
        return true;
    }
    delivery.core = core;
    delivery.report = report;
    delivery.wrapped = wrapped;
    g_autoptr(GArray) files = outputs_make(&delivery);
    return write_output(call, files, result, error);
}

static bool run(const Invocation *call, Result *result, GError **error) {
    const Options *options = call->options;
    Request request = command_request(call, true);
    g_auto(StoredCore) stored = {0};
    if (option_given(options, &opt_core) && !stored_open(&stored, call, &request, error))
        return false;
    if (!request.argument)
        return fail_input(error, "too few arguments; usage: plygate verify %s",
                          call->command->operands);
    VerifyPlan plan = {.seed = (uint32_t)option_number(options, &opt_seed),
                       .keep = option_text(options, &opt_keep),
                       .output = option_text(options, &opt_output)};
    const char *folder = plan.output;
    Delivery delivery = {.seed = plan.seed, .verdict = result->json};
    if (!option_choices(options, &opt_checks, &plan.wanted, error) ||
        !option_seconds(options, &opt_timeout, &plan.seconds, error) ||
        !dut_check_options(options, error) || !choose_outputs(options, &delivery.chosen, error) ||
        (delivery.chosen & ((1U << OUTPUT_REFEREE) - 1) && !request.stored &&
         !options_require(options, OPTIONS(&opt_output), "--emit", error)) ||
        (folder && (!folder_check("-o", folder, error) || !check_named_core(call, error))) ||
        (plan.keep && !folder_check("--keep", plan.keep, error)))
        return false;
    g_autoptr(GPtrArray) wrappers = wrappers_choose(options, error);
    if (!wrappers)
        return false;
    if (wrappers->len && option_given(options, &opt_dut))
        return fail_input(
            error, "--dut: --interface, and --emit referee or vhdl, are for a generated core");
    g_autoptr(Core) core = game_build(&request, error);
    if (!core ||
        (plan.keep && !folder_check_module("--keep", plan.keep, core->module, ARGV(".v"), error)) ||
        (folder &&
         !folder_check_module("-o", folder, core->module, ARGV(".v", ".json", "_tb.v"), error)))
        return false;
    if (option_given(options, &opt_dut))
        return verify_own(call, core, &plan, result, error);
    return request.stored ? verify_stored(&request, core, &stored, wrappers, &plan, result, error)
                          : verify_fresh(call, core, wrappers, &plan, delivery, result, error);
}

const Command verify_command = {
    .name = "verify",
    .operands = "[GAME] [options] [--core FILE | --dut FILE... [--top NAME]]",
    .summary = "co-simulate and prove a generated core, or your own",
    .example = "plygate verify tictactoe --law five-rule --guarantee weak --keep work",
    .least = 0,
    .most = 1,
    .options = OPTIONS(&opt_core, DUT_OPTIONS, MACHINE_OPTIONS, &opt_max_depth, &opt_output,
                       &opt_emit, &opt_interface, &opt_checks, &opt_seed, &opt_timeout, &opt_keep),
    .uses = USE_BUILD,
    .run = run,
};
