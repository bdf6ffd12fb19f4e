/* Z3's proofs that the circuit of a subtraction game plays to win. */
#pragma once

#include "contract/check.h"
#include "plygate/subtraction.h"

/* The values are those of the reference model, which has seen their window repeat. */
void subtraction_prove(const PlygateSubtraction *game, int bits, const Net *circuit, Check *check);

/* For one heap of up to `largest` stones. More must give zero on every output. */
void subtraction_prove_bounded(const PlygateMoves *moves, int bits, size_t largest,
                               const Net *circuit, Check *check);
