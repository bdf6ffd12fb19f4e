/* The strategies that are particular to line games: lists of rules, learnt or named. */
#pragma once

#include "games/line/game.h"
#include "games/line/learn/order.h"
#include "games/line/pairing.h"

typedef enum {
    LAW_DERIVED,
    LAW_FIVE_RULE,
    LAW_FIVE_RULE_FORCING,
    LAW_THREAT,
    LAW_PAIRING,
    LAW_LOOKAHEAD,
} LawName;

typedef struct {
    Strategy base;
    const LineGame *game;
    LawName name;
    unsigned without; /* LAW_DERIVED: as order_measures takes it */
    PlygateLaw *law;  /* the list of rules; NULL if the strategy is a Policy instead */

    MoveTable *move_table; /* if the pattern learner made the list; then `ordering` is set too */
    Ordering ordering;
    Pairing pairing; /* LAW_PAIRING */
} LineStrategy;

/* The contract's strategy; or NULL if it has none, or one from a builder for any game. */
const LineStrategy *line_strategy(const Contract *contract);

static inline const PlygateLaw *line_law(const Contract *contract) {
    return line_strategy(contract) ? line_strategy(contract)->law : NULL;
}

/* For a strategy with a `move_table`: another list of rules with the same promise, which does
 * without more measures. NULL if the pattern learner gives up. */
PlygateLaw *line_other_law(Job *job, const LineStrategy *strategy, unsigned without);

/* StrategyClass.optimize. */
Net *line_optimize(const SearchPlan *plan, const Contract *contract, const Net *gates,
                   GError **error);
