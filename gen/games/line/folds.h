/* The symmetries by which a searched core folds the board, so that it has to know fewer positions.
 */
#pragma once

#include "solve/position_list.h"

/* A new copy of the rules, with as many folds as pay in a circuit of so many LUTs. The reference
 * model knows no folds of a line game, so they are only for a core that may make any good move. */
Rules *line_folded_rules(const PositionList *list, int luts);
