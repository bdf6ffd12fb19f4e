/* Who wins the game that a core plays, and what that means for the core. */
#pragma once

#include "core/core.h"

/* Puts `value` and `outcome` among the core's facts, and the sentences in its notes. `value` is
 * OUTCOME_OPEN where the winner is unknown or depends on the start. */
void outcome_state(Core *core, Outcome value, const char *sentences);

/* The same from the game's table, which is NULL if the game was not solved. */
void outcome_state_solved(Core *core, const Table *table);

/* The side that is bound by the promise and loses from every start; or PLYGATE_EITHER. */
PlygateSide outcome_losing_side(const Table *table, Promise promise);

/* A user's core has no report, so its check says who wins among what it has found. */
void outcome_add_to_check(Check *check);
