#include "games/line/optimize.h"

#include "games/line/circuit.h"
#include "games/line/folds.h"
#include "games/line/law.h"
#include "net/rewrite.h"
#include "optimize/optimize.h"

enum { MOST_POSITIONS_FOR_MORE_LAWS = 20000 };

bool line_can_search(const LineCore *line) {
    return optimize_can_choose(line->strategy->table, line->strategy->promise, line->assume_legal);
}

/* Rule lists that do without some measures, and so have other patterns. */
static void add_other_laws(Job *job, const Strategy *strategy, GPtrArray *cores) {
    static const unsigned choices[] = {1 << PLYGATE_PREVENT,
                                       1 << PLYGATE_PREVENT | 1 << PLYGATE_DENSITY,
                                       1 << PLYGATE_PREVENT | 1 << PLYGATE_FORK};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        g_autoptr(PlygateLaw) law = strategy_other_law(job, strategy, choices[i]);
        if (law)
            g_ptr_array_add(cores, line_circuit(strategy->board, law, ARCH_FPGA));
    }
}

static void choose_folds(void *strategy, int luts) {
    line_choose_folds(strategy, luts);
}

Net *line_optimize(const SearchPlan *plan, Core *core, GError **error) {
    LineCore *line = (LineCore *)core;
    const Strategy *strategy = line->strategy;
    if (!line_can_search(line))
        return plan ? search_map(plan, core->gates, error) : NULL;
    line_accept_any_good_move(line);
    if (!plan)
        return NULL;
    g_autoptr(GPtrArray) cores = net_array_new();
    g_ptr_array_add(cores, rewrite_net(core->gates));
    if (plan->effort && strategy->solution &&
        strategy->solution->positions <= MOST_POSITIONS_FOR_MORE_LAWS)
        add_other_laws(plan->mapping.runner->job, strategy, cores);
    Net *found =
        optimize_solved(plan,
                        &(SolvedGame){strategy->table, strategy->promise, line->assume_legal, cores,
                                      strategy->policy, choose_folds, line->strategy},
                        error);
    strategy->rules->folds = (RulesFolds){0};
    return found;
}
