/* Gives the optimiser several starting points, and symmetries by which to fold a large board. */
#include "optimize/optimize.h"
#include "games/line/circuit.h"
#include "games/line/folds.h"
#include "games/line/law.h"
#include "games/line/patterns.h"
#include "games/line/strategy.h"
#include "net/rewrite.h"

enum { MOST_POSITIONS_FOR_MORE_LAWS = 20000 };

/* Rule lists that do without some measures, and so have other patterns. */
static void add_other_laws(Job *job, const LineStrategy *strategy, GPtrArray *starts) {
    static const unsigned choices[] = {1 << PLYGATE_PREVENT,
                                       1 << PLYGATE_PREVENT | 1 << PLYGATE_DENSITY,
                                       1 << PLYGATE_PREVENT | 1 << PLYGATE_FORK};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        g_autoptr(PlygateLaw) law = line_other_law(job, strategy, choices[i]);
        if (law)
            g_ptr_array_add(starts, line_circuit(strategy->game->board, law, ARCH_FPGA));
    }
}

Net *line_optimize(const SearchPlan *plan, const Contract *contract, const Net *gates,
                   GError **error) {
    const LineStrategy *strategy = line_strategy(contract);
    if (!contract->any_good_move)
        return search_map(plan, gates, error);
    g_autoptr(GPtrArray) starts = net_array_new();
    g_ptr_array_add(starts, rewrite_net(gates));
    if (plan->effort && strategy->move_table &&
        strategy->move_table->positions <= MOST_POSITIONS_FOR_MORE_LAWS)
        add_other_laws(plan->mapping.runner->job, strategy, starts);
    return optimize_solved(plan,
                           &(SolvedGame){solution_list(contract->solution), contract->promise,
                                         contract->live_only, starts, strategy->base.policy,
                                         line_folded_rules},
                           error);
}
