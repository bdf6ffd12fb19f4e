/* Runs the pattern learner on a strategy's `move_table`. Both return NULL if it gives up. */
#pragma once

#include "games/line/strategy.h"

/* Also sets the strategy's `ordering`. */
PlygateLaw *line_learn_patterns(Job *job, LineStrategy *strategy);

/* Another list of rules with the same promise, which also leaves out the measures in `without`. */
PlygateLaw *line_other_law(Job *job, const LineStrategy *strategy, unsigned without);
