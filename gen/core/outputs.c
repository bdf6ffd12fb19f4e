#include "core/outputs.h"

#include "base/error.h"
#include "emit/aiger.h"
#include "emit/blif.h"
#include "emit/dot.h"
#include "emit/fusesoc.h"
#include "emit/html.h"
#include "emit/threshold.h"
#include "emit/yosys_json.h"

static GString *verilog(const Delivery *d) {
    return core_verilog(d->core);
}

static GString *report(const Delivery *d) {
    g_autofree char *text = json_to_text(d->report);
    return g_string_new(text);
}

static GString *bench(const Delivery *d) {
    g_autoptr(Cases) cases = core_bench_cases(d->core, d->seed);
    return core_bench(d->core, cases);
}

static GString *threshold(const Delivery *d) {
    return threshold_emit(core_emitted(d->core), d->core->module, d->core->command);
}

static GString *aiger(const Delivery *d) {
    g_autoptr(Net) gates = core_expanded(d->core);
    return aiger_emit(gates);
}

/* A target's cells are covers. The generic core has none, whatever it was optimised for. */
static GString *blif(const Delivery *d) {
    bool generic = d->core->target == &target_table[TARGET_GENERIC];
    g_autoptr(Net) gates = generic && d->core->mapped ? core_expanded(d->core) : NULL;
    return blif_emit(gates ? gates : core_emitted(d->core), d->core->module, false);
}

static GString *yosys_json(const Delivery *d) {
    g_autoptr(Net) gates = core_expanded(d->core);
    return yosys_json_emit(gates, d->core->module);
}

/* FuseSoC finds only files that lie beside its own, so the bench's rules module is copied there. */
static char *rules_copy_name(const Core *core) {
    return core->source.path
               ? g_strconcat(core->module, core->source.systemverilog ? "_rules.sv" : "_rules.v",
                             NULL)
               : NULL;
}

static GString *fusesoc(const Delivery *d) {
    g_autofree char *rules = rules_copy_name(d->core);
    return fusesoc_emit(d->core->module, d->core->command, rules);
}

static GString *dot(const Delivery *d) {
    return dot_emit(core_emitted(d->core), d->core->module);
}

static GString *html(const Delivery *d) {
    const Core *core = d->core;
    g_autoptr(GString) pictures = g_string_new(NULL);
    if (core->class->illustrate)
        core->class->illustrate(core, pictures);
    return html_emit(&(CorePage){.net = core_emitted(core),
                                 .module = core->module,
                                 .command = core->command,
                                 .notes = core->notes->str,
                                 .assumption = core->assumption,
                                 .pictures = pictures->str,
                                 .report = d->report,
                                 .verdict = d->verdict});
}

static GString *model(const Delivery *d) {
    return d->core->class->model_file(d->core);
}

/* A file that has no word is always written. */
static const char *const output_names[OUTPUT_COUNT] = {
    [OUTPUT_THRESHOLD] = "threshold", [OUTPUT_FUSESOC] = "fusesoc",
    [OUTPUT_AIGER] = "aiger",         [OUTPUT_BLIF] = "blif",
    [OUTPUT_JSON] = "json",           [OUTPUT_DOT] = "dot",
    [OUTPUT_HTML] = "html",           [OUTPUT_MODEL] = "model",
    [OUTPUT_REFEREE] = "referee",     [OUTPUT_VHDL] = "vhdl"};

const Option opt_emit = {
    .name = "emit",
    .value = "LIST",
    .choices = CHOICES(output_names),
    .help = "further files: aiger, blif, json, fusesoc, dot, html, model, threshold, referee, vhdl",
    .form = OPTION_LIST,
};

static const struct {
    const char *ending;
    GString *(*make)(const Delivery *delivery);
} outputs[OUTPUT_COUNT] = {
    [OUTPUT_VERILOG] = {".v", verilog},    [OUTPUT_REPORT] = {".json", report},
    [OUTPUT_BENCH] = {"_tb.v", bench},     [OUTPUT_THRESHOLD] = {"_threshold.json", threshold},
    [OUTPUT_FUSESOC] = {".core", fusesoc}, [OUTPUT_AIGER] = {".aig", aiger},
    [OUTPUT_BLIF] = {".blif", blif},       [OUTPUT_JSON] = {"_netlist.json", yosys_json},
    [OUTPUT_DOT] = {".dot", dot},          [OUTPUT_HTML] = {".html", html},
    [OUTPUT_MODEL] = {".model", model},
};

bool outputs_choose(const Options *options, Arch arch, const Target *target, unsigned *chosen,
                    GError **error) {
    if (!option_choices(options, &opt_emit, chosen, error))
        return false;
    if ((*chosen >> OUTPUT_FUSESOC & 1) && target->cell)
        return fail_input(error, "--emit fusesoc: its lint and sim targets know no vendor's cells; "
                                 "use --target generic or asic");
    return !(*chosen >> OUTPUT_THRESHOLD & 1) || arch == ARCH_AC0 ||
           fail_input(error, "--emit threshold: the network is compiled from --arch ac0");
}

GArray *outputs_make(const Delivery *delivery) {
    GArray *files = folder_files_new();
    for (size_t i = 0; i < OUTPUT_COUNT; i++)
        if (outputs[i].make && (!output_names[i] || delivery->chosen >> i & 1))
            folder_files_add(files, g_strconcat(delivery->core->module, outputs[i].ending, NULL),
                             outputs[i].make(delivery));
    if (delivery->chosen >> OUTPUT_FUSESOC & 1 && delivery->core->source.path) {
        folder_files_add(files, rules_copy_name(delivery->core),
                         g_string_new(delivery->core->source.text));
        g_array_index(files, FolderFile, files->len - 1).verbatim = true;
    }
    for (guint i = 0; delivery->wrapped && i < delivery->wrapped->len; i++) {
        const FolderFile *file = &g_array_index(delivery->wrapped, FolderFile, i);
        folder_files_add(files, g_strdup(file->name),
                         g_string_new_len(file->data, (gssize)file->length));
    }
    return files;
}
