/* A rules module as an AND-inverter graph, which is evaluated on 64 lanes at once. */
#pragma once

#include "lookahead.h"
#include "retrograde.h"

enum { MOST_STATE_BITS = 256, MOST_MODULE_MOVE_BITS = 10, MOST_SCORE_BITS = 30, LANES = 64 };
enum { STATE_WORDS = MOST_STATE_BITS / 64 };

typedef struct {
    uint64_t word[STATE_WORDS]; /* the lowest first */
} State;

static inline bool state_bit(State state, int bit) {
    return state.word[bit / 64] >> bit % 64 & 1;
}

/* Ignores any bits of the vector past `bits`. */
static inline State state_of_vector(const uint32_t *vector, int bits) {
    State state = {0};
    for (int w = 0; 32 * w < bits; w++) {
        int spare = 32 * (w + 1) - bits;
        uint64_t word = spare > 0 ? vector[w] & UINT32_MAX >> spare : vector[w];
        state.word[w / 2] |= word << w % 2 * 32;
    }
    return state;
}

/* As in AIGER: twice a variable, plus 1 for its negation. Variable 0 is the constant 0; then come
 * the bits of `state`, those of `move`, and the gates. */
typedef uint32_t Literal;

typedef struct {
    Literal out, left, right;
} AndGate;

/* The gates that some outputs need, each after its inputs. */
typedef struct {
    int count;
    AndGate *gate;
} Cone;

/* The gates that depend on the state alone, and those that also depend on the move. */
typedef struct {
    Cone of_state, of_move;
} SplitCone;

typedef struct {
    Literal *image;
    Cone cone;
    uint16_t *move_image;
} Fold;

typedef struct Ply Ply;

typedef struct {
    int state_bits, move_bits, moves, signals, score_bits, folds, starts;
    Literal turn, result[2], legal, *next, *signal, score[MOST_SCORE_BITS];
    Fold *fold;
    State *start;
    const PlygateSearch *search;

    /* Each of the first three leaves out the gates of those before it. */
    Cone status_cone;
    SplitCone legal_cone, next_cone;
    Cone signal_cone, score_cone;
    uint64_t *lanes; /* by literal */

    Ply *line; /* the positions that the lookahead has passed through */
    int depth;
} RulesModule;

static inline Literal first_move_literal(const RulesModule *module) {
    return 2 * (1 + module->state_bits);
}

/* module_eval.c: set the inputs, run cones, and read lanes. */

void plygate_module_run(RulesModule *module, Cone cone);

/* Puts one state, or one move, in every lane. */
void plygate_module_set_state(RulesModule *module, State state);
void plygate_module_set_move(RulesModule *module, int move);

/* Puts a state in each of the first `count` lanes, and runs their status and the state's part of
 * `legal`. Returns the lanes where `result` is 0. */
uint64_t plygate_module_load(RulesModule *module, const State *states, int count);

/* After loading one state: tries the moves from `first` on, one in each lane, and returns the lanes
 * where `legal` holds. */
uint64_t plygate_module_try_moves(RulesModule *module, int first);
State plygate_module_read(const RulesModule *module, const Literal *bits, int lane);

static inline bool lane_of(const RulesModule *module, Literal literal, int lane) {
    return module->lanes[literal] >> lane & 1;
}

static inline uint8_t result_in(const RulesModule *module, int lane) {
    return (uint8_t)(lane_of(module, module->result[0], lane) +
                     2 * lane_of(module, module->result[1], lane));
}

/* As plygate_model_state_result, for up to LANES states. */
void plygate_module_results(RulesModule *module, const State *states, int count, bool *turn,
                            uint8_t *result);
bool plygate_module_next(RulesModule *module, State state, int move, State *next);

/* module_play.c: the lookahead, and the core's move. */

/* Makes room in `line` for the search, and for a lookahead of `plies`. Release `line` with free().
 * False if memory runs out. */
bool plygate_module_prepare(RulesModule *module, int plies);
Lookahead plygate_module_lookahead(RulesModule *module, State state);
int plygate_module_move(RulesModule *module, State state);

/* module_list.c: the positions that the starts reach. */

typedef struct {
    int words;       /* of a state */
    uint64_t *state; /* by vertex, in that many words each */
    uint32_t *slot;  /* a hash table of vertex + 1, with linear probing */
    uint32_t room, edge_room;
} StateIndex;

/* `graph` and `index` start zeroed, and the caller frees their arrays. False past the limits of
 * retrograde.h, or if memory runs out. */
bool plygate_module_list(RulesModule *module, GameGraph *graph, StateIndex *index);

/* The state's vertex, or -1. */
int plygate_state_index_find(const StateIndex *index, State state);
