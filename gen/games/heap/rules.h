/* Nim or a subtraction game as Rules. A state is the port `board`, and above it a bit that is set
 * at the second side's turn. Moves are numbered as plygate_heap_moves has it. */
#pragma once

#include "base/bits.h"
#include "plygate/search.h"
#include "rules/rules.h"

/* Every board is a start, so only so small a game can be listed. */
enum { HEAP_MOST_LISTED_BITS = 24 };

typedef struct {
    Rules rules;
    PlygateHeapGame game;
    PlygateMoves amounts; /* none in Nim */
    Move each;            /* moves on one heap; 0 where there are too many to number */
} HeapRules;

/* `amounts` is NULL for Nim. The struct may not move afterwards. */
void heap_rules_init(HeapRules *heap, int heaps, int bits, bool misere,
                     const PlygateMoves *amounts);

static inline const HeapRules *heap_rules(const Rules *rules) {
    return (const HeapRules *)rules;
}

static inline uint64_t heap_size(const Rules *rules, const uint64_t *state, size_t heap) {
    int bits = heap_rules(rules)->game.bits;
    return bits_field(state, heap * bits, bits);
}

/* The least that a move takes. */
static inline uint64_t heap_least(const Rules *rules) {
    return heap_rules(rules)->game.moves ? heap_rules(rules)->amounts.amount[0] : 1;
}

Status heap_status(const Rules *rules, const uint64_t *state);

/* Takes stones from a heap. False if the rules allow no such move. */
bool heap_take(const Rules *rules, const uint64_t *state, uint64_t heap, uint64_t amount,
               uint64_t *next);

/* What a numbered move takes; 0 if it is illegal in Nim. */
uint64_t heap_amount(const Rules *rules, const uint64_t *state, Move move);

/* The move on a core's outputs. */
PlygateHeapMove heap_answer(const Rules *rules, const uint64_t *outputs);

RulesTransition heap_transition(const PlygateHeapGame *game);
extern const RulesGates heap_gates;
extern const RulesNotation heap_notation;
