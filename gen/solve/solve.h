/* The listing solver: it enumerates the reachable positions, solves them by retrograde analysis,
 * and has the result checked by independent code. */
#pragma once

#include "base/job.h"
#include "solve/position_list.h"

enum { LIST_MOST_POSITIONS = 1 << 27, LIST_MOST_MOVES = 1 << 29 };

/* Past those limits or budget_bytes it fails, with a message that ends in `advice`. */
Solution *solve(Job *job, const Rules *rules, const char *advice, GError **error);

/* Shows no progress. Sets `solution` to NULL, which is no error, past `most` positions. */
bool solve_if_small(const Rules *rules, uint64_t most, Solution **solution, GError **error);

/* Whether the game is within both limits. It stops enumerating at the first. */
bool solve_fits(Job *job, const Rules *rules, uint64_t most_positions, uint32_t most_moves);
