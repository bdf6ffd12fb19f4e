/* The options that name books. A book records the options that it was derived for. */
#pragma once

#include "cli/command.h"

/* Of `derive`. */
extern const Option opt_part, opt_merge;

/* Adds the options of each stored book to the call's, and refuses any that differ. */
bool book_adopt_options(const Invocation *call, const GamePlan *game, GError **error);

/* Fills in `plan->book`, once the plan has its game and its promise. */
bool book_plan_read(const Options *options, Plan *plan, GError **error);

/* verify --core without --book: takes the book that `gen` wrote beside the core. */
bool book_find_beside(const Invocation *call, const char *core, GError **error);
