#include "fpga/level_search.h"

#include <glib.h>

enum { MOST_TRIES = 5 };

/* The approximate flip-flop overhead in an iCE40's clock period. The LUT levels share the rest. */
static const double register_nanoseconds = 1.0;

static double logic_nanoseconds(double mhz) {
    return MAX(1000 / mhz - register_nanoseconds, register_nanoseconds / 10);
}

void level_search_placed(LevelSearch *search, int bound, int levels, double mhz) {
    search->tries++;
    search->guess = (int)(levels * logic_nanoseconds(search->mhz) / logic_nanoseconds(mhz));
    if (mhz >= search->mhz)
        search->tight = MAX(search->tight, bound);
    else
        search->slow = levels;
}

void level_search_rule_out(LevelSearch *search, int bound) {
    search->tries++;
    search->tight = MAX(search->tight, bound);
}

int level_search_next(const LevelSearch *search) {
    int lowest = search->tight + 1, highest = search->slow - 1;
    return search->tries < MOST_TRIES && lowest <= highest ? CLAMP(search->guess, lowest, highest)
                                                           : 0;
}
