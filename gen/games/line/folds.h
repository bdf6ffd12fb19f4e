/* The symmetries by which a searched core folds the board, so that it has to know fewer positions.
 */
#pragma once

#include "solve/table.h"

/* Gives the table's rules as many folds as pay in a circuit of so many LUTs. The reference model
 * knows no folds of a line game, so they are only for a core that may make any good move. */
void line_choose_folds(const Table *table, int luts);
