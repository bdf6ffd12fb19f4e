/* A rules module as a search core sees it. The moves of a position are evaluated in batches, with
 * a move in each lane. */
#include "model_reader.h"

#include <assert.h>

typedef struct {
    State state;
    bool turn;
    uint8_t result;
    int batch; /* the one that `legal` describes, or -1 */
    uint64_t legal;
    bool has_next; /* for that batch */
    uint64_t next[MOST_STATE_BITS];
} Position;

typedef struct {
    RulesModule *module;
    Position path[CORE_MOST_DEPTH + 1], *at;
    bool loaded; /* the lanes hold the current position */
} CoreModule;

static void fill_lanes(CoreModule *own) {
    if (!own->loaded)
        plygate_module_load(own->module, &own->at->state, 1);
    own->loaded = true;
}

static void enter(CoreModule *own, Position *at, State state) {
    own->at = at;
    own->loaded = false;
    at->state = state;
    at->batch = -1;
    fill_lanes(own);
    at->turn = lane_of(own->module, own->module->turn, 0);
    at->result = result_in(own->module, 0);
}

static void load(void *game, const uint32_t *inputs) {
    CoreModule *own = game;
    enter(own, own->path, state_of_vector(inputs, own->module->state_bits));
}

static bool is_over(void *game, int *value) {
    const Position *at = ((const CoreModule *)game)->at;
    *value = at->result == RESULT_DRAW ? 0 : at->result == won_by(at->turn) ? CORE_WIN : CORE_LOSS;
    return at->result != RESULT_OPEN;
}

static int score(void *game) {
    CoreModule *own = game;
    RulesModule *module = own->module;
    int value = 0;
    fill_lanes(own);
    plygate_module_run(module, module->score_cone);
    for (int k = module->score_bits - 1; k >= 0; k--) {
        int bit = lane_of(module, module->score[k], 0);
        value = 2 * value + (k == module->score_bits - 1 ? -bit : bit);
    }
    return own->at->turn ? -value : value;
}

static void try_batch(CoreModule *own, int batch) {
    fill_lanes(own);
    own->at->legal = plygate_module_try_moves(own->module, batch * LANES);
    own->at->batch = batch;
    own->at->has_next = false;
}

static bool is_legal(void *game, int move) {
    CoreModule *own = game;
    if (own->at->result != RESULT_OPEN)
        return false;
    if (own->at->batch != move / LANES)
        try_batch(own, move / LANES);
    return own->at->legal >> move % LANES & 1;
}

static bool play(void *game, int move) {
    CoreModule *own = game;
    RulesModule *module = own->module;
    Position *at = own->at;
    assert(at->batch == move / LANES && at < &own->path[CORE_MOST_DEPTH]);
    if (!at->has_next) {
        assert(own->loaded); /* is_legal has just tried this batch */
        plygate_module_run(module, module->next_cone.of_state);
        plygate_module_run(module, module->next_cone.of_move);
        for (int k = 0; k < module->state_bits; k++)
            at->next[k] = module->lanes[module->next[k]];
        at->has_next = true;
    }
    State next = {0};
    for (int k = 0; k < module->state_bits; k++)
        next.word[k / 64] |= (at->next[k] >> move % LANES & 1) << k % 64;
    enter(own, at + 1, next);
    return own->at->turn == at->turn;
}

static void undo(void *game) {
    CoreModule *own = game;
    own->at--;
    own->loaded = false;
}

/* The ports are `valid` and `move`. */
static void write_move(void *game, int move, bool winning, uint32_t *outputs) {
    (void)game;
    (void)winning;
    if (move >= 0)
        vector_put(outputs, 0, 2 * move + 1);
}

void plygate_core_take_module(Reader *r, Core *core) {
    static const CoreRules rules = {load, is_over, score, is_legal, play, undo, write_move};
    RulesModule *module = r->model->state.module;
    CoreModule *own = core->game = take(r, 1, sizeof *own);
    if (core->moves != module->moves)
        fail(r, "the model's search core does not have as many moves as its game");
    if (r->cause || !own)
        return;
    own->module = module;
    core->rules = &rules;
    core->input_bits = module->state_bits;
    core->output_bits = 1 + module->move_bits;
}
