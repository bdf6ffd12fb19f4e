#include "games/verilog/module.h"

int module_board_byte(const Module *module, int at) {
    return at + module->characters - 1 - 2 * (at % module->characters);
}

const char *module_board_gap(const Module *module, int at, const char *new_line) {
    if (at == 0 || at % module->characters)
        return "";
    return at / module->characters % module->columns ? " " : new_line;
}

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
