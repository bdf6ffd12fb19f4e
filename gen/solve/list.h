/* Lists the positions that play can reach, by breadth-first search. */
#pragma once

#include "base/job.h"
#include "solve/table.h"

enum { LIST_MOST_POSITIONS = 1 << 27, LIST_MOST_MOVES = 1 << 29 };

/* A table without values: a live entry has the outcome OUTCOME_OPEN, and every rank is 0. NULL as
 * soon as there are known to be over `most` positions, or over LIST_MOST_MOVES edges, or that
 * listing and solving them would take over budget_bytes. The job, for progress, may be NULL. */
Table *list_positions(Job *job, const Rules *rules, uint64_t most);
