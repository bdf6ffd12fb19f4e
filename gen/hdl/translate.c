#include "hdl/translate.h"

void translate_settle_options(Sources *sources) {
    sources->plan.top = NULL;
    sources->plan.params = source_plan_default(sources->plan.role).params;
    sources->settled = true;
}

GPtrArray *translate_take_files(Sources *sources, bool (*is_of_kind)(const char *path)) {
    GPtrArray *taken = g_ptr_array_new_with_free_func(g_free);
    for (guint f = 0; f < sources->files->len;)
        if (is_of_kind(sources->files->pdata[f]))
            g_ptr_array_add(taken, g_ptr_array_steal_index(sources->files, f));
        else
            f++;
    return taken;
}
