#include "games/verilog/load.h"

#include "hdl/dialect.h"
#include "hdl/elaborate.h"

enum { TOOL_SECONDS = 600 };

static bool load(Module *module, const Runner *runner, const GamePlan *plan, GError **error) {
    job_progress(runner->job, "reading the rules");
    g_autoptr(Sources) sources =
        sources_stage(runner, (char *[]){module->path, NULL}, &plan->source, error);
    g_autoptr(HdlNetlist) written =
        sources ? module_elaborate(module, sources, runner, error) : NULL;
    if (!written)
        return false;
    job_progress(runner->job, "checking the rules");
    HdlReading reading = module_reading(sources);
    g_auto(Dialect) dialect = {0};
    return (module->net = module_define(module, written->net, error)) &&
           module_check_source(module, sources, written, runner, error) &&
           dialect_read(&reading, runner, &dialect, error) &&
           (!dialect.netlist ||
            module_check_same(module, dialect.netlist->net, dialect.causes, error));
}

Module *module_read(Job *job, const GamePlan *plan, GError **error) {
    const char *path = plan->operand;
    g_autoptr(Module) module = g_new0(Module, 1);
    module->path = g_strdup(path);
    Runner runner = {job, job_make_scratch(job, error), deadline_after(TOOL_SECONDS)};
    bool loaded = runner.folder && load(module, &runner, plan, error);
    job_drop_scratch(job);
    job_idle(job);
    if (loaded)
        return g_steal_pointer(&module);
    if (error && !g_str_has_prefix((*error)->message, path))
        g_prefix_error(error, "%s: ", path);
    return NULL;
}
