/* GHDL numbers each process that has no label, and calls its variable c something like n12_c. That
 * number changes with any edit above it, so it must not become the name of an endpoint. */
#pragma once

#include "hdl/ghdl_module.h"

/* Calls such a variable c; or y.c if that name is not unique, where y is the first signal that its
 * process assigns. A constant table that is read into y becomes y.rom. `original` is the module as
 * GHDL has written it. */
void ghdl_variables_rename(GhdlModule *module, const char *original);
