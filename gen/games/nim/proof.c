#include "games/nim/proof.h"

#include "contract/claim.h"
#include "formal/heap_terms.h"

typedef struct {
    const NimShape *shape;
    const Smt *smt;
    HeapTerms heaps;
    Check *check;
    Z3_ast sum; /* of the board */
} Proof;

static Z3_ast flag(const Proof *p, const char *port) {
    return smt_bit(p->smt, port, 0);
}

static Z3_ast nonzero(const Proof *p, Z3_ast word) {
    return smt_not(p->smt, smt_is(p->smt, word, 0));
}

static Z3_ast less_one(const Proof *p, Z3_ast word) {
    return Z3_mk_bvsub(p->smt->z, word, smt_number(p->smt, 1, p->shape->bits));
}

static Z3_ast masked(const Proof *p, Z3_ast word, Z3_ast mask) {
    return Z3_mk_bvand(p->smt->z, word, mask);
}

static Z3_ast one_hot(const Proof *p, Z3_ast word) {
    return smt_and(p->smt, nonzero(p, word), smt_is(p->smt, masked(p, word, less_one(p, word)), 0));
}

static bool claim(const Proof *p, const char *statement, Z3_ast given, Z3_ast holds) {
    return claim_prove(p->smt, p->check, statement, smt_implies(p->smt, given, holds));
}

static bool prove_legal(const Proof *p, Z3_ast given) {
    const Smt *smt = p->smt;
    Z3_ast shrinks = Z3_mk_bvult(smt->z, smt_port(smt, "size"), heap_terms_played(&p->heaps));
    return claim(p, "the move is legal, or zero on the empty board", given,
                 smt_if(smt, nonzero(p, smt_port(smt, "board")),
                        smt_and(smt, flag(p, "valid"), shrinks), heap_terms_no_move(&p->heaps)));
}

/* The nim-sum after the move. */
static Z3_ast sum_left(const Proof *p) {
    Z3_context z = p->smt->z;
    return Z3_mk_bvxor(z, p->sum,
                       Z3_mk_bvxor(z, heap_terms_played(&p->heaps), smt_port(p->smt, "size")));
}

static bool prove_verdict(const Proof *p, Z3_ast given) {
    return claim(p, "`winning` says whether the nim-sum is not 0", given,
                 heap_terms_verdict(&p->heaps, nonzero(p, p->sum)));
}

static bool prove_wins(const Proof *p, Z3_ast given) {
    return prove_verdict(p, given) &&
           claim(p, "the move leaves nim-sum 0 whenever one can",
                 smt_and(p->smt, given, nonzero(p, p->sum)), smt_is(p->smt, sum_left(p), 0));
}

/* Gives NULL, as a proof that has failed does. */
static const char *seek_faults(const Proof *p, Z3_ast won, Z3_ast leaves_lost) {
    const Smt *smt = p->smt;
    Z3_ast shrinks = Z3_mk_bvult(smt->z, smt_port(smt, "size"), heap_terms_played(&p->heaps));
    heap_terms_seek_faults(&p->heaps,
                           (HeapJudgement){smt_truth(smt, true), nonzero(p, smt_port(smt, "board")),
                                           shrinks, won, leaves_lost},
                           p->check);
    return NULL;
}

static const char *prove_restore(const Proof *p) {
    const Smt *smt = p->smt;
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    g_autoptr(GPtrArray) shrunk = g_ptr_array_new();
    for (int i = 0; i < p->shape->heaps; i++) {
        Z3_ast now = heap_term(&p->heaps, "board", i), before = heap_term(&p->heaps, "previous", i);
        g_ptr_array_add(changed, smt_not(smt, smt_eq(smt, now, before)));
        g_ptr_array_add(shrunk, Z3_mk_bvult(smt->z, now, before));
    }
    Z3_ast given = smt_and(smt, smt_is(smt, heap_terms_sum(&p->heaps, "previous"), 0),
                           smt_at_most(smt, changed, 1), smt_any(smt, shrunk));
    return prove_legal(p, smt_truth(smt, true)) &&
                   claim(p, "the move leaves nim-sum 0", given, smt_is(smt, sum_left(p), 0))
               ? "the move is legal and, under the assumption, leaves nim-sum 0"
               : NULL;
}

/* In misere play, a board is lost with nim-sum 0 if a heap has 2 or more, and else with 1. */
static const char *prove_misere(const Proof *p) {
    const Smt *smt = p->smt;
    Z3_ast large = smt_truth(smt, false), large_left = large,
           one = smt_number(smt, 1, p->shape->bits);
    for (int i = 0; i < p->shape->heaps; i++) {
        Z3_ast size = heap_term(&p->heaps, "board", i);
        Z3_ast left =
            smt_if(smt, smt_is(smt, smt_port(smt, "heap"), i), smt_port(smt, "size"), size);
        large = smt_or(smt, large, Z3_mk_bvugt(smt->z, size, one));
        large_left = smt_or(smt, large_left, Z3_mk_bvugt(smt->z, left, one));
    }
    Z3_ast won = smt_eq(smt, large, nonzero(p, p->sum)), always = smt_truth(smt, true);
    Z3_ast leaves_lost = smt_not(smt, smt_eq(smt, large_left, nonzero(p, sum_left(p))));
    return prove_legal(p, always) &&
                   claim(p, "`winning` says whether the board is won", always,
                         heap_terms_verdict(&p->heaps, won)) &&
                   claim(p, "the move leaves a lost board whenever one can",
                         smt_and(smt, won, flag(p, "valid")), leaves_lost)
               ? "the move is legal and leaves a board lost in misere play whenever one can"
               : seek_faults(p, won, leaves_lost);
}

/* Rollout j lasts the sum over the heaps of (h >> j) + (h mod 2^j) moves. The parity of that is
 * bit j of the nim-sum, and for j > 0 bit 0 added to it. */
static Z3_ast outcomes_of(const Proof *p, Z3_ast sum) {
    const Smt *smt = p->smt;
    Z3_ast above_0 = Z3_mk_bvnot(smt->z, smt_number(smt, 1, p->shape->bits));
    return smt_if(smt, smt_test(smt, sum, 0), Z3_mk_bvxor(smt->z, sum, above_0), sum);
}

/* One of the heap's two parts, h >> j and h mod 2^j, falls by 1 and the other stays. */
static Z3_ast shortens_rollout(const Proof *p, Z3_ast head, Z3_ast before, Z3_ast after) {
    const Smt *smt = p->smt;
    Z3_ast low_part = masked(p, before, less_one(p, head));
    return smt_or(smt,
                  smt_and(smt, Z3_mk_bvuge(smt->z, before, head),
                          smt_eq(smt, after, Z3_mk_bvsub(smt->z, before, head))),
                  smt_and(smt, nonzero(p, low_part), smt_eq(smt, after, less_one(p, before))));
}

static const char *prove_policy(const Proof *p) {
    Z3_ast head = smt_port(p->smt, "head");
    Z3_ast shortens =
        shortens_rollout(p, head, heap_terms_played(&p->heaps), smt_port(p->smt, "size"));
    bool proved = prove_legal(p, one_hot(p, head)) &&
                  claim(p, "the move shortens the rollout by exactly 1",
                        smt_and(p->smt, one_hot(p, head), flag(p, "valid")), shortens);
    return proved ? "the move is legal and shortens the rollout by exactly 1" : NULL;
}

static Z3_ast state(const Proof *p, const char *name, char when) {
    g_autofree char *port = g_strdup_printf("%s_%c", name, when);
    return smt_port(p->smt, port);
}

static Z3_ast state_flag(const Proof *p, const char *name, char when) {
    return smt_is(p->smt, state(p, name, when), 1);
}

/* Of the state before ('q') or after ('d') a tick. `owed` is the XOR of the outcomes of the board
 * and of the working board: the parity of the moves that lead from one to the other. */
static Z3_ast invariant(const Proof *p, char when) {
    const Smt *smt = p->smt;
    Z3_ast head = state(p, "head", when), stored = state(p, "stored", when);
    Z3_ast outcomes = outcomes_of(p, p->sum);
    Z3_ast work_sum = heap_terms_sum(&p->heaps, when == 'q' ? "work_q" : "work_d");
    Z3_ast owed = Z3_mk_bvxor(smt->z, outcomes, outcomes_of(p, work_sum));
    Z3_ast under_way = smt_and(
        smt, smt_not(smt, state_flag(p, "stopped", when)),
        smt_eq(smt, state_flag(p, "parity", when), nonzero(p, masked(p, owed, head))),
        smt_implies(smt, state_flag(p, "finished", when), smt_is(smt, state(p, "work", when), 0)),
        smt_eq(smt, stored, masked(p, outcomes, less_one(p, head))),
        p->shape->early ? smt_is(smt, stored, 0) : smt_truth(smt, true));
    Z3_ast first_one = masked(p, outcomes, Z3_mk_bvneg(smt->z, outcomes));
    Z3_ast complete = smt_eq(smt, stored, p->shape->early ? first_one : outcomes);
    return smt_and(smt, one_hot(p, head),
                   smt_implies(smt, state_flag(p, "running", when), under_way),
                   smt_implies(smt, state_flag(p, "stopped", when), complete));
}

/* A later head, then the mark that the rollout is over, then a smaller board: a run ends. */
static Z3_ast progresses(const Proof *p) {
    const Smt *smt = p->smt;
    Z3_ast was_finished = state_flag(p, "finished", 'q');
    Z3_ast within = smt_and(
        smt, smt_eq(smt, state(p, "head", 'd'), state(p, "head", 'q')), smt_not(smt, was_finished),
        smt_or(smt, state_flag(p, "finished", 'd'),
               Z3_mk_bvult(smt->z, state(p, "work", 'd'), state(p, "work", 'q'))));
    Z3_ast later = Z3_mk_bvugt(smt->z, state(p, "head", 'd'), state(p, "head", 'q'));
    return smt_or(smt, state_flag(p, "stopped", 'd'),
                  smt_and(smt, state_flag(p, "running", 'd'), smt_or(smt, later, within)));
}

static bool prove_tick(const Proof *p) {
    const Smt *smt = p->smt;
    Z3_ast restart = smt_or(smt, flag(p, "rst"), flag(p, "start"));
    Z3_ast steady = smt_and(smt, smt_not(smt, restart), invariant(p, 'q'));
    Z3_ast starts = smt_eq(smt, flag(p, "running_d"), smt_not(smt, flag(p, "rst")));
    return claim(p, "`rst` and `start` establish the invariant", restart,
                 smt_and(smt, invariant(p, 'd'), starts)) &&
           claim(p, "a tick keeps the invariant", steady, invariant(p, 'd')) &&
           claim(p, "every run ends", smt_and(smt, steady, flag(p, "running_q")), progresses(p));
}

static const char *prove_controller(const Proof *p) {
    const Smt *smt = p->smt;
    Z3_ast shown = smt_and(smt, smt_eq(smt, flag(p, "done"), flag(p, "stopped_q")),
                           smt_eq(smt, smt_port(smt, "outcomes"), smt_port(smt, "stored_q")));
    Z3_ast done = smt_and(smt, flag(p, "stopped_q"), invariant(p, 'q'));
    if (!prove_tick(p) || !claim(p, "the outputs show the state", smt_truth(smt, true), shown))
        return NULL;
    if (p->shape->early)
        return prove_verdict(p, done) ? "by induction, a run ends with the right verdict" : NULL;
    return prove_legal(p, smt_truth(smt, true)) && prove_wins(p, done)
               ? "by induction, a run ends with a legal move that leaves nim-sum 0 whenever one can"
               : NULL;
}

/* What was proved, or NULL. */
static const char *prove(const Proof *p) {
    const Smt *smt = p->smt;
    Z3_ast always = smt_truth(smt, true);
    switch (p->shape->circuit) {
    case NIM_POLICY:
        return prove_policy(p);
    case NIM_RESTORE:
        return prove_restore(p);
    case NIM_TICK:
        return prove_tick(p) ? "by induction, a run ends with the true outcomes" : NULL;
    case NIM_CONTROLLER:
        return prove_controller(p);
    case NIM_READOUT:
        return prove_legal(p, always) &&
                       prove_wins(p, smt_eq(smt, smt_port(smt, "outcomes"), outcomes_of(p, p->sum)))
                   ? "the move is legal and, on the true outcomes, leaves nim-sum 0 whenever one "
                     "can"
                   : NULL;
    default:
        if (p->shape->misere)
            return prove_misere(p);
        return prove_legal(p, always) && prove_wins(p, always)
                   ? "the move is legal and leaves nim-sum 0 whenever one can"
                   : seek_faults(p, nonzero(p, p->sum), smt_is(smt, sum_left(p), 0));
    }
}

void nim_prove(const NimShape *shape, const Net *circuit, Check *check) {
    g_autoptr(Smt) smt = smt_new(circuit);
    Proof proof = {shape, smt, {smt, shape->heaps, shape->bits}, check, NULL};
    proof.sum = heap_terms_sum(&proof.heaps, "board");
    check->tool = "z3";
    const char *proved = prove(&proof);
    if (proved)
        check_conclude(check, CHECK_PROVED, "%s", proved);
}

void nim_prove_bound(int bits, Check *check) {
    g_autoptr(Smt) smt = smt_new(NULL);
    Z3_context z = smt->z;
    Z3_ast size = Z3_mk_zero_ext(z, 1, Z3_mk_fresh_const(z, "size", Z3_mk_bv_sort(z, bits)));
    Z3_ast within = smt_truth(smt, true);
    for (int j = 0; j < bits; j++) {
        Z3_ast length =
            Z3_mk_bvadd(z, Z3_mk_bvlshr(z, size, smt_number(smt, j, bits + 1)),
                        Z3_mk_bvand(z, size, smt_number(smt, (UINT64_C(1) << j) - 1, bits + 1)));
        within = smt_and(smt, within, smt_not(smt, smt_test(smt, length, bits)));
    }
    g_auto(Solver) solver = solver_new(smt, "QF_BV");
    solver_assert(&solver, smt_not(smt, within));
    Z3_lbool refuted = solver_check(&solver, check->deadline);
    check_conclude(check,
                   refuted == Z3_L_FALSE  ? CHECK_PROVED
                   : refuted == Z3_L_TRUE ? CHECK_FAILED
                                          : CHECK_UNDECIDED,
                   "one heap adds fewer than 2^B moves to a rollout");
}
