/* Matches each endpoint of the design with the baseline entry that limits its depth. */
#pragma once

#include "depth/baseline.h"
#include "depth/paths.h"

typedef enum {
    MATCH_NEW,        /* limited by the baseline's overall depth */
    MATCH_NAMED,      /* it shares a name with `entry` */
    MATCH_RENAMED,    /* it shares none, and may be `entry`, which is gone, under a new name */
    MATCH_REMODELLED, /* format 1 modelled a memory on its path differently; treated as new */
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
