/* A statement about a circuit, put to Z3 on behalf of a check. */
#pragma once

#include "contract/check.h"
#include "rules/misplay.h"
#include "smt/smt.h"

/* Proves `holds` on every input, and counts it in the check's cases. Otherwise concludes the
 * check: as failed, with an input on which `statement` is false, or as undecided. */
bool claim_prove(const Smt *smt, Check *check, const char *statement, Z3_ast holds);

/* The same where the Smt holds a larger net with the inputs of `circuit`. A failure is shown on the
 * circuit's own ports. */
bool claim_prove_of(const Smt *smt, const Net *circuit, Check *check, const char *statement,
                    Z3_ast holds);

/* After a check has failed: if it has no fault of this kind yet, looks for an input on which
 * `occurs` holds, and adds it. */
void claim_seek_fault(const Smt *smt, const Net *circuit, Check *check, Misplay kind,
                      Z3_ast occurs);
