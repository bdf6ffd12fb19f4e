#include "contract/law.h"

#include "contract/claim.h"
#include "contract/faults.h"
#include "contract/good_proof.h"
#include "contract/obligations.h"

static void seek_faults(const Smt *smt, const Net *circuit, Check *check) {
    for (Misplay kind = 0; kind < MISPLAYS; kind++)
        claim_seek_fault(smt, circuit, check, kind, smt_bit(smt, "misplays", (int)kind));
}

/* A core that fails in play may have other faults, at inputs that play cannot reach. */
static void seek_unsafe_answers(const Contract *contract, const Net *circuit, Check *check) {
    if (!contract->rules->gates) {
        contract->game->class->prove_more(contract, circuit, check);
        return;
    }
    g_auto(Miter) miter = {0};
    if (!miter_build(contract->rules, circuit, (Obligations){.safe = true}, G_MAXINT64, &miter,
                     NULL))
        return;
    g_autoptr(Smt) smt = smt_new(miter.net);
    seek_faults(smt, circuit, check);
}

/* Counts each claim that Z3 proves in the check's cases. At any other it concludes the check. */
static bool prove_obligations(const Rules *rules, Obligations owed, const Net *circuit,
                              Check *check) {
    g_auto(Miter) miter = {0};
    g_autoptr(GError) cause = NULL;
    job_progress(check->job, "unrolling the rules");
    if (!miter_build(rules, circuit, owed, check->deadline, &miter, &cause)) {
        check_conclude(check, CHECK_UNDECIDED, "%s", cause->message);
        return false;
    }
    g_autoptr(Smt) smt = smt_new(miter.net);
    for (guint k = 0; k < miter.statements->len; k++)
        if (!claim_prove_of(smt, circuit, check, miter.statements->pdata[k],
                            smt_not(smt, smt_bit(smt, "broken", (int)k)))) {
            seek_faults(smt, circuit, check);
            return false;
        }
    return true;
}

static void excuse_unreachable(const Contract *contract, Check *check) {
    if (check->status != CHECK_FAILED)
        return;
    PortValues found = cases_at(check->replay, 0);
    if (!contract_excuses(contract, &found))
        return;
    g_clear_pointer(&check->counterexample, json_decref);
    g_clear_pointer(&check->replay, cases_free);
    check_conclude(check, CHECK_UNDECIDED,
                   "%s, on a board that play cannot reach; the game is too large to try the others",
                   check->detail);
}

static char *prove_by_rules(const Contract *contract, const Net *circuit, Check *check) {
    Promise promise = contract->promise;
    Obligations owed = {.safe = !contract->live_only,
                        .legal = true,
                        .win_plies = MAX(promise.plies, 1),
                        .loss_plies = promise.plies};
    if (!prove_obligations(contract->rules, owed, circuit, check) ||
        (contract->game->class->prove_more &&
         !contract->game->class->prove_more(contract, circuit, check))) {
        excuse_unreachable(contract, check);
        return NULL;
    }
    g_autofree char *name = promise_name(promise);
    return g_strconcat(name, promise.guarantee > GUARANTEE_LEGAL ? "" : " only: it may be beaten",
                       NULL);
}

/* The guarantee comes first, as it says most about a core that also fails on other inputs. */
static char *prove_by_solution(const Contract *contract, const Net *circuit, Check *check) {
    g_autofree char *shown =
        law_prove_by_play(contract->solution, contract->promise, circuit, check);
    uint64_t positions = check->cases;
    if (faults_are_wanted(check) && !contract->live_only)
        seek_unsafe_answers(contract, circuit, check);
    if (!shown ||
        (!contract->live_only &&
         !(contract->rules->gates
               ? prove_obligations(contract->rules, (Obligations){.safe = true}, circuit, check)
               : contract->game->class->prove_more(contract, circuit, check))))
        return NULL;
    check->cases = positions;
    return g_steal_pointer(&shown);
}

void law_prove_move(const Contract *contract, const Net *circuit, Check *check) {
    if (contract->game->class->prove) {
        contract->game->class->prove(contract, circuit, check);
        return;
    }
    check->tool = !contract->solution                              ? "z3"
                  : contract->live_only || !contract->rules->gates ? "play"
                                                                   : "z3+play";
    g_autofree char *shown =
        (contract->solution ? prove_by_solution : prove_by_rules)(contract, circuit, check);
    if (shown && contract->live_only)
        check_conclude(check, CHECK_PROVED, "%s; other inputs may give anything", shown);
    else if (shown)
        check_conclude(check, CHECK_PROVED, "%s; %s on every input", shown,
                       contract->rules->safety);
}

void law_prove(const Contract *contract, const Net *circuit, Check *check) {
    law_prove_move(contract, circuit, check);
    good_extend_proof(contract, circuit, check);
    faults_conclude(check);
}
