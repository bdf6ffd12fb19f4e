#include "formal/subtraction_proof.h"

#include "contract/claim.h"

/* Sizes are widened to WIDE bits, which hold any amount too. */
enum { WIDE = 64, VALUE_BITS = 11 };

typedef struct {
    HeapTerms heaps;
    const PlygateMoves *moves;
    Check *check;
    Z3_ast given;
} Proof;

static Z3_ast widened(const Proof *p, Z3_ast size) {
    return p->heaps.bits < WIDE ? Z3_mk_zero_ext(p->heaps.smt->z, WIDE - p->heaps.bits, size)
                                : size;
}

static Z3_ast below(const Proof *p, Z3_ast size, uint64_t bound) {
    const Smt *smt = p->heaps.smt;
    return Z3_mk_bvult(smt->z, widened(p, size), smt_number(smt, bound, WIDE));
}

/* values[index], for an index below `count`. */
static Z3_ast lookup(const Smt *smt, Z3_ast index, const uint16_t *values, size_t count) {
    if (count == 1)
        return smt_number(smt, values[0], VALUE_BITS);
    int bit = (int)g_bit_storage(count - 1) - 1;
    size_t half = (size_t)1 << bit;
    return smt_if(smt, smt_test(smt, index, bit), lookup(smt, index, values + half, count - half),
                  lookup(smt, index, values, half));
}

static Z3_ast takes(const Proof *p, uint32_t amount) {
    const Smt *smt = p->heaps.smt;
    Z3_ast held = heap_terms_played(&p->heaps);
    Z3_ast left = Z3_mk_bvsub(smt->z, widened(p, held), smt_number(smt, amount, WIDE));
    return smt_and(smt, smt_not(smt, below(p, held, amount)),
                   smt_eq(smt, widened(p, smt_port(smt, "size")), left));
}

static bool claim(const Proof *p, const char *statement, Z3_ast holds) {
    return claim_prove(p->heaps.smt, p->check, statement,
                       smt_implies(p->heaps.smt, p->given, holds));
}

/* `sum` and `sum_left` are the XOR of the heaps' values before and after the move. */
static bool prove_play(const Proof *p, Z3_ast sum, Z3_ast sum_left) {
    const Smt *smt = p->heaps.smt;
    g_autoptr(GPtrArray) stuck = g_ptr_array_new();
    g_autoptr(GPtrArray) ways = g_ptr_array_new();
    for (int i = 0; i < p->heaps.count; i++)
        g_ptr_array_add(stuck, below(p, heap_term(&p->heaps, "board", i), p->moves->amount[0]));
    for (int m = 0; m < p->moves->count; m++)
        g_ptr_array_add(ways, takes(p, p->moves->amount[m]));
    Z3_ast won = smt_not(smt, smt_is(smt, sum, 0));
    bool proved = claim(p, "the move is legal, or zero where there is none",
                        smt_if(smt, smt_all(smt, stuck), heap_terms_no_move(&p->heaps),
                               smt_and(smt, smt_bit(smt, "valid", 0), smt_any(smt, ways)))) &&
                  claim(p, "`winning` says whether the position is won",
                        heap_terms_verdict(&p->heaps, won)) &&
                  claim(p, "the move leaves a lost position whenever one can",
                        smt_implies(smt, won, smt_is(smt, sum_left, 0)));
    if (!proved)
        heap_terms_seek_faults(&p->heaps,
                               (HeapJudgement){p->given, smt_not(smt, smt_all(smt, stuck)),
                                               smt_any(smt, ways), won, smt_is(smt, sum_left, 0)},
                               p->check);
    return proved;
}

/* Of `size`, which is `taken` less than a size that has `residue`. */
static Z3_ast value_term(const Proof *p, const PlygateSubtraction *game, Z3_ast size,
                         Z3_ast residue, uint32_t taken) {
    const Smt *smt = p->heaps.smt;
    g_autofree uint16_t *cycle = g_new(uint16_t, game->period);
    for (uint64_t late = game->preperiod; late < game->preperiod + game->period; late++)
        cycle[(late + taken) % game->period] = game->value[late];
    Z3_ast periodic = lookup(smt, residue, cycle, game->period);
    if (game->preperiod == 0)
        return periodic;
    return smt_if(smt, below(p, size, game->preperiod),
                  lookup(smt, widened(p, size), game->value, game->preperiod), periodic);
}

void subtraction_prove(const PlygateSubtraction *game, int bits, const Net *circuit, Check *check) {
    g_autoptr(Smt) smt = smt_new(circuit);
    Proof p = {{smt, (int)game->heaps, bits}, &game->moves, check, NULL};
    g_autoptr(GPtrArray) lemmas = g_ptr_array_new();
    g_autofree Z3_ast *residues =
        residue_terms(&p.heaps, game->period, (int)g_bit_storage(game->period) + 1, lemmas, check);
    g_autofree Z3_ast *values = g_new0(Z3_ast, p.heaps.count);
    p.given = smt_all(smt, lemmas);
    for (int i = 0; i < p.heaps.count; i++)
        values[i] = value_term(&p, game, heap_term(&p.heaps, "board", i), residues[i], 0);
    Z3_ast residue = heap_terms_named(&p.heaps, residues),
           before = heap_terms_named(&p.heaps, values);
    Z3_ast after = before, sum = heap_terms_xor(smt, values, p.heaps.count);
    for (int m = 0; m < game->moves.count; m++) {
        uint32_t amount = game->moves.amount[m];
        after = smt_if(smt, takes(&p, amount),
                       value_term(&p, game, smt_port(smt, "size"), residue, amount), after);
    }
    if (prove_play(&p, sum, Z3_mk_bvxor(smt->z, sum, Z3_mk_bvxor(smt->z, before, after))))
        check_conclude(check, CHECK_PROVED,
                       "on all 2^%d boards, the move is legal and wins whenever one can",
                       p.heaps.count * bits);
}

void subtraction_prove_bounded(const PlygateMoves *moves, int bits, size_t largest,
                               const Net *circuit, Check *check) {
    g_autoptr(Smt) smt = smt_new(circuit);
    g_autofree uint16_t *won = g_new(uint16_t, largest + 1);
    plygate_subtraction_values(moves, false, won, largest + 1);
    Proof p = {{smt, 1, bits}, moves, check, NULL};
    Z3_ast board = smt_port(smt, "board");
    p.given = below(&p, board, largest + 1);
    Z3_ast silent = smt_and(smt, heap_terms_no_move(&p.heaps),
                            heap_terms_verdict(&p.heaps, smt_truth(smt, false)));
    if (claim_prove(smt, check, "every output is zero above max_heap",
                    smt_or(smt, p.given, silent)) &&
        prove_play(&p, lookup(smt, widened(&p, board), won, largest + 1),
                   lookup(smt, widened(&p, smt_port(smt, "size")), won, largest + 1)))
        check_conclude(check, CHECK_PROVED,
                       "up to %zu stones, the move is legal and wins whenever one can", largest);
}
