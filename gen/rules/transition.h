/* A game's rules as gates. The referee, lookahead and the proof obligations are all built from this
 * one description, on the state and move encodings of docs/guides/interfaces.md.
 *
 * A state bus holds the `state_bits` of that encoding. Wires that are derived from them may follow,
 * such as a board's free squares; `step` updates those too, so they are computed only once. */
#pragma once

#include "net/net.h"
#include "rules/expansion.h"

typedef struct Rules Rules;

typedef struct {
    Wire turn;  /* the second player is to move */
    Bus result; /* an Outcome */
} StatusWires;

/* A move as the referee's port has it or, if `indexed`, as RulesTransition.index gives it. An index
 * means the same in every state, so a search can count through them: it is a column and not a
 * square under gravity, and an amount and not a size in a subtraction game. */
typedef struct {
    Bus bits;
    bool indexed;
} MoveWires;

/* One move from an unfinished state. The other fields are meaningful only if `legal` is set. */
typedef struct {
    Wire legal;
    Wire wins, loses, draws; /* the move ends the game, with this result for the side that moves */
    Wire again;              /* if play goes on, the same side moves next */
    Bus next;
} Transition;

/* What a step has to build besides `legal`. */
typedef enum {
    STEP_NEXT = 1,
    STEP_RESULT = 2, /* `wins`, `loses`, `draws` and `again`, as `status` would judge `next` */

    /* The move is a constant in an unrolled search. If `legal` is constant 0, nothing else is
     * built. The search takes a state without moves as drawn, so `draws` may omit a full board,
     * and `wins` and `loses` include a side that is left without a move. */
    STEP_UNROLLED = 4,
} StepParts;

typedef struct {
    int state_bits, move_bits, index_bits;
    bool impartial; /* the top bit of the state is the turn, and no step depends on it */

    /* Optional: appends the derived wires to the bits of a state. */
    Bus (*derive)(const Rules *rules, Net *net, Bus bits);

    /* Optional: the index of a move, where that is not its number. */
    uint64_t (*index)(const Rules *rules, Move move);

    Wire (*is_start)(const Rules *rules, Net *net, Bus state);
    StatusWires (*status)(const Rules *rules, Net *net, Bus state);
    Transition (*step)(const Rules *rules, Net *net, Bus state, MoveWires move, StepParts parts);
} RulesTransition;

/* The step for a constant move, in a search that has `plies` left, including this one. With 0 plies
 * it gives only `legal`, and with 1 everything but `next`. */
Transition rules_step(const Rules *rules, Net *net, Bus state, Move move, int plies);

/* Adds the ports and the logic of a rules module to an empty net:
 *
 *     input state, move;  output start, turn, result, legal, next */
void transition_build_module(const Rules *rules, Net *net);

/* For `step`: whether anything is left to build after `legal`. */
static inline bool step_needs_more(const Transition *step, StepParts parts) {
    return parts & (STEP_NEXT | STEP_RESULT) && !(parts & STEP_UNROLLED && step->legal == WIRE_0);
}

/* For `step`: fills in the result from the status of `step->next`. `turn` is the mover's. */
void transition_set_result(const Rules *rules, Net *net, Wire turn, Transition *step);

/* As bus_equals, but it allocates nothing if a constant bit differs. */
Wire move_equals(Net *net, Bus bits, uint64_t value);
