#include "hdl/source_files.h"

typedef struct {
    const GPtrArray *files, *outlines;
    bool *placed;
    GPtrArray *ordered;
} Order;

static bool uses(const Outline *user, const char *name) {
    for (guint u = 0; u < user->units->len; u++)
        if (g_hash_table_contains(((const Unit *)user->units->pdata[u])->uses, name))
            return true;
    return g_hash_table_contains(user->uses, name);
}

static bool must_precede(const Outline *packages, const Outline *user) {
    bool used = false;
    for (guint u = 0; u < packages->units->len; u++) {
        const Unit *unit = packages->units->pdata[u];
        if (unit->kind != UNIT_PACKAGE)
            return false;
        used = used || uses(user, unit->name);
    }
    return used;
}

static void place(const Order *order, guint file) {
    if (order->placed[file])
        return;
    order->placed[file] = true;
    for (guint f = 0; f < order->files->len; f++)
        if (must_precede(order->outlines->pdata[f], order->outlines->pdata[file]))
            place(order, f);
    g_ptr_array_add(order->ordered, g_strdup(order->files->pdata[file]));
}

bool package_order_apply(Sources *sources, const Runner *runner, GError **error) {
    g_autoptr(GPtrArray) outlines = sources_outlines(sources, runner, error);
    if (!outlines)
        return false;
    g_autoptr(GPtrArray) files = g_steal_pointer(&sources->files);
    g_autofree bool *placed = g_new0(bool, files->len);
    sources->files = g_ptr_array_new_with_free_func(g_free);
    for (guint f = 0; f < files->len; f++)
        place(&(Order){files, outlines, placed, sources->files}, f);
    return true;
}
