/* The four checks of an emitted file, or of a user's own core. */
#pragma once

#include "verify/context.h"

/* In the order in which they run. */
enum { VERIFY_COSIM, VERIFY_BENCH, VERIFY_EQUIVALENCE, VERIFY_LAW, VERIFY_CHECK_COUNT };

extern const char *const check_names[VERIFY_CHECK_COUNT];

typedef struct {
    unsigned wanted; /* a bit for each check */
    bool chosen;     /* the user named those checks */
    uint32_t seed;
    double seconds;            /* for each check */
    const char *keep;          /* a folder for the working files, or NULL */
    const char *output;        /* the folder of -o, which gets the core if it passes; or NULL */
    const GPtrArray *wrappers; /* of `const Wrapper *`, whose checks follow the four; or NULL */
    const GArray *wrapped;     /* their files, of FolderFile */
} VerifyPlan;

/* A mask of the checks that apply to this kind of core. */
unsigned verify_applicable(const Contract *contract, bool dut);

/* Checks a circuit against a contract. A check
 * that fails or cannot be decided is part of the result, and no error. */
bool verify_circuit(Job *job, const Contract *contract, const CircuitFiles *circuit,
                    const VerifyPlan *plan, Result *result, GError **error);
