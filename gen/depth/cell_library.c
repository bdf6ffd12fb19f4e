#include "depth/cell_library.h"

#include "depth/cuts.h"

bool cell_library_prepare(Design *design, const Runner *runner G_GNUC_UNUSED,
                          const Options *options G_GNUC_UNUSED, GString *script,
                          GError **error G_GNUC_UNUSED) {
    /* Given with their models, the vendors' cells would fall apart into gates. */
    if (design->model == MODEL_CELLS) {
        g_string_append(script, "blackbox A:src=*cells_sim*.v:* A:src=*share/yosys/*\n");
        append_black_box(script, "SB_LUT4");
        append_black_box(script, "LUT[123456]");
    }
    return true;
}
