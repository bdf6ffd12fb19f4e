/* A user's design, lowered to what --model counts. */
#pragma once

#include "depth/graph.h"
#include "hdl/sources.h"
#include "plan/depth.h"

/* The inputs of a LUT, or 0 for a model that does not map to LUTs. */
static inline guint model_lut_width(Model model) {
    return model == MODEL_LUT4 ? 4 : model == MODEL_LUT6 ? 6 : 0;
}

typedef struct {
    TimingGraph *graph;
    const DepthPlan *plan;
    char *module;
    Sources *sources;       /* NULL unless Yosys has read it */
    GPtrArray *undriven;    /* the names of the wires that --cut has accepted */
    GPtrArray *black_boxes; /* the names of modules and cell types that cut paths */
    gint64 and_gates;       /* or -1 where the model has no such count */
} Design;

/* The built-in files that the Yosys scripts name. Ends in NULL. */
extern const char *const design_script_files[];

/* An empty design, for netlist_files_read or through_yosys_read to fill in. */
Design *design_new(const DepthPlan *plan);
void design_free(Design *design);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Design, design_free)

/* Where the user wrote a node, as "FILE:LINE" in UTF-8; or NULL. */
char *design_place(const Design *design, const Node *node);

/* As levels_order, and a loop is refused with the place of one of its gates. */
guint *design_order(const Design *design, const TimingGraph *graph, GError **error);
