/* Proofs about subtraction games, and the terms that they use. */
#pragma once

#include "contract/check.h"
#include "formal/heap_terms.h"
#include "plygate/subtraction.h"

/* A heap's size modulo a number, as a term that Z3 can reason about at 64 bits. A term of `width`
 * bits for each heap on `board`; free the array with g_free. `width` holds twice the modulus. That
 * each is below the modulus, as it is made to be, is added to `lemmas`. */
Z3_ast *residue_terms(const HeapTerms *heaps, uint32_t modulus, int width, GPtrArray *lemmas,
                      Check *check);

/* Z3's proofs that the circuit of a subtraction game plays to win. The values are those of the
 * reference model, which has seen their window repeat. */
void subtraction_prove(const PlygateSubtraction *game, int bits, const Net *circuit, Check *check);

/* For one heap of up to `largest` stones. More must give zero on every output. */
void subtraction_prove_bounded(const PlygateMoves *moves, int bits, size_t largest,
                               const Net *circuit, Check *check);
