#include "optimize/window.h"

enum { MOST_USERS_TRIED = 12, LEAST_LUTS = 3, SPARE_NODES = 16 };

typedef struct {
    const Luts *whole;
    Rng *rng;
    int *first_user, *user; /* the users of node n stand from first_user[n] to first_user[n + 1] */
    int *owner;             /* by node: the number of its window, from 1; or 0 */
    int *leaf_of;           /* by node: the latest window of which it is a leaf */
    int *inner;             /* by node: what it is in the current window */
    int number;             /* of the current window */
    int member[WINDOW_MOST_LUTS], members;
    int leaf[WINDOW_MOST_LEAVES + LUT_INPUTS], leaves;
} Cutter;

static void list_users(Cutter *cutter) {
    const Luts *whole = cutter->whole;
    int *end = cutter->first_user;
    for (int node = 0, sum = 0; node <= whole->capacity; node++)
        end[node] = sum += node < whole->capacity ? whole->uses[node] : 0;
    for (int at = 0; at < whole->size; at++)
        for (int i = 0; i < whole->lut[whole->order[at]].count; i++)
            cutter->user[--end[whole->lut[whole->order[at]].in[i]]] = whole->order[at];
    for (int k = 0; k < whole->outputs; k++)
        cutter->user[--end[whole->output[k]]] = 0; /* an input, and so in no window */
}

static bool is_known(const Cutter *cutter, int node) {
    return cutter->owner[node] == cutter->number || cutter->leaf_of[node] == cutter->number;
}

/* How many more leaves the window would have with this node. */
static int cost_of(const Cutter *cutter, int node) {
    const Lut *lut = &cutter->whole->lut[node];
    int cost = -(cutter->leaf_of[node] == cutter->number);
    for (int i = 0; i < lut->count; i++)
        cost += !is_known(cutter, lut->in[i]);
    return cost;
}

static void take(Cutter *cutter, int node) {
    const Lut *lut = &cutter->whole->lut[node];
    cutter->owner[node] = cutter->number;
    cutter->member[cutter->members++] = node;
    for (int i = 0; i < cutter->leaves; i++)
        if (cutter->leaf[i] == node)
            cutter->leaf[i] = cutter->leaf[--cutter->leaves];
    for (int i = 0; i < lut->count; i++)
        if (!is_known(cutter, lut->in[i]))
            cutter->leaf_of[cutter->leaf[cutter->leaves++] = lut->in[i]] = cutter->number;
}

typedef struct {
    int node, cost, ties;
} Choice;

static void consider(const Cutter *cutter, int node, Choice *choice) {
    if (node < cutter->whole->inputs || cutter->owner[node])
        return;
    int cost = cost_of(cutter, node);
    if (cost < choice->cost)
        *choice = (Choice){node, cost, 1};
    else if (cost == choice->cost && rng_below(cutter->rng, ++choice->ties) == 0)
        choice->node = node;
}

static void consider_users(const Cutter *cutter, int node, Choice *choice) {
    int first = cutter->first_user[node], count = cutter->first_user[node + 1] - first;
    for (int n = 0; n < MIN(count, MOST_USERS_TRIED); n++)
        consider(
            cutter,
            cutter->user[first + (count > MOST_USERS_TRIED ? rng_below(cutter->rng, count) : n)],
            choice);
}

/* Takes in the neighbour that adds the fewest leaves, for as long as one fits. */
static void grow(Cutter *cutter, int seed) {
    cutter->number++;
    cutter->members = cutter->leaves = 0;
    for (Choice choice = {seed}; choice.node >= 0 && cutter->members < WINDOW_MOST_LUTS;) {
        take(cutter, choice.node);
        choice = (Choice){-1, WINDOW_MOST_LEAVES - cutter->leaves};
        for (int i = 0; i < cutter->leaves; i++) {
            consider(cutter, cutter->leaf[i], &choice);
            consider_users(cutter, cutter->leaf[i], &choice);
        }
        for (int i = 0; i < cutter->members; i++)
            consider_users(cutter, cutter->member[i], &choice);
    }
}

static bool is_root(const Cutter *cutter, int node) {
    for (int at = cutter->first_user[node]; at < cutter->first_user[node + 1]; at++)
        if (cutter->owner[cutter->user[at]] != cutter->number)
            return true;
    return false;
}

static Window cut_out(const Cutter *cutter, int levels) {
    const Luts *whole = cutter->whole;
    Window window = {0};
    int roots = 0, inputs = 1 + cutter->leaves;
    for (int i = 0; i < cutter->members; i++) {
        cutter->inner[cutter->member[i]] = inputs + i;
        if (is_root(cutter, cutter->member[i]))
            window.root[roots++] = cutter->member[i];
    }
    Luts *luts = window.luts =
        luts_new(whole->width, inputs, roots, inputs + cutter->members + SPARE_NODES);
    luts->lut[0].hidden = true;
    for (int i = 0; i < cutter->leaves; i++) {
        cutter->inner[window.leaf[i] = cutter->leaf[i]] = 1 + i;
        luts->level[1 + i] = whole->level[cutter->leaf[i]];
    }
    for (int i = 0; i < cutter->members; i++) {
        Lut *lut = &luts->lut[inputs + i];
        *lut = whole->lut[cutter->member[i]];
        for (int k = 0; k < lut->count; k++)
            lut->in[k] = cutter->inner[lut->in[k]];
    }
    for (int k = 0; k < roots; k++) {
        luts->output[k] = cutter->inner[window.root[k]];
        window.levels = MAX(window.levels, levels - whole->height[window.root[k]]);
    }
    luts_sort(luts);
    return window;
}

static void window_clear(gpointer window) {
    luts_free(((Window *)window)->luts);
}

GArray *windows_cut(const Luts *whole, int levels, Rng *rng) {
    size_t nodes = whole->capacity;
    g_autofree int *first_user = g_new(int, nodes + 1),
                   *user = g_new(int, nodes * whole->width + whole->outputs),
                   *owner = g_new0(int, nodes), *leaf_of = g_new0(int, nodes),
                   *inner = g_new(int, nodes), *seeds = g_new0(int, whole->size + 1);
    Cutter cutter = {whole, rng, first_user, user, owner, leaf_of, inner};
    GArray *windows = g_array_new(FALSE, FALSE, sizeof(Window));
    g_array_set_clear_func(windows, window_clear);
    list_users(&cutter);
    for (int at = 0; at < whole->size; at++) {
        int other = rng_below(rng, at + 1);
        seeds[at] = seeds[other];
        seeds[other] = whole->order[at];
    }
    for (int at = 0; at < whole->size; at++) {
        if (owner[seeds[at]])
            continue;
        grow(&cutter, seeds[at]);
        if (cutter.members < LEAST_LUTS)
            continue;
        Window window = cut_out(&cutter, levels);
        g_array_append_val(windows, window);
    }
    return windows;
}

enum { UNSEEN = -1, TOO_DEEP = G_MAXINT / 2 };

/* A buffer adds no level. A node that is met again on the way down from it counts as too deep. */
static int level_of(const Luts *whole, int *level, int node) {
    if (level[node] != UNSEEN)
        return level[node];
    const Lut *lut = &whole->lut[node];
    int below = 0;
    level[node] = TOO_DEEP;
    for (int i = 0; i < lut->count; i++) {
        int own = level_of(whole, level, lut->in[i]);
        below = MAX(below, own);
    }
    return level[node] = below + (node >= whole->inputs && lut->table != truth_input(0));
}

static bool fits(const Luts *whole, int levels, int nodes) {
    g_autofree int *level = memset(g_new(int, nodes), UNSEEN, nodes * sizeof(int));
    for (int k = 0; k < whole->outputs; k++)
        if (level_of(whole, level, whole->output[k]) > levels)
            return false;
    return true;
}

void window_paste(Luts *whole, const Window *window, int levels, int *spare) {
    const Luts *luts = window->luts;
    g_autofree int *outer = g_new0(int, luts->capacity);
    Lut old[WINDOW_MOST_LUTS];
    memcpy(outer + 1, window->leaf, (luts->inputs - 1) * sizeof(int));
    for (int at = 0; at < luts->size; at++) {
        Lut *lut = &whole->lut[outer[luts->order[at]] = (*spare)++];
        *lut = luts->lut[luts->order[at]];
        for (int i = 0; i < lut->count; i++)
            lut->in[i] = outer[lut->in[i]];
    }
    for (int k = 0; k < luts->outputs; k++) {
        old[k] = whole->lut[window->root[k]];
        whole->lut[window->root[k]] = (Lut){truth_input(0), {outer[luts->output[k]]}, 1};
    }
    if (!fits(whole, levels, *spare))
        for (int k = 0; k < luts->outputs; k++)
            whole->lut[window->root[k]] = old[k];
}
