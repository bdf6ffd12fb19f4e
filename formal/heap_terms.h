/* The board and the move of a heap game, as Z3 terms over a circuit's ports. */
#pragma once

#include "contract/check.h"
#include "smt/smt.h"

typedef struct {
    const Smt *smt;
    int count, bits;
} HeapTerms;

Z3_ast heap_term(const HeapTerms *heaps, const char *port, int index);

/* The XOR of a row of words, and of the heaps on a port. */
Z3_ast heap_terms_xor(const Smt *smt, const Z3_ast *words, int count);
Z3_ast heap_terms_sum(const HeapTerms *heaps, const char *port);

/* The one of `words`, or of the sizes on `board`, that the output `heap` names; or zero. */
Z3_ast heap_terms_named(const HeapTerms *heaps, const Z3_ast *words);
Z3_ast heap_terms_played(const HeapTerms *heaps);

/* `winning` says `won`, unless the circuit does without that port. */
Z3_ast heap_terms_verdict(const HeapTerms *heaps, Z3_ast won);

/* The outputs `valid`, `heap` and `size` are all zero. */
Z3_ast heap_terms_no_move(const HeapTerms *heaps);

/* What a core's answer is judged by. */
typedef struct {
    Z3_ast given;       /* the inputs that count */
    Z3_ast can_move;    /* the board has a legal move */
    Z3_ast takes;       /* `heap` and `size` are such a move */
    Z3_ast won;         /* the side to move wins */
    Z3_ast leaves_lost; /* after the move, the other side loses */
} HeapJudgement;

/* After a check has failed, adds an example of each kind of fault that the circuit has. */
void heap_terms_seek_faults(const HeapTerms *heaps, HeapJudgement is, Check *check);
