/* Writes the VHDL test bench that drives a user's top entity from a stimulus file. */
#pragma once

#include "hdl/simulation.h"

#define VHDL_BENCH "plygate_bench" /* the entity */

/* In a comment, before the name of an input, on each line that fails if its range is too small. */
#define VHDL_BENCH_PORT "port "

/* `text` is from ghdl_read_source, and `first` is the first line of the stimulus. A port
 * that the bench cannot convert to or from bits is an `undecided` error. */
char *vhdl_bench_around(const Simulation *simulation, const char *text, const char *first,
                        GError **error);
