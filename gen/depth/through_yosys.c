#include "base/builtin.h"
#include "base/error.h"
#include "depth/cell_library.h"
#include "depth/covers.h"
#include "depth/cuts.h"
#include "depth/levels.h"
#include "depth/memories.h"
#include "depth/netlist_luts.h"
#include "depth/readers.h"
#include "hdl/elaborate.h"

static const char *const scripts[] = {[MODEL_AIG] = "formal/depth_aig.ys",
                                      [MODEL_AC0] = "formal/depth_ac0.ys",
                                      [MODEL_LUT4] = "formal/depth_luts.ys",
                                      [MODEL_LUT6] = "formal/depth_luts.ys",
                                      [MODEL_CELLS] = "formal/depth_cells.ys"};

static GString *lowering(Design *design, const Runner *runner, GError **error) {
    Model model = design->plan->model;
    g_autoptr(GString) script = g_string_new(NULL);
    if (!cell_library_prepare(design, runner, script, error) ||
        !cuts_prepare(design, runner, script, error))
        return NULL;
    if (!model_lut_width(model))
        g_string_append(script, builtin_text("formal/depth_written.ys"));
    g_string_append(script, builtin_text(scripts[model]));
    g_string_append_printf(script,
                           "opt_clean\nrename -enumerate -pattern %c%% w:* x:* %%d\n"
                           "write_blif -icells -attr -param -cname -conn gates.blif\n",
                           GRAPH_UNNAMED);
    return g_steal_pointer(&script);
}

static bool apply_model(Design *design, const Runner *runner, Netlist *netlist, GError **error) {
    TimingGraph *graph = netlist->graph;
    if (design->plan->model == MODEL_AC0)
        levels_join_chains(graph);
    g_autofree guint *order = design_order(design, graph, error);
    if (!order)
        return false;
    if (design->plan->model == MODEL_AC0 || design->plan->model == MODEL_CELLS)
        return true;
    if (design->plan->model == MODEL_AIG) {
        g_auto(Aig) aig = covers_to_aig(netlist, order);
        design->and_gates = aig.ands;
        return true;
    }
    if (!netlist_map_luts(runner, netlist, order, model_lut_width(design->plan->model), true,
                          error))
        return false;
    memories_follow_mapping(graph);
    graph->gates = graph_live_gates(graph);
    return true;
}

bool through_yosys_read(Design *design, const Runner *runner, GError **error) {
    design->sources = sources_stage(runner, design->plan->files, &design->plan->source, error);
    g_autoptr(GString) script = design->sources ? lowering(design, runner, error) : NULL;
    if (!script)
        return false;
    for (const char *const *file = design_script_files; *file; file++)
        if (!runner_unpack(runner, *file, error))
            return false;
    /* GHDL's own names, such as n12_q, would hide the user's. */
    if (design->sources->translator)
        g_string_prepend(script, "rename -hide w:n[0123456789]*_[oq]\n");
    job_progress(runner->job, "Yosys is reading the design");
    design->sources->open = true;
    bool lowered = sources_elaborate(design->sources, runner, script->str, error);
    design->module = g_strdup(design->sources->top);
    g_auto(GStrv) declared = cuts_check_source(design, runner, lowered, error);
    if (!declared)
        return false;

    g_autofree char *path = g_build_filename(runner->folder, "gates.blif", NULL);
    g_autoptr(Netlist) netlist = lowered_read(design, path, declared, error);
    if (!netlist)
        return false;
    if (!cuts_check_netlist(design, runner, netlist, error) ||
        !apply_model(design, runner, netlist, error))
        return false;
    design->graph = g_steal_pointer(&netlist->graph);
    return true;
}
