/* A self-checking test bench in VHDL, which needs only the core's file beside it. It prints
 * "PASS: N cases", or else fails an assertion with "FAIL: case I: PORT is BITS, expected BITS". */
#pragma once

#include "emit/vhdl_names.h"
#include "net/cases.h"

/* `names` are the VHDL names of `net`. One case is applied each clock. Its outputs are checked
 * `latency` clocks later, or one clock later if the cases' net has registers. */
GString *vhdl_bench_emit(const Net *net, const VhdlNames *names, const Cases *cases, int latency,
                         const char *header);
