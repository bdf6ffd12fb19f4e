/* The value and rank of every position of a game, by retrograde analysis. */
#pragma once

#include "solve/list.h"

/* Fills in the outcomes and ranks of a table from list_positions. */
void solve_table(Table *table);

/* Lists, solves, and puts the table through its checker. Past the limits of list_positions it
 * fails, with a message that ends in `advice`. */
Table *solve(Job *job, const Rules *rules, const char *advice, GError **error);
