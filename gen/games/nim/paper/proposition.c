#include "games/nim/paper/paper.h"
#include "games/nim/paper/trial.h"
#include "games/nim/proof.h"

#include <inttypes.h>

enum {
    MOST_PROVED_BITS = 256,
    PROOF_SECONDS = 20,
    EARLY_BOARDS = 2000,
    MOST_EARLY_HEAPS = 2000000
};

typedef enum { PROOF_POLICY, PROOF_READOUT, PROOF_BOUND, PROOFS } ProofKind;

/* The length gives the outcomes, as a length's parity is that of its terms. The controller's count
 * of ticks has no proof of its own. */
static const struct {
    const char *name, *statement;
    unsigned needs; /* a bit for each proof */
    const char *argument;
} parts[PARTS] = {
    [PART_LENGTH] = {"length", "rollout j lasts the sum of (h >> j) + (h mod 2^j) moves",
                     1 << PROOF_POLICY,
                     "Z3 shows that each step of the policy circuit shortens that by 1"},
    [PART_OUTCOMES] =
        {"outcomes", "outcome j is bit j of the nim-sum, plus bit 0 for j > 0", 1 << PROOF_POLICY,
         "from the length, as h >> j has the parity of bit j, and h mod 2^j of bit 0"},
    [PART_SUM] = {"sum", "the outcomes rebuild the nim-sum", 1 << PROOF_POLICY | 1 << PROOF_READOUT,
                  "Z3 shows that the readout circuit, on those outcomes, moves by the nim-sum"},
    [PART_BOUND] = {"bound", "the rollouts make M <= B*N*(2^B - 1) moves",
                    1 << PROOF_POLICY | 1 << PROOF_BOUND,
                    "Z3 shows that a heap adds under 2^B to a length"},
    [PART_EVALUATIONS] = {"evaluations", "a decision takes M + 2B + 2 evaluations", 0, NULL},
    [PART_WINS] = {"wins", "from a nim-sum other than 0, the player beats every opponent",
                   1 << PROOF_POLICY | 1 << PROOF_READOUT,
                   "Z3 shows that its move leaves nim-sum 0, which loses by Bouton's theorem"},
};

static CheckStatus prove(Job *job, int heaps, int bits, ProofKind kind) {
    Check check = {.name = "law",
                   .job = job,
                   .deadline = g_get_monotonic_time() + PROOF_SECONDS * G_TIME_SPAN_SECOND};
    NimShape shape = {heaps, bits, kind == PROOF_POLICY ? NIM_POLICY : NIM_READOUT};
    g_autoptr(Net) net = nim_build(&shape, ARCH_FPGA);
    if (kind == PROOF_BOUND)
        nim_prove_bound(bits, &check);
    else
        nim_prove(&shape, net, &check);
    check_clear(&check);
    return check.status;
}

static void report_part(Part part, const Trial *trial, const CheckStatus *proofs, Result *result) {
    bool by_z3 = parts[part].needs, failed = trial->faults[part];
    for (int kind = 0; kind < PROOFS; kind++) {
        by_z3 &= !(parts[part].needs >> kind & 1) || proofs[kind] == CHECK_PROVED;
        failed |= (parts[part].needs >> kind & 1) && proofs[kind] == CHECK_FAILED;
    }
    const char *status = failed ? "failed" : trial->exhaustive || by_z3 ? "proved" : "sampled";
    g_autofree char *method = by_z3
                                  ? g_strdup(parts[part].argument)
                                  : g_strdup_printf("run on %s%" PRIu64 " boards",
                                                    trial->exhaustive ? "all " : "", trial->boards);
    result_say(result, "%-8s %s\n         %s\n", status, parts[part].statement, method);
    json_push(json_object_get(result->json, "parts"),
              json_pack("{s:s, s:s, s:s, s:s}", "name", parts[part].name, "statement",
                        parts[part].statement, "status", status, "method", method));
    if (failed)
        result->status = EXIT_FAILED;
}

void proposition_check(Job *job, int heaps, int bits, uint32_t seed, Result *result) {
    Trial trial = trial_run(job, heaps, bits, seed);
    CheckStatus proofs[PROOFS] = {CHECK_UNDECIDED};
    for (int kind = 0; !trial.exhaustive && heaps * bits <= MOST_PROVED_BITS && kind < PROOFS;
         kind++)
        proofs[kind] = prove(job, heaps, bits, (ProofKind)kind);
    result_say(result, "Nim by rollouts, on N = %d heaps of B = %d bits\n\n", heaps, bits);
    json_put(result->json, "parts", json_array());
    for (Part part = 0; part < PARTS; part++)
        report_part(part, &trial, proofs, result);
    if (trial.most_stones) {
        result_say(result,
                   "\nA full run would not end, so the sampled boards have up to %" PRIu64
                   " stones.\n",
                   trial.most_stones);
        json_put(result->json, "most_stones", json_integer((json_int_t)trial.most_stones));
    }
    int boards = MIN(EARLY_BOARDS, MOST_EARLY_HEAPS / heaps / 2 * 2);
    double mean = trial_early_exit(heaps, bits, boards, seed);
    result_say(
        result,
        "\nEarly exit takes %.2f rollouts on average, on %d random boards of which half are lost.\n"
        "The published mean is 2.87, on 20 heaps of 4 bits.\n",
        mean, boards);
    json_put(result->json, "boards", json_integer((json_int_t)trial.boards));
    json_put(result->json, "exhaustive", json_boolean(trial.exhaustive));
    json_put(result->json, "mean_rollouts", json_real(mean));
    json_put(result->json, "ok", json_boolean(result->status == EXIT_HOLDS));
}
