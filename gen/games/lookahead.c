/* The builder of a fixed-depth lookahead, for any game whose rules exist as gates. */
#include "flow/tables.h"

static Strategy *derive(const Request *request, Game *game, GError **error) {
    if (!game->rules->gates) {
        fail_input(error,
                   "--law lookahead: a board may have up to %d moves, and this one has more; --law "
                   "derived takes it",
                   PLYGATE_MOST_MOVES);
        return NULL;
    }
    Promise promise = request->plan->promise;
    Strategy *strategy = strategy_new(&policy_strategy_class, sizeof *strategy, promise);
    strategy_set_policy(strategy, game->rules, policy_new(game->rules, promise.plies));
    strategy->by_construction = true;
    return strategy;
}

const Builder lookahead_builder = {.name = "lookahead",
                                   .families = GAMES_NIM | GAMES_SUBTRACTION | GAMES_MODULE,
                                   .takes_plies = true,
                                   .derive = derive};
