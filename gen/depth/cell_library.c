#include "depth/cell_library.h"

#include "base/error.h"
#include "depth/cuts.h"
#include "depth/liberty.h"
#include "depth/newer_cells.h"

const Option opt_liberty = {
    .name = "liberty",
    .value = "FILE",
    .help = "a Liberty library of standard cells, for --model cells",
    .form = OPTION_REPEATED,
};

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

bool cell_library_prepare(Design *design, const Runner *runner, const Options *options,
                          GString *script, GError **error) {
    bool standard = option_given(options, &opt_liberty);
    if (standard && design->model != MODEL_CELLS)
        return fail_input(error, "--liberty needs --model cells");
    if (standard &&
        !prepare_standard_cells(runner, option_texts(options, &opt_liberty), script, error))
        return false;
    /* Given with their models, the vendors' cells would fall apart into gates. */
    if (design->model == MODEL_CELLS) {
        g_string_append(script, "blackbox A:src=*cells_sim*.v:* A:src=*share/yosys/*\n");
        append_black_box(script, "SB_LUT4");
        append_black_box(script, "LUT[123456]");
    }
    return newer_cells_rewrite(design->sources, runner, error);
}
