#include "formal/heap_terms.h"

#include "contract/claim.h"

Z3_ast heap_term(const HeapTerms *heaps, const char *port, int index) {
    return smt_field(heaps->smt, port, index * heaps->bits, heaps->bits);
}

/* A tree, as a solver follows a long chain of XORs badly. */
Z3_ast heap_terms_xor(const Smt *smt, const Z3_ast *words, int count) {
    if (count == 1)
        return words[0];
    int half = 1 << (g_bit_storage(count - 1) - 1);
    return Z3_mk_bvxor(smt->z, heap_terms_xor(smt, words, half),
                       heap_terms_xor(smt, words + half, count - half));
}

static Z3_ast *all_heaps(const HeapTerms *heaps, const char *port) {
    Z3_ast *words = g_new0(Z3_ast, heaps->count);
    for (int i = 0; i < heaps->count; i++)
        words[i] = heap_term(heaps, port, i);
    return words;
}

Z3_ast heap_terms_sum(const HeapTerms *heaps, const char *port) {
    g_autofree Z3_ast *words = all_heaps(heaps, port);
    return heap_terms_xor(heaps->smt, words, heaps->count);
}

static Z3_ast select_word(const HeapTerms *heaps, const Z3_ast *words, int first, int index_bits) {
    const Smt *smt = heaps->smt;
    if (first >= heaps->count)
        return Z3_mk_int(smt->z, 0, Z3_get_sort(smt->z, words[0]));
    if (index_bits == 0)
        return words[first];
    int bit = index_bits - 1;
    return smt_if(smt, smt_bit(smt, "heap", bit),
                  select_word(heaps, words, first + (1 << bit), bit),
                  select_word(heaps, words, first, bit));
}

Z3_ast heap_terms_named(const HeapTerms *heaps, const Z3_ast *words) {
    return select_word(heaps, words, 0, net_find_port(heaps->smt->circuit, "heap")->bus.width);
}

Z3_ast heap_terms_played(const HeapTerms *heaps) {
    g_autofree Z3_ast *words = all_heaps(heaps, "board");
    return heap_terms_named(heaps, words);
}

Z3_ast heap_terms_no_move(const HeapTerms *heaps) {
    const Smt *smt = heaps->smt;
    return smt_and(smt, smt_not(smt, smt_bit(smt, "valid", 0)),
                   smt_is(smt, smt_port(smt, "heap"), 0), smt_is(smt, smt_port(smt, "size"), 0));
}

Z3_ast heap_terms_verdict(const HeapTerms *heaps, Z3_ast won) {
    const Smt *smt = heaps->smt;
    return net_find_port(smt->circuit, "winning") ? smt_eq(smt, smt_bit(smt, "winning", 0), won)
                                                  : smt_truth(smt, true);
}

void heap_terms_seek_faults(const HeapTerms *heaps, HeapJudgement is, Check *check) {
    const Smt *smt = heaps->smt;
    Z3_ast valid = smt_bit(smt, "valid", 0);
    const Z3_ast occurs[MISPLAYS] = {
        [MISPLAY_NO_MOVE] = smt_and(smt, is.can_move, smt_not(smt, valid)),
        [MISPLAY_ILLEGAL] = smt_if(smt, is.can_move, smt_and(smt, valid, smt_not(smt, is.takes)),
                                   smt_not(smt, heap_terms_no_move(heaps))),
        [MISPLAY_LOST_VALUE] = smt_and(smt, is.won, valid, is.takes, smt_not(smt, is.leaves_lost)),
        [MISPLAY_WRONG_WINNING] = smt_not(smt, heap_terms_verdict(heaps, is.won)),
    };
    for (Misplay kind = 0; kind < MISPLAYS; kind++)
        if (occurs[kind])
            claim_seek_fault(smt, smt->circuit, check, kind, smt_and(smt, is.given, occurs[kind]));
}
