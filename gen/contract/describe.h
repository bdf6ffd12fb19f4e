/* The parts of a core's report that every family shares: who wins, and what the core promises. */
#pragma once

#include "contract/contract.h"

/* Records who wins. `value` is OUTCOME_OPEN if the winner is unknown or depends on the start. */
void describe_outcome(Report *report, Outcome value, const char *sentences);

/* The same from the game's solution, or that the game was not solved. */
void describe_solved_outcome(const Contract *contract, Report *report);

/* Records the guarantee, the side that it covers, and the depth of a lookahead. */
void describe_promise(Promise promise, Report *report);

/* Names the game and the strategy, defines the guarantee, and calls describe_promise. */
void describe_strategy(const Plan *plan, const Contract *contract, Report *report);

/* The side that the promise covers and that loses from every start; or PLYGATE_EITHER. */
PlygateSide outcome_losing_side(const Solution *solution, Promise promise);
