/* What the user asked of `plygate depth`. Each list ends in NULL. */
#pragma once

#include "plan/hdl.h"

#include <glib.h>

typedef enum { MODEL_AIG, MODEL_AC0, MODEL_LUT4, MODEL_LUT6, MODEL_CELLS } Model;

extern const char *const depth_model_names[MODEL_CELLS + 1];

typedef enum { DRAWING_HTML, DRAWING_DOT } Drawing;

/* The greatest depth allowed for the endpoints that match a pattern. */
typedef struct {
    GPatternSpec *glob;
    char *option; /* as a message shows it */
    int depth;
} Budget;

typedef struct {
    char *const *files;
    SourcePlan source;
    Model model;
    char *const *liberty;          /* files; only with MODEL_CELLS */
    char *const *cuts;             /* patterns of the wires at which a path may be cut */
    char *const *from, *const *to; /* patterns; an empty list selects everything */
    guint paths;                   /* how many to show; 0 for the report's default */
    unsigned drawings;             /* a bit for each Drawing */

    int max;              /* G_MAXINT for no limit */
    GArray *budgets;      /* of Budget */
    const char *baseline; /* the path of an earlier report, or NULL */
    int slack;            /* over that baseline; negative if it was not given */

    GPtrArray *storage; /* owns the lists that file lists have extended; or NULL */
} DepthPlan;

void depth_plan_clear(DepthPlan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DepthPlan, depth_plan_clear)
