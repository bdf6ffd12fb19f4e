/* Which entry of a baseline each endpoint of today's design is held to. */
#pragma once

#include "depth/baseline.h"
#include "depth/paths.h"

typedef enum {
    MATCH_NEW,        /* it is held to the baseline's overall depth */
    MATCH_NAMED,      /* it shares a name with `entry` */
    MATCH_RENAMED,    /* it shares none, and may be `entry`, which is gone, under a new name */
    MATCH_REMODELLED, /* format 1 counted a memory on its path otherwise; it is held as if new */
    MATCH_EXEMPT,     /* the baseline's --to did not cover it */
} MatchKind;

typedef struct {
    MatchKind kind;
    const BaselineEntry *entry; /* NULL unless it is named or renamed */
} Match;

typedef struct {
    Match *of;       /* by endpoint */
    GPtrArray *gone; /* of BaselineEntry: those that no endpoint accounts for, the deepest first */
} Matching;

Matching baseline_match(const Baseline *baseline, const Paths *paths);
void matching_clear(Matching *matching);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Matching, matching_clear)
