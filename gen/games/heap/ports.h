/* The ports that every heap game has: sampled, answered and judged. */
#pragma once

#include "base/bits.h"
#include "contract/contract.h"
#include "plygate/nim.h"

#define HEAP_PORT_NOTES                                                                            \
    "Heap i is board[i*%d +: %d]. A move is `valid`, `heap` and `size`, the heap's new size;\n"    \
    "with no legal move all three are zero.\n"

uint64_t random_word(GRand *random, int bits);

/* Empty, full and lone-heap boards first; then random ones, often sparse, small or balanced. */
void heaps_sample(const Sampling *sampling, int heaps, int bits, uint64_t *board);

void heaps_set_move(PortValues *values, PlygateHeapMove move);

/* A user's core may do without this port. */
void heaps_set_winning(PortValues *values, bool winning);

/* What the judgement of any move starts with: `valid` and `winning` are as expected, and the move
 * is zero or makes one of the heaps smaller. `board` is then the board after it. */
bool heaps_accept(const PortValues *got, const PortValues *expected, int heaps, int bits,
                  uint64_t *board);

/* The same in Verilog, with `more` to hold of a move where there is one. */
void heaps_condition(const Net *net, int heaps, int bits, const char *more, GString *expression);
