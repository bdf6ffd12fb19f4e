/* Z3's proofs that a Nim circuit plays to win. */
#pragma once

#include "contract/check.h"
#include "games/nim/circuit.h"

void nim_prove(const NimShape *shape, const Net *circuit, Check *check);

/* That (h >> j) + (h mod 2^j) is below 2^bits, for every heap h and rollout j. */
void nim_prove_bound(int bits, Check *check);
