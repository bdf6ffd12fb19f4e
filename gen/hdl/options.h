/* The options that describe a user's own design. */
#pragma once

#include "base/options.h"

extern const Option opt_dut, opt_rules_top, opt_rules_param;

/* How its files are read. */
extern const Option opt_top, opt_param, opt_define, opt_include, opt_sv, opt_library, opt_std;
#define SOURCE_OPTIONS                                                                             \
    &opt_top, &opt_param, &opt_define, &opt_include, &opt_sv, &opt_library, &opt_std
extern const Option opt_file_list, opt_black_box;

/* How its ports match a generated core's. */
extern const Option opt_port, opt_tie, opt_reverse, opt_move, opt_latency, opt_cells, opt_encoding;
#define ADAPTER_OPTIONS                                                                            \
    &opt_port, &opt_tie, &opt_reverse, &opt_move, &opt_latency, &opt_cells, &opt_encoding

/* How a state machine is driven. */
extern const Option opt_reset, opt_go, opt_done, opt_max_cycles;
#define MACHINE_OPTIONS &opt_reset, &opt_go, &opt_done, &opt_max_cycles

static inline bool options_name_machine(const Options *options) {
    return option_given(options, &opt_reset) || option_given(options, &opt_go);
}

typedef enum { MOVE_ONE_HOT, MOVE_INDEX, MOVE_INDEX_FROM_1, MOVE_BOARD } MoveForm;
