#include "games/verilog/module.h"

void module_free(Module *module) {
    g_free(module->path);
    g_free(module->top);
    g_free(module->instance);
    g_strfreev(module->modules);
    g_clear_pointer(&module->net, net_free);
    g_clear_pointer(&module->state_fields, g_array_unref);
    g_clear_pointer(&module->move_fields, g_array_unref);
    g_free(module);
}
