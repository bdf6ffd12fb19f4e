#include "depth/cell_library.h"

#include "depth/cuts.h"
#include "depth/liberty.h"
#include "depth/newer_cells.h"

/* The design may bring its own models of the cells. Without them, each instance stays whole. */
static bool prepare_standard_cells(const Runner *runner, char *const *paths, GString *script,
                                   GError **error) {
    g_auto(GStrv) names = liberty_read(runner, paths, error);
    if (!names)
        return false;
    for (char **name = names; *name; name++)
        if (g_regex_match_simple("\\A[A-Za-z_][\\w$]*\\z", *name, G_REGEX_RAW, 0))
            g_string_append_printf(script, "delete =%s =A:top %%d\n", *name);
    return true;
}

bool cell_library_prepare(Design *design, const Runner *runner, GString *script, GError **error) {
    if (*design->plan->liberty &&
        !prepare_standard_cells(runner, design->plan->liberty, script, error))
        return false;
    /* Given with their models, the vendors' cells would fall apart into gates. */
    if (design->plan->model == MODEL_CELLS) {
        g_string_append(script, "blackbox A:src=*cells_sim*.v:* A:src=*share/yosys/*\n");
        append_black_box(script, "SB_LUT4");
        append_black_box(script, "LUT[123456]");
    }
    return newer_cells_rewrite(design->sources, runner, error);
}
