/* One check of a core, and its result. */
#pragma once

#include "base/job.h"
#include "base/json.h"
#include "net/cases.h"

typedef enum {
    CHECK_UNDECIDED,
    CHECK_FAILED,
    CHECK_PASSED, /* on a sample */
    CHECK_PROVED, /* by a proof, or on every case */
} CheckStatus;

typedef struct Contract Contract;

/* Appends a core's inputs or its outputs, for a person, and ends the line. */
typedef void (*ShowValues)(const Contract *contract, const PortValues *values, PortKind kind,
                           GString *text);

typedef struct {
    const char *name, *tool;
    Job *job;
    gint64 deadline;          /* monotonic */
    ShowValues show;          /* NULL if the counterexample's text is not needed */
    const Contract *contract; /* for `show` */

    CheckStatus status;
    uint64_t cases; /* inputs or positions tried; for a solver, the claims proved */
    char *detail;   /* one line */
    json_t *counterexample;
    Cases *replay;      /* inputs that lead up to the failure */
    bool replay_allows; /* the outputs in `replay` mark every allowed move */
    json_t *found;      /* other measurements, as an object with a `text`; or NULL */
} Check;

void check_clear(Check *check);

/* Sets the status and the one-line explanation. */
void check_conclude(Check *check, CheckStatus status, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Records the values on which the circuit went wrong, and what `judge` expected.
 * `expected` is NULL if there is no single right answer. */
void check_witness(Check *check, const PortValues *got, const char *judge,
                   const PortValues *expected);

/* Adds an answer to a counterexample that was recorded without one. */
void check_expect(Check *check, const char *judge, const PortValues *expected);

/* Adds lines to the counterexample's text. */
void check_explain(Check *check, const char *text);
