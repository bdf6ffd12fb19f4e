/* One check of a core, and what it found. */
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
    ShowValues show;          /* NULL where nobody reads the counterexample's text */
    const Contract *contract; /* for `show` */

    CheckStatus status;
    uint64_t cases; /* inputs or positions tried; for a solver, the claims proved */
    char *detail;   /* one line */
    json_t *counterexample;
    Cases *replay;      /* ends in the failure */
    bool replay_allows; /* its outputs mark all the moves that are allowed */
    json_t *found; /* an object of whatever else the check has measured, with a `text`; or NULL */
} Check;

void check_clear(Check *check);

/* Sets the status, and says in a line what was shown or why nothing was. */
void check_conclude(Check *check, CheckStatus status, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Records the values on which the circuit went wrong, and what `judge` has in its place.
 * `expected` is NULL where there is no single right answer. */
void check_witness(Check *check, const PortValues *got, const char *judge,
                   const PortValues *expected);

/* Adds an answer to a counterexample that was recorded without one. */
void check_expect(Check *check, const char *judge, const PortValues *expected);

/* Adds lines to the counterexample's text. */
void check_explain(Check *check, const char *text);
