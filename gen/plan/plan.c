#include "plan/plan.h"

const char *const nim_circuit_names[] = {
    [NIM_DIRECT] = "direct",   [NIM_POLICY] = "policy", [NIM_READOUT] = "readout",
    [NIM_RESTORE] = "restore", [NIM_TICK] = "tick",     [NIM_CONTROLLER] = "controller"};

const char *const optimize_names[] = {[OPTIMIZE_AREA] = "area", [OPTIMIZE_SPEED] = "speed"};

void plan_clear(Plan *plan) {
    g_clear_pointer(&plan->dut, g_free);
    g_clear_pointer(&plan->book.header, g_free);
    g_clear_pointer(&plan->command, g_free);
    g_clear_pointer(&plan->retry, g_free);
}
