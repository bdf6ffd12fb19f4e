#include "optimize/optimize.h"
#include "games/state/core.h"
#include "net/rewrite.h"

/* The reference model judges a searched core, and for that has to list the game itself. */
bool state_can_search(const StateCore *state) {
    if (!state->table || state->keeps_moves)
        return false;
    g_auto(Census) census = table_census(state->table);
    return census.positions <= STATE_MOST_JUDGED &&
           optimize_can_choose(state->table, state->core.promise, state->assume_legal);
}

Net *state_optimize(const SearchPlan *plan, Core *core, GError **error) {
    StateCore *state = (StateCore *)core;
    if (!state_can_search(state))
        return plan ? search_map(plan, core->gates, error) : NULL;
    state_accept_any_good_move(state);
    if (!plan)
        return NULL;
    g_autoptr(GPtrArray) cores = net_array_new();
    g_ptr_array_add(cores, rewrite_net(core->gates));
    return optimize_solved(
        plan, &(SolvedGame){state->table, core->promise, state->assume_legal, cores, state->policy},
        error);
}
