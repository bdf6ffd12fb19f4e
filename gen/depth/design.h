/* A user's design, read from its files and lowered to what --model counts. */
#pragma once

#include "depth/graph.h"
#include "hdl/sources.h"

typedef enum { MODEL_AIG, MODEL_AC0, MODEL_LUT4, MODEL_LUT6, MODEL_CELLS } Model;

extern const Option opt_model, opt_cut;
#define CUT_OPTIONS &opt_black_box, &opt_cut

typedef struct {
    TimingGraph *graph;
    Model model;
    char *module;
    Sources *sources;       /* NULL unless Yosys has read it */
    GPtrArray *undriven;    /* the names of the wires that --cut has accepted */
    GPtrArray *black_boxes; /* the names of modules and cell types that cut paths */
    gint64 and_gates;       /* or -1 where the model has no such count */
} Design;

Design *design_read(const Runner *runner, char *const *paths, const Options *options,
                    GError **error);
void design_free(Design *design);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Design, design_free)

/* Where the user wrote a node, as "FILE:LINE" in UTF-8; or NULL. */
char *design_place(const Design *design, const Node *node);

/* As levels_order, and a loop is refused with the place of one of its gates. */
guint *design_order(const Design *design, const TimingGraph *graph, GError **error);
