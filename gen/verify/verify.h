/* The four checks of an emitted file, or of a user's own core. */
#pragma once

#include "base/options.h"
#include "base/result.h"
#include "core/core.h"

/* In the order in which they run. */
enum { VERIFY_COSIM, VERIFY_BENCH, VERIFY_EQUIVALENCE, VERIFY_LAW, VERIFY_CHECK_COUNT };

extern const Option opt_checks;

typedef struct {
    unsigned wanted; /* a bit for each check */
    uint32_t seed;
    double seconds;            /* for each check */
    const char *keep;          /* a folder for the working files, or NULL */
    const char *output;        /* the folder of -o, which gets the core if it passes; or NULL */
    const Options *dut;        /* that name a user's core; or NULL */
    const GPtrArray *wrappers; /* of `const Wrapper *`, whose checks follow the four; or NULL */
    const GArray *wrapped;     /* their files, of FolderFile */
} VerifyPlan;

/* A bit for each check that has a meaning for such a core. */
unsigned verify_applicable(const Core *core, bool dut);

/* Checks that `verilog`, or the user's core, is as good as `core` and plays as it should. A check
 * that fails or cannot be decided is part of the result, and no error. */
bool verify_core(Job *job, const Core *core, const char *verilog, const VerifyPlan *plan,
                 Result *result, GError **error);
