#include "plan/depth.h"

const char *const depth_model_names[] = {[MODEL_AIG] = "aig",
                                         [MODEL_AC0] = "ac0",
                                         [MODEL_LUT4] = "lut4",
                                         [MODEL_LUT6] = "lut6",
                                         [MODEL_CELLS] = "cells"};

void depth_plan_clear(DepthPlan *plan) {
    for (guint b = 0; plan->budgets && b < plan->budgets->len; b++) {
        g_pattern_spec_free(g_array_index(plan->budgets, Budget, b).glob);
        g_free(g_array_index(plan->budgets, Budget, b).option);
    }
    g_clear_pointer(&plan->budgets, g_array_unref);
    g_clear_pointer(&plan->storage, g_ptr_array_unref);
}
