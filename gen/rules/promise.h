/* What a core guarantees. docs/reference/checks.md defines each guarantee. */
#pragma once

#include "rules/expansion.h"

/* Each includes those before it. */
typedef enum {
    GUARANTEE_LEGAL,
    GUARANTEE_WEAK,
    GUARANTEE_STRONG,
    GUARANTEE_FASTEST,
    GUARANTEES
} Guarantee;

typedef struct {
    Guarantee guarantee;
    PlygateSide plays; /* the side that it applies to; PLYGATE_EITHER for both */
    int plies;         /* no win is missed, and no avoidable loss allowed, within this many */
} Promise;

static inline bool promise_binds(Promise promise, PlygateSide side) {
    return promise.plays != other_side(side);
}

/* Of a position or a finished game, for one side. */
typedef enum { VALUE_LOST, VALUE_DRAWN, VALUE_WON, VALUES } Value;

static inline Value value_reversed(Value value) {
    return (Value)(VALUE_WON - value);
}

static inline Value value_for(PlygateSide side, Outcome outcome) {
    return outcome == OUTCOME_DRAW           ? VALUE_DRAWN
           : outcome == outcome_won_by(side) ? VALUE_WON
                                             : VALUE_LOST;
}

/* What each Guarantee means, as a clause. */
extern const char *const guarantee_meanings[];

/* By Guarantee, PlygateSide, Value and Outcome. */
extern const char *const guarantee_names[], *const side_names[], *const value_names[],
                                                                     *const outcome_names[];

/* "strong", "strong as first", "legal, and right to 2 plies". The caller frees it. */
char *promise_name(Promise promise);
