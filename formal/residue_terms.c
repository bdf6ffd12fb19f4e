/* The residue of a word is that of the sum of its halves' residues. Where simulation suggests
 * that some wires of the circuit hold a half's residue, and Z3 proves it, those wires stand for
 * it from then on, so that each proof spans one adder. A circuit without them is only slower. */
#include "formal/subtraction_proof.h"
#include "net/eval.h"

enum { SIGNATURE_BYTES = EVAL_WORDS * sizeof(uint64_t), FEWEST_BITS_MATCHED = 4 };

typedef struct {
    const Smt *smt;
    uint32_t modulus;
    int width;
    Check *check;
    Evaluator *evaluator;
    GHashTable *wires; /* the term of a wire or its inverse, by its values on random inputs */
} Matcher;

/* A term, and its value in each lane of the simulation. */
typedef struct {
    Z3_ast term;
    uint32_t value[EVAL_LANES];
} Residue;

static void simulate(Matcher *m) {
    const Net *net = m->smt->circuit;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (Wire wire = 0; wire < net_size(net); wire++) {
        uint64_t *words = evaluator_wire(m->evaluator, wire);
        for (int w = 0; net_gate(net, wire)->kind == GATE_SOURCE && w < 2 * EVAL_WORDS; w++)
            words[w / 2] = words[w / 2] << 32 | g_rand_int(random);
    }
    evaluator_run(m->evaluator);
    for (Wire wire = net_size(net); wire-- > 0;) {
        uint64_t words[EVAL_WORDS];
        memcpy(words, evaluator_wire(m->evaluator, wire), SIGNATURE_BYTES);
        Z3_ast term = m->smt->wires[wire];
        g_hash_table_insert(m->wires, g_bytes_new(words, SIGNATURE_BYTES), term);
        for (int w = 0; w < EVAL_WORDS; w++)
            words[w] = ~words[w];
        g_hash_table_insert(m->wires, g_bytes_new(words, SIGNATURE_BYTES), smt_not(m->smt, term));
    }
}

/* The wires that simulate as `residue` does, or NULL. */
static Z3_ast find_wires(const Matcher *m, const Residue *residue) {
    const Smt *smt = m->smt;
    Z3_ast word = NULL;
    for (int k = 0; k < m->width; k++) {
        uint64_t words[EVAL_WORDS] = {0};
        for (int lane = 0; lane < EVAL_LANES; lane++)
            words[lane / 64] |= (uint64_t)(residue->value[lane] >> k & 1) << lane % 64;
        g_autoptr(GBytes) signature = g_bytes_new(words, SIGNATURE_BYTES);
        Z3_ast wire = g_hash_table_lookup(m->wires, signature);
        if (!wire)
            return NULL;
        Z3_ast bit = smt_if(smt, wire, smt_number(smt, 1, 1), smt_number(smt, 0, 1));
        word = word ? Z3_mk_concat(smt->z, bit, word) : bit;
    }
    return word;
}

static Z3_ast in_range(const Matcher *m, Z3_ast term) {
    return Z3_mk_bvult(m->smt->z, term, smt_number(m->smt, m->modulus, m->width));
}

/* `known` is true of the halves. */
static void adopt_wires(const Matcher *m, Residue *residue, Z3_ast known) {
    Z3_ast wires = find_wires(m, residue);
    if (!wires)
        return;
    g_auto(Solver) solver = solver_new(m->smt, "QF_BV");
    solver_assert(&solver, known);
    solver_assert(&solver, smt_not(m->smt, smt_eq(m->smt, wires, residue->term)));
    if (solver_check(&solver, m->check->deadline) == Z3_L_FALSE) {
        residue->term = wires;
        m->check->cases++;
    }
}

/* Of `bits` times `weight`. */
static void reduce(const Matcher *m, Bus bits, uint32_t weight, Residue *residue) {
    const Smt *smt = m->smt;
    if (bits.width == 1) {
        const uint64_t *words = evaluator_wire(m->evaluator, bits.bit[0]);
        for (int lane = 0; lane < EVAL_LANES; lane++)
            residue->value[lane] = words[lane / 64] >> lane % 64 & 1 ? weight : 0;
        residue->term = smt_if(smt, smt->wires[bits.bit[0]], smt_number(smt, weight, m->width),
                               smt_number(smt, 0, m->width));
        return;
    }
    int half = 1 << (g_bit_storage(bits.width - 1) - 1);
    Residue high;
    reduce(m, (Bus){bits.bit, half, 0}, weight, residue);
    for (int k = 0; k < half; k++)
        weight = 2 * weight % m->modulus;
    reduce(m, (Bus){bits.bit + half, bits.width - half, 0}, weight, &high);
    for (int lane = 0; lane < EVAL_LANES; lane++)
        residue->value[lane] = (residue->value[lane] + high.value[lane]) % m->modulus;
    Z3_ast known = smt_and(smt, in_range(m, residue->term), in_range(m, high.term));
    Z3_ast sum = Z3_mk_bvadd(smt->z, residue->term, high.term);
    residue->term = smt_if(smt, in_range(m, sum), sum,
                           Z3_mk_bvsub(smt->z, sum, smt_number(smt, m->modulus, m->width)));
    if (bits.width >= FEWEST_BITS_MATCHED)
        adopt_wires(m, residue, known);
}

Z3_ast *residue_terms(const HeapTerms *heaps, uint32_t modulus, int width, GPtrArray *lemmas,
                      Check *check) {
    const Smt *smt = heaps->smt;
    g_autoptr(Evaluator) evaluator = evaluator_new(smt->circuit);
    g_autoptr(GHashTable) wires =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    Matcher m = {smt, modulus, width, check, evaluator, wires};
    Bus board = net_find_port(smt->circuit, "board")->bus;
    Z3_ast *terms = g_new(Z3_ast, heaps->count);
    simulate(&m);
    for (int i = 0; i < heaps->count; i++) {
        job_progress(check->job, "Z3 is following the residue of heap %d", i);
        Residue residue;
        reduce(&m, (Bus){board.bit + i * heaps->bits, heaps->bits, 0}, 1 % modulus, &residue);
        terms[i] = residue.term;
        g_ptr_array_add(lemmas, in_range(&m, residue.term));
    }
    return terms;
}
