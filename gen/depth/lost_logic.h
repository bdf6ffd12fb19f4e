/* Finds where a design that Yosys has read loses logic on the way to an endpoint. */
#pragma once

#include "base/json.h"
#include "depth/cut_list.h"

/* What formal/depth_open.ys leaves. */
typedef struct {
    const Design *design;
    const Runner *runner;
    char *const *boxes; /* from --black-box */
    json_t *modules;    /* by name, as they are written */
    json_t *flat;       /* the top module alone, with its constants folded */
    const char *log;
} Elaboration;

/* `graph` is the design as it is measured. It knows the directions of the vendors' pins. */
void lost_logic_find(const Elaboration *elaboration, const TimingGraph *graph, CutList *cuts);
