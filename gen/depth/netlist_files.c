#include "base/error.h"
#include "base/text.h"
#include "depth/covers.h"
#include "depth/cut_list.h"
#include "depth/levels.h"
#include "depth/netlist_luts.h"
#include "depth/readers.h"
#include "depth/vendor_cells.h"

#include <errno.h>
#include <sys/stat.h>

static bool has_ending(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, ending) == 0;
}

static bool check_file(const char *path, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return fail_file(error, path, errno);
    if (S_ISDIR(status.st_mode))
        return fail_file(error, path, EISDIR);
    if (!S_ISREG(status.st_mode))
        return fail_input(error, "%s: not a regular file", path);
    return status.st_size <= (off_t)NETLIST_MOST_MEGABYTES * 1000000 ||
           fail_input(error, "%s: larger than the limit of %d MB", path, NETLIST_MOST_MEGABYTES);
}

/* Lists the wires that a gate, a latch or an output reads, and that nothing drives. */
static void find_undriven(const Design *design, const BlifModel *top, const TimingGraph *graph,
                          CutList *cuts) {
    g_autofree bool *live = graph_live_nodes(graph);
    g_autofree const Node **reader = g_new0(const Node *, graph->nodes->len + 1);
    for (guint i = 0; i < graph->nodes->len; i++)
        for (guint k = 0; live[i] && k < graph_node(graph, i)->count; k++)
            reader[graph_input(graph, graph_node(graph, i), k)] = graph_node(graph, i);
    for (guint i = 0; i < graph->ends->len; i++) {
        End end = g_array_index(graph->ends, End, i);
        if (!reader[end.node])
            reader[end.node] = graph_node(graph, end.named);
    }
    const Node model = {.source = top->file, .line = top->line};
    for (guint i = 0; i < graph->nodes->len; i++) {
        const Node *node = graph_node(graph, i);
        if (!live[i] || node->type || node->origin)
            continue;
        g_autofree char *place =
            design_place(design, reader[i] && reader[i]->line ? reader[i] : &model);
        if (!cut_list_accepts(cuts, node->name, node->name))
            cut_list_refuse(cuts, CUT_UNDRIVEN, node->name, place);
    }
}

static bool has_undriven(const TimingGraph *graph) {
    for (guint i = 0; i < graph->nodes->len; i++)
        if (!graph_node(graph, i)->type && !graph_node(graph, i)->origin)
            return true;
    return false;
}

/* If a file may be truncated, an undriven wire is an error even with --cut. */
static bool check_whole(const BlifLibrary *library, const TimingGraph *graph, GError **error) {
    for (guint m = 0; m < library->models->len; m++) {
        const BlifModel *model = library->models->pdata[m];
        if (!model->incomplete || model->black_box)
            continue;
        g_autofree bool *live = graph_live_nodes(graph);
        for (guint i = 0; i < graph->nodes->len; i++) {
            const Node *node = graph_node(graph, i);
            if (!live[i] || node->type || node->origin)
                continue;
            g_autofree char *name = text_printable(node->name);
            return fail_input(error, "%s: nothing drives `%.200s`; %s", model->file, name,
                              model->incomplete);
        }
        break;
    }
    return true;
}

/* A model that the files lack is bad input, unless it is a cell of Yosys's or a vendor's, or one of
 * `boxes`. Those set `needs_yosys`. */
static bool check_instances(const BlifLibrary *library, const char *const *boxes, bool *needs_yosys,
                            GError **error) {
    g_autoptr(GHashTable) cells = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint m = 0; m < library->models->len; m++) {
        BlifModel *model = library->models->pdata[m];
        model->black_box = model->black_box || g_strv_contains(boxes, model->name);
        for (guint i = 0; !model->black_box && i < model->instances->len; i++) {
            const BlifInstance *instance = &g_array_index(model->instances, BlifInstance, i);
            const char *type = instance->type;
            if (blif_model_named(library, type) || !g_hash_table_add(cells, (gpointer)type))
                continue;
            if (type[0] != '$' && !g_strv_contains(boxes, type) && !vendor_cell(type, NULL, 0))
                return blif_refuse(model->file, instance->line, "the module ", type,
                                   " is unknown; give its file, or name it with --black-box",
                                   error);
            *needs_yosys = true;
        }
    }
    return true;
}

/* Leaves `netlist` NULL if the files are for Yosys. */
static bool read_blif(Design *design, char *const *paths, CutList *cuts, Netlist **netlist,
                      GError **error) {
    const char *const *boxes = (const char *const *)design->plan->source.black_boxes;
    bool needs_yosys = false;
    g_autoptr(BlifLibrary) library = blif_library_read(paths, error);
    if (!library || !check_instances(library, boxes, &needs_yosys, error))
        return false;
    if (needs_yosys)
        return true;
    BlifModel *top = blif_find_top(library, design->plan->source.top, error);
    if (!top)
        return false;
    design->module = g_strdup(top->name);
    *netlist = blif_flatten(library, top, design->black_boxes, error);
    if (!*netlist || !has_undriven((*netlist)->graph))
        return *netlist != NULL;
    find_undriven(design, top, (*netlist)->graph, cuts);
    return check_whole(library, (*netlist)->graph, error);
}

static bool lower(Design *design, const Runner *runner, Netlist *netlist, GError **error) {
    if (netlist->graph->ends->len == 0)
        return fail_input(error, "there is no output, latch or property to measure");
    if (design->plan->model == MODEL_CELLS)
        return true;
    if (covers_growth(netlist) > NETLIST_MOST_SIGNALS)
        return fail_input(error,
                          "its covers would add gates over the limit of %d; --model cells takes "
                          "them as they are",
                          NETLIST_MOST_SIGNALS);
    g_autofree guint *order = levels_order(netlist->graph, error);
    if (!order)
        return false;
    if (design->plan->model == MODEL_AC0) {
        covers_lower_to_ac0(netlist);
    } else if (design->plan->model == MODEL_AIG) {
        g_auto(Aig) aig = covers_lower_to_aig(netlist, order);
        design->and_gates = aig.ands;
    } else {
        return netlist_map_luts(runner, netlist, order, model_lut_width(design->plan->model), false,
                                error);
    }
    return true;
}

bool netlist_files_read(Design *design, const Runner *runner, GError **error) {
    char *const *paths = design->plan->files;
    const char *top = design->plan->source.top, *aiger = NULL;
    bool all_blif = *paths != NULL;
    for (char *const *path = paths; *path; path++) {
        aiger = has_ending(*path, ".aig") || has_ending(*path, ".aag") ? *path : aiger;
        all_blif = all_blif && has_ending(*path, ".blif");
    }
    if (!aiger && !all_blif)
        return true;
    if (aiger && paths[1])
        return fail_input(error, "%s: an AIGER file is a whole design; give it alone", aiger);
    if (*design->plan->source.params)
        return fail_input(error, "--param: %s is a netlist, which has no parameters", *paths);
    for (char *const *path = paths; *path; path++)
        if (!check_file(*path, error))
            return false;

    job_progress(runner->job, "reading the netlist");
    g_autoptr(CutList) cuts = cut_list_new(design);
    g_autoptr(Netlist) netlist = aiger ? netlist_read_aiger(aiger, error) : NULL;
    if (aiger ? !netlist : !read_blif(design, paths, cuts, &netlist, error))
        return false;
    if (!netlist)
        return true;
    if (!cut_list_check(cuts, error))
        return false;
    if (aiger)
        design->module = g_strdup(top ? top : "aiger");
    if (!lower(design, runner, netlist, error)) {
        g_prefix_error(error, "%s: ", *paths);
        return false;
    }
    design->graph = g_steal_pointer(&netlist->graph);
    design->graph->gates = graph_live_gates(design->graph);
    return true;
}
