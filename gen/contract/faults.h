/* The list `faults` of a failed check's counterexample: an example of each kind of misplay. */
#pragma once

#include "contract/check.h"
#include "rules/misplay.h"

/* Whether the check has failed, and someone will read its counterexample. */
static inline bool faults_are_wanted(const Check *check) {
    return check->status == CHECK_FAILED && check->counterexample && check->show;
}

/* The entry of one kind, or NULL. */
json_t *faults_find(const Check *check, Misplay kind);

/* Adds an entry, unless there is one of that kind. `note` is whole lines of text.
 */
json_t *faults_add(Check *check, Misplay kind, const PortValues *got, const char *note);

/* Names the kinds in the check's detail, and puts the examples before the counterexample's text.
 * A failure of no known kind is listed as a wrong output. */
void faults_conclude(Check *check);
