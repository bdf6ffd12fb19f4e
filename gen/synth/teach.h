/* Learns a policy with a guarantee from a solved game, in time proportional to its positions. */
#pragma once

#include "base/job.h"
#include "solve/position_list.h"
#include "synth/policy.h"

/* A `strong` or `fastest` policy is learnt from every live position, up to this limit. Every game
 * of 16 squares is within it. */
enum { TEACH_MOST_POSITIONS = 1 << 24 };

/* Whether a game is within that limit, or the promise has none. */
bool teach_fits(const PositionList *list, Promise promise, GError **error);

/* The tree chooses among the moves that survive `plies` of lookahead. */
Policy *teach_policy(Job *job, const PositionList *list, Promise promise, int plies,
                     GError **error);

/* Tries each depth from `least_plies` up, and returns the policy with the fewest gates. */
Policy *teach_smallest(Job *job, const PositionList *list, Promise promise, int least_plies,
                       GError **error);
