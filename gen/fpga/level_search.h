/* Searches the limit on LUT levels for the smallest core that meets a clock target. It assumes that
 * a looser limit gives a smaller and slower core, which is only roughly true. */
#pragma once

#include <stdbool.h>

/* Initialise `mhz` and leave the rest zero. The first attempt has no limit. */
typedef struct {
    int mhz; /* to be met */
    int tries;
    int tight; /* no bound up to this is worth a try: it was met, or is out of reach */
    int slow;  /* the fewest levels of a core that missed the clock; 0 before one has */
    int guess; /* the levels that would just meet it, by the last core that was placed */
} LevelSearch;

/* Records an attempt with the limit `bound`; 0 means no limit. */
void level_search_placed(LevelSearch *search, int bound, int levels, double mhz);

/* Records that limits up to `bound` give no core, or one that does not fit. */
void level_search_rule_out(LevelSearch *search, int bound);

/* The limit for the next attempt, or 0 if the search is over. */
int level_search_next(const LevelSearch *search);
