#include "core/law.h"

#include "core/claim.h"
#include "core/faults.h"
#include "core/good_proof.h"
#include "core/obligations.h"
#include "core/outcome.h"

static void seek_faults(const Smt *smt, const Net *circuit, Check *check) {
    for (Misplay kind = 0; kind < MISPLAYS; kind++)
        claim_seek_fault(smt, circuit, check, kind, smt_bit(smt, "misplays", (int)kind));
}

/* A core that fails in play may have other faults, at inputs that play cannot reach. */
static void seek_unsafe_answers(const Core *core, const Net *circuit, Check *check) {
    if (!core->rules->gates) {
        core->class->prove_more(core, circuit, check);
        return;
    }
    g_auto(Miter) miter = {0};
    if (!miter_build(core->rules, circuit, (Obligations){.safe = true}, G_MAXINT64, &miter, NULL))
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

static void excuse_unreachable(const Core *core, Check *check) {
    if (check->status != CHECK_FAILED)
        return;
    PortValues found = cases_at(check->replay, 0);
    if (!core_excuses(core, &found))
        return;
    g_clear_pointer(&check->counterexample, json_decref);
    g_clear_pointer(&check->replay, cases_free);
    check_conclude(check, CHECK_UNDECIDED,
                   "%s, on a board that play cannot reach; the game is too large to try the others",
                   check->detail);
}

static char *prove_by_rules(const Core *core, const Net *circuit, Check *check) {
    Promise promise = core->promise;
    Obligations owed = {.safe = !core->live_only,
                        .legal = true,
                        .win_plies = MAX(promise.plies, 1),
                        .loss_plies = promise.plies};
    if (!prove_obligations(core->rules, owed, circuit, check) ||
        (core->class->prove_more && !core->class->prove_more(core, circuit, check))) {
        excuse_unreachable(core, check);
        return NULL;
    }
    g_autofree char *name = promise_name(promise);
    return g_strconcat(name, promise.guarantee > GUARANTEE_LEGAL ? "" : " only: it may be beaten",
                       NULL);
}

/* The guarantee comes first, as it says most about a core that also fails on other inputs. */
static char *prove_by_table(const Core *core, const Net *circuit, Check *check) {
    g_autofree char *shown = law_prove_by_play(core->table, core->promise, circuit, check);
    uint64_t positions = check->cases;
    if (faults_are_wanted(check) && !core->live_only)
        seek_unsafe_answers(core, circuit, check);
    if (!shown ||
        (!core->live_only &&
         !(core->rules->gates
               ? prove_obligations(core->rules, (Obligations){.safe = true}, circuit, check)
               : core->class->prove_more(core, circuit, check))))
        return NULL;
    check->cases = positions;
    return g_steal_pointer(&shown);
}

static void prove_move(const Core *core, const Net *circuit, Check *check) {
    if (core->class->prove) {
        core->class->prove(core, circuit, check);
        return;
    }
    check->tool = !core->table ? "z3" : core->live_only || !core->rules->gates ? "play" : "z3+play";
    g_autofree char *shown = (core->table ? prove_by_table : prove_by_rules)(core, circuit, check);
    if (shown && core->live_only)
        check_conclude(check, CHECK_PROVED, "%s; other inputs may give anything", shown);
    else if (shown)
        check_conclude(check, CHECK_PROVED, "%s; %s on every input", shown, core->rules->safety);
}

void law_prove(const Core *core, const Net *circuit, Check *check) {
    prove_move(core, circuit, check);
    good_extend_proof(core, circuit, check);
    faults_conclude(check);
    outcome_add_to_check(check);
}
