#include "games/nim/optimize.h"

#include "games/nim/model.h"

/* A tree for each column makes heaps times bits squared gates. */
enum { MOST_COLUMN_GATES = 1 << 15 };

/* The parallel structures are the largest, and are tried only while the best is `too_deep`. */
static bool is_worth_trying(const NimShape *shape, int levels, bool too_deep) {
    bool direct = shape->circuit == NIM_DIRECT;
    bool rolls_out = !direct && shape->circuit != NIM_READOUT && shape->circuit != NIM_RESTORE;
    switch (shape->structure) {
    case NIM_CHAINED:
        return levels != LEVELS_FEWEST;
    case NIM_PARALLEL:
        return too_deep && (rolls_out || (direct && shape->heaps * shape->bits * shape->bits <=
                                                        MOST_COLUMN_GATES));
    case NIM_EAGER:
        return too_deep && rolls_out;
    case NIM_LUTS:
        return direct;
    default:
        return true;
    }
}

Net *nim_optimize(const SearchPlan *plan, Core *core, GError **error) {
    if (core->promise.plies)
        return plan ? search_map(plan, core->gates, error) : NULL;
    NimModel *model = nim_model(core);
    NimShape shape = model->shape;
    /* All structures but the plain one make the same moves. The specification has those very moves,
     * but the reference model does not. */
    model->shape.structure = NIM_TREE;
    core->any_good_move = shape.circuit == NIM_DIRECT;
    if (!plan)
        return NULL;
    g_autoptr(Net) best = NULL;
    for (shape.structure = NIM_TREE; shape.structure < NIM_STRUCTURES; shape.structure++) {
        bool too_deep = !best || lut_count(best).levels > plan->mapping.levels;
        if (!is_worth_trying(&shape, plan->mapping.levels, too_deep))
            continue;
        g_autoptr(Net) net = nim_build(&shape, ARCH_FPGA);
        g_autoptr(Net) mapped = abc_map(&plan->mapping, net, 1 + plan->effort, error);
        if (!mapped)
            return NULL;
        if (!best || lut_count_better(lut_count(mapped), lut_count(best), plan->mapping.levels))
            net_swap(&best, &mapped);
    }
    return search_windows(plan, plan->resumed ? plan->resumed : best);
}
