#include "contract/claim.h"

#include "contract/contract.h"
#include "contract/faults.h"
#include "net/eval.h"

enum { MOST_SECONDS_FOR_A_FAULT = 20 }; /* the verdict is known by then */

static PortValues *values_found(Solver *solver, const Net *circuit) {
    g_autoptr(PortValues) found = solver_values(solver);
    PortValues *values = values_new(circuit);
    values_take(values, found);
    values_evaluate(values);
    return values;
}

bool claim_prove(const Smt *smt, Check *check, const char *statement, Z3_ast holds) {
    return claim_prove_of(smt, smt->circuit, check, statement, holds);
}

bool claim_prove_of(const Smt *smt, const Net *circuit, Check *check, const char *statement,
                    Z3_ast holds) {
    job_progress(check->job, "Z3 is proving that %s", statement);
    g_auto(Solver) solver = solver_new(smt, "QF_BV");
    solver_assert(&solver, smt_not(smt, holds));
    Z3_lbool refuted = solver_check(&solver, check->deadline);
    if (refuted == Z3_L_FALSE) {
        check->cases++;
        return true;
    }
    if (refuted == Z3_L_UNDEF) {
        check_conclude(check, CHECK_UNDECIDED,
                       "Z3 ran out of time on the claim that %s; --timeout allows more", statement);
        return false;
    }
    g_autoptr(PortValues) values = values_found(&solver, circuit);
    check_conclude(check, CHECK_FAILED, "it is false that %s", statement);
    check_witness(check, values, NULL, NULL);
    return false;
}

void claim_seek_fault(const Smt *smt, const Net *circuit, Check *check, Misplay kind,
                      Z3_ast occurs) {
    static const char unfinished[] = "; Z3 ran out of time looking for more kinds of fault";
    if (!faults_are_wanted(check) || faults_find(check, kind))
        return;
    job_progress(check->job, "Z3 is looking for more kinds of fault");
    g_auto(Solver) solver = solver_new(smt, "QF_BV");
    solver_assert(&solver, occurs);
    gint64 soon = g_get_monotonic_time() + (gint64)MOST_SECONDS_FOR_A_FAULT * G_USEC_PER_SEC;
    Z3_lbool found = solver_check(&solver, MIN(check->deadline, soon));
    if (found == Z3_L_UNDEF && !strstr(check->detail, unfinished))
        check_conclude(check, CHECK_FAILED, "%s%s", check->detail, unfinished);
    if (found != Z3_L_TRUE)
        return;
    g_autoptr(PortValues) values = values_found(&solver, circuit);
    if (!contract_excuses(check->contract, values))
        faults_add(check, kind, values, "");
}
