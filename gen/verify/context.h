/* What the checks of one core share: a folder with its files, and those files read back. */
#pragma once

#include "core/core.h"
#include "hdl/sources.h"

typedef struct {
    Runner runner;
    const Core *core;
    char *file;       /* MODULE.v: the emitted core, or the adapter around a user's */
    Sources *sources; /* of a user's core; else NULL */
    Sources *rules;   /* of the core's rules module; else NULL */
    uint32_t seed;
    Net *circuit; /* NULL until context_circuit */
    char *flaw;   /* from context_circuit: how an output is undefined or ambiguous; or NULL */
    PortValues *flaw_at; /* an input that shows it */
    char *caveats;       /* what a proof takes on trust, each part after "; "; or NULL */
    bool procedural;     /* from context_circuit: the core has `always` or a function */
} VerifyContext;

/* Makes the job's folder, and puts the core there: `verilog`, or else the user's files of `dut`.
 * Close it even after a failure. */
bool context_open(VerifyContext *context, Job *job, const Core *core, const char *verilog,
                  const Options *dut, GError **error);
void context_close(VerifyContext *context);

/* Runs a simulator's compiler: `argv`, and then what names all the core's files. */
bool context_compile(const VerifyContext *context, const char *const *argv, const char *log,
                     GError **error);

/* The way back to the job's folder from the one in which a simulation runs. */
#define FROM_SIMULATION "../../../../"

/* As tool_run, in a folder that has copies of the files that the design reads with $readmemh and
 * $readmemb. What the design writes there harms no other file. `log` is in the job's folder. */
bool context_simulate(const VerifyContext *context, const char *const *argv, const char *log,
                      int *status, GError **error);

/* Yosys commands that read those files. */
GString *context_reading(const VerifyContext *context);

/* As tool_run_yosys; but a refusal of a user's core is bad input. */
bool context_run_yosys(const VerifyContext *context, const char *commands, const char *resource,
                       GError **error);

/* The files as Yosys reads them, with no register: a pipeline is unrolled, and any other clocked
 * core is cut at its registers. circuit.il then holds the same, as the module plygate$core. */
const Net *context_circuit(VerifyContext *context, GError **error);

Net *context_read_aiger(const VerifyContext *context, const char *name, GError **error);

/* Each concludes its check, or returns false with the reason that it is undecided. */
bool check_cosim(VerifyContext *context, Check *check, GError **error);
bool check_bench(VerifyContext *context, Check *check, GError **error);
bool check_equivalence(VerifyContext *context, Check *check, GError **error);

/* What `equivalence` does with a core whose moves no specification fixes. The circuit has been
 * read. */
bool check_allowed_moves(const VerifyContext *context, Check *check, GError **error);

/* Concludes a simulation in which the reference model accepted every case. */
void simulation_passed(Check *check, const Core *core, const Cases *cases);

/* Concludes one in which it first refused case `index`. */
void simulation_failed(Check *check, const Core *core, const Cases *cases, size_t index,
                       const PortValues *got);

/* Writes the cases of a failed check as the bench MODULE_failure.v, and runs that in Icarus to
 * leave the waveform failure.vcd. */
bool record_waveform(VerifyContext *context, const Check *failed, GError **error);
