/* From a solved game to a policy with a guarantee. Its cost follows the number of positions. */
#pragma once

#include "base/job.h"
#include "solve/position_list.h"
#include "synth/policy.h"

/* A `strong` or `fastest` policy is taught at every live position, of which there may be so many.
 * That is more than any game of 16 cells has. */
enum { TEACH_MOST_POSITIONS = 1 << 24 };

/* Whether a game is within that limit, or the promise has none. */
bool teach_fits(const PositionList *list, Promise promise, GError **error);

/* The tree chooses among what `plies` of lookahead leave. */
Policy *teach_policy(Job *job, const PositionList *list, Promise promise, int plies,
                     GError **error);

/* The same with the plies, from `least_plies` up, that give the fewest gates. */
Policy *teach_smallest(Job *job, const PositionList *list, Promise promise, int least_plies,
                       GError **error);
