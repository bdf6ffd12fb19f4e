/* Names in the emitted VHDL, which ignores case, has reserved words of its own, and allows an
 * underscore only between two letters or digits. */
#pragma once

#include "net/net.h"

typedef struct {
    char *entity, *bench;
    char **ports; /* by index in the net, registers included */
    char **wires; /* by wire: a signal, a bit of a port, or a literal */
} VhdlNames;

/* An entity or port name that is illegal in VHDL becomes an extended identifier, such as \next\. A
 * wire is renamed instead. */
VhdlNames vhdl_names_new(const Net *net, const char *module);
void vhdl_names_clear(VhdlNames *names);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(VhdlNames, vhdl_names_clear)
