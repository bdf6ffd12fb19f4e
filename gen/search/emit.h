/* The Verilog of a search core, and its test bench. */
#pragma once

#include "search/design.h"

/* The whole file: the top module with any book, the step logic, and the engine. */
GString *search_verilog(const Contract *contract, const Net *step, const char *header);

GString *search_bench(const Contract *contract, uint32_t seed);
