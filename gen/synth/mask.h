/* The circuit of a core's output `good`, which has a bit for each numbered move. */
#pragma once

#include "base/job.h"
#include "rules/numbering.h"
#include "solve/position_list.h"

typedef struct {
    const PositionList *list;
    Promise promise; /* `strong` or `fastest` */
    bool unhurried;  /* the core may skip an immediate win for a later one */
    Numbering numbering;
} MaskPlan;

/* A net with a core's inputs, the further input `answer` for that core's outputs, and the output
 * `good`. Where the promise applies, `good` marks the moves which keep it, provided that the answer
 * is one of them. On every input it marks only legal moves, and the answer if that is one. */
Net *mask_circuit(Job *job, const MaskPlan *plan, GError **error);
