/* The parts of a plan that describe a user's own HDL. They borrow their strings. Each list ends in
 * NULL, and a string is NULL where it was not given. */
#pragma once

#include <stdbool.h>

typedef enum {
    SOURCE_DESIGN, /* a design that only Yosys reads */
    SOURCE_DUT,    /* a user's core, which is also simulated */
    SOURCE_RULES,  /* a rules module */
} SourceRole;

/* How HDL files are read. */
typedef struct {
    SourceRole role;
    const char *top;
    char *const *params;      /* NAME=VALUE */
    char *const *defines;     /* NAME or NAME=VALUE */
    char *const *includes;    /* folders */
    char *const *black_boxes; /* modules that need no source */
    bool systemverilog;       /* also for .v files */
    bool vhdl93;              /* otherwise VHDL-2008 */
    const char *vhdl_library;

    /* From file lists: -v, -y, +libext+, and the paths of the lists themselves. */
    char *const *library_files, *const *library_folders, *const *library_endings, *const *lists;
} SourcePlan;

/* A plan with empty lists and default settings. */
SourcePlan source_plan_default(SourceRole role);

/* The options that set `top` and `params`, for messages. */
static inline const char *source_top_option(const SourcePlan *plan) {
    return plan->role == SOURCE_RULES ? "--rules-top" : "--top";
}

static inline const char *source_param_option(const SourcePlan *plan) {
    return plan->role == SOURCE_RULES ? "--rules-param" : "--param";
}

typedef enum { MOVE_ONE_HOT, MOVE_INDEX, MOVE_INDEX_FROM_1, MOVE_BOARD } MoveForm;

/* The user's own core, and how its ports match those of a generated one. */
typedef struct {
    char *const *files;
    SourcePlan source;

    char *const *ports; /* OURS=THEIRS */
    char *const *ties;  /* PORT=NUMBER */
    bool reverse;
    MoveForm move;
    const char *cells, *encoding; /* both or neither */
    int latency;

    const char *reset, *go, *done; /* the ports of a state machine; `go` and `done` come together */
    bool reset_active_high;
    int max_cycles;
} DutPlan;

static inline bool dut_is_machine(const DutPlan *dut) {
    return dut->reset || dut->go;
}
