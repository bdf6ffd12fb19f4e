#include "depth/cuts.h"

#include "base/builtin.h"
#include "base/error.h"
#include "base/regex.h"
#include "depth/assignments.h"
#include "depth/choice_loops.h"
#include "depth/lost_logic.h"
#include "depth/snapshot.h"
#include "depth/yosys_cells.h"

/* A module with parameters has another name, and keeps the user's in `hdlname`. */
void append_black_box(GString *script, const char *pattern) {
    g_string_append_printf(script, "blackbox %s A:hdlname=%s A:hdlname=\\%s\n", pattern, pattern,
                           pattern);
}

bool cuts_prepare(Design *design, const Runner *runner, GString *script, GError **error) {
    char *const *boxes = design->plan->source.black_boxes;
    for (; *boxes; boxes++) {
        if (!g_regex_match_simple("\\A[A-Za-z_][\\w$]*\\z", *boxes, G_REGEX_RAW, 0)) {
            fail_input(error, "--black-box '%s': expected a module's name", *boxes);
            return false;
        }
        append_black_box(script, *boxes);
    }
    assignments_prepare(script);
    g_string_append(script, builtin_text("formal/depth_open.ys"));
    return runner_unpack(runner, "formal/plygate_floating.v", error);
}

/* "FILE:LINE" of the declaration of a wire of the flat design; or NULL. */
static char *place_of_wire(const Design *design, const Runner *runner, const char *wire) {
    g_autoptr(json_t) modules = snapshot_load(runner, "modules.json", NULL);
    const char *name = NULL;
    json_t *module = NULL;
    json_object_foreach (modules, name, module) {
        if (snapshot_attribute(module, "top"))
            return snapshot_place(design, snapshot_declaration(modules, module, wire).wire);
    }
    return NULL;
}

/* Conflicting drivers may be why Yosys failed, so this error replaces Yosys's. */
static bool check_drivers(const Design *design, const Runner *runner, GError **error) {
    g_autofree char *report = runner_read(runner, "drivers.txt", NULL, NULL);
    g_auto(GStrv) wire =
        regex_groups("conflicting drivers for \\S*?\\\\(\\S+?)(?: (\\[\\d+\\]))?:\\n", report);
    if (!wire)
        return true;
    g_autofree char *name = g_strconcat(wire[1], wire[2], NULL);
    g_autofree char *place = place_of_wire(design, runner, wire[1]);
    g_clear_error(error);
    return fail_input(error, "%s%sthe wire `%s` has several drivers, or is wired to one that has",
                      place ? place : "", place ? ": " : "", name);
}

/* Yosys lists each port of a black box as "MODULE/PORT". */
static GStrv declared_boxes(const Runner *runner, GError **error) {
    g_autofree char *listing = runner_read(runner, "boxes.txt", NULL, error);
    if (!listing)
        return NULL;
    GStrv lines = g_strsplit(listing, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *type = *line;
        type[strcspn(type, "/")] = '\0';
        *line = module_of_type(type);
    }
    return lines;
}

/* Yosys declares a new wire for a hierarchical name such as `u.p` that it cannot resolve. It gives
 * the same warning for interface signals that it connects later, so the remark is added only if
 * some wire is also undriven. */
static void remark_on_references(const Design *design, const char *log, CutList *cuts) {
    const char *undriven = cut_list_first_undriven(cuts);
    g_auto(GStrv) part = regex_groups(
        "^(\\S+): Warning: Identifier `\\\\([!-~]+\\.[!-~]+)' is implicitly declared", log);
    if (!undriven || !part)
        return;
    g_autofree char *place = sources_unmask(design->sources, part[1]);
    g_autofree char *remark = g_strdup_printf(
        "%s: Yosys may not have followed `%s`, or `%s` may simply have no driver. If it has one, "
        "pass the signal through a port, and connect an interface by its port's name",
        place, part[2], undriven);
    cut_list_remark(cuts, remark);
}

GStrv cuts_check_source(Design *design, const Runner *runner, bool lowered, GError **error) {
    g_auto(GStrv) declared = declared_boxes(runner, lowered ? error : NULL);
    if (declared && design->module && *design->module &&
        g_strv_contains((const char *const *)declared, design->module)) {
        g_clear_error(error);
        fail_input(error, "the top module `%s` is a black box", design->module);
        return NULL;
    }
    return check_drivers(design, runner, error) && lowered ? g_steal_pointer(&declared) : NULL;
}

bool cuts_check_netlist(Design *design, const Runner *runner, Netlist *netlist, GError **error) {
    g_autoptr(json_t) modules = snapshot_load(runner, "modules.json", error);
    if (!modules || !choice_loops_check(design, modules, error))
        return false;
    g_autoptr(json_t) flat = snapshot_load(runner, "flat.json", error);
    g_autofree char *log = flat ? runner_read(runner, "yosys.log", NULL, error) : NULL;
    if (!log)
        return false;
    g_autoptr(CutList) cuts = cut_list_new(design);
    Elaboration elaboration = {.design = design,
                               .runner = runner,

                               .modules = modules,
                               .flat = flat,
                               .log = log};
    lost_logic_find(&elaboration, netlist->graph, cuts);
    remark_on_references(design, log, cuts);
    return cut_list_check(cuts, error);
}
