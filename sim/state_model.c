/* What plygate/model.h answers for rules modules and graphs. */
#include "model_data.h"

#include <stdlib.h>
#include <string.h>

/* A move's score: WIN less the plies of its win, the negative of that for a loss, or 0. */
enum { WIN = 2 * MOST_POSITIONS };

/* Collects the allowed moves: their count, their mask, and whether `wanted` is among them. */
typedef struct {
    uint32_t *mask; /* or NULL */
    uint32_t wanted;
    bool has_wanted;
    int count;
} Allowed;

static void allow(Allowed *allowed, uint32_t move) {
    if (allowed->mask)
        allowed->mask[move / 32] |= UINT32_C(1) << move % 32;
    allowed->has_wanted |= move == allowed->wanted;
    allowed->count++;
}

static State state_from(const StateGame *game, const uint32_t *vector) {
    return state_of_vector(vector, game->state_bits);
}

/* NULL where there is none. A module must have been listed. */
static const Vertex *vertex_of(const StateGame *game, State state) {
    if (!game->module)
        return state.word[0] < game->graph.count ? &game->graph.vertex[state.word[0]] : NULL;
    int found = plygate_state_index_find(&game->index, state);
    return found < 0 ? NULL : &game->graph.vertex[found];
}

static void drop_listing(StateGame *game) {
    free(game->graph.vertex);
    free(game->graph.target);
    free(game->index.state);
    free(game->index.slot);
    game->graph = (GameGraph){0};
    game->index = (StateIndex){0};
}

void plygate_state_game_clear(StateGame *game) {
    if (!game->module)
        return;
    drop_listing(game);
    free(game->module->line);
}

static bool solve(StateGame *game) {
    if (game->progress == UNSOLVED) {
        bool listed =
            !game->module || plygate_module_list(game->module, &game->graph, &game->index);
        game->progress = listed && plygate_retrograde(&game->graph) ? SOLVED : TOO_LARGE;
        if (game->progress == TOO_LARGE && game->module)
            drop_listing(game);
    }
    return game->progress == SOLVED;
}

static bool promise_applies(const StateGame *game, bool turn) {
    return game->promise.plays != (turn ? PLYGATE_FIRST : PLYGATE_SECOND);
}

/* The score of the vertex's edge number k. */
static int score(const GameGraph *graph, const Vertex *from, uint32_t k) {
    const Vertex *to = &graph->vertex[graph->target[from->first + k]];
    if (to->winner == RESULT_OPEN)
        return 0;
    int size = WIN - (int)to->plies - 1;
    return to->winner == won_by(from->turn) ? size : -size;
}

/* Each part of a promise allows the moves from some score up. This is the highest such score. */
static int least_allowed_score(const StateGame *game, const Vertex *vertex) {
    PlygatePromise promise = game->promise;
    int best = -WIN;
    if (!promise_applies(game, vertex->turn))
        return -WIN;
    for (uint32_t k = 0; k < vertex->degree; k++) {
        int value = score(&game->graph, vertex, k);
        best = value > best ? value : best;
    }
    if (best >= WIN - promise.plies || (vertex->reachable && best == WIN - 1))
        return best;
    if (vertex->reachable && promise.guarantee >= PLYGATE_STRONG && best >= 0)
        return best == 0 || promise.guarantee == PLYGATE_FASTEST ? best : 1;
    int outlasts_plies = -WIN + promise.plies + 1;
    return best >= outlasts_plies ? outlasts_plies : -WIN;
}

static bool judge_graph(StateGame *game, State state, Allowed *allowed) {
    const Vertex *vertex = vertex_of(game, state);
    if (!vertex)
        return true;
    if (!solve(game))
        return false;
    int least = least_allowed_score(game, vertex);
    for (uint32_t k = 0; k < vertex->degree; k++)
        if (score(&game->graph, vertex, k) >= least)
            allow(allowed, k);
    return true;
}

static bool judge_module(StateGame *game, State state, Allowed *allowed) {
    RulesModule *module = game->module;
    bool marked[PLYGATE_MOST_MOVES], turn = false;
    uint8_t result = RESULT_OPEN;
    plygate_module_results(module, &state, 1, &turn, &result);
    if (result != RESULT_OPEN)
        return true;
    Lookahead lookahead = plygate_module_lookahead(module, state);
    int plies = promise_applies(game, turn) ? game->promise.plies : 0;
    /* A promise of legal moves depends on liveness only where some move wins at once. */
    bool needs_solution = promise_applies(game, turn) &&
                          (game->promise.guarantee >= PLYGATE_STRONG ||
                           (plies == 0 && plygate_lookahead_candidates(&lookahead, 1, marked)));
    if (needs_solution && !solve(game))
        return false;
    const Vertex *vertex = needs_solution ? vertex_of(game, state) : NULL;
    plygate_lookahead_allowed(&lookahead, vertex ? 0 : plies, marked);
    int least = vertex ? least_allowed_score(game, vertex) : 0;
    /* With a vertex the marked moves are the legal ones, and so are its edges in order. */
    for (int move = 0, edge = 0; move < module->moves; move++)
        if (marked[move] && (!vertex || score(&game->graph, vertex, edge++) >= least))
            allow(allowed, move);
    return true;
}

static bool judge(StateGame *game, const uint32_t *vector, Allowed *allowed) {
    State state = state_from(game, vector);
    return game->module ? judge_module(game, state, allowed) : judge_graph(game, state, allowed);
}

int plygate_model_state_bits(const PlygateModel *model) {
    return model->state.state_bits;
}

int plygate_model_move_bits(const PlygateModel *model) {
    return model->state.move_bits;
}

int plygate_model_state_move(PlygateModel *model, const uint32_t *state) {
    StateGame *game = &model->state;
    State at = state_from(game, state);
    if (game->module && model->core) {
        uint32_t outputs = 0; /* `valid`, and then `move` */
        plygate_core_answer(model, state, &outputs);
        return outputs & 1 ? (int)(outputs >> 1) : -1;
    }
    if (game->module)
        return plygate_module_move(game->module, at);
    return vertex_of(game, at) ? game->choice[at.word[0]] : -1;
}

bool plygate_model_state_is_live(PlygateModel *model, const uint32_t *state) {
    StateGame *game = &model->state;
    const Vertex *vertex = solve(game) ? vertex_of(game, state_from(game, state)) : NULL;
    return vertex && vertex->reachable && vertex->result == RESULT_OPEN;
}

int plygate_model_state_allowed(PlygateModel *model, const uint32_t *state, uint32_t *mask) {
    Allowed allowed = {.mask = mask};
    memset(mask, 0, (((size_t)1 << model->state.move_bits) + 31) / 32 * sizeof *mask);
    return judge(&model->state, state, &allowed) ? allowed.count : -1;
}

bool plygate_model_state_allows(PlygateModel *model, const uint32_t *state, bool valid,
                                uint32_t move) {
    Allowed allowed = {.wanted = move};
    if (model->state.state_bits == 0 || !judge(&model->state, state, &allowed))
        return false;
    return valid ? allowed.has_wanted : allowed.count == 0 && move == 0;
}

int plygate_model_state_next(PlygateModel *model, const uint32_t *state, uint32_t move,
                             uint32_t *next) {
    StateGame *game = &model->state;
    State at = state_from(game, state);
    if (game->module) {
        if (move >> game->move_bits || !plygate_module_next(game->module, at, (int)move, &at))
            return 0;
    } else {
        const Vertex *vertex = vertex_of(game, at);
        if (!vertex || move >= vertex->degree)
            return 0;
        at.word[0] = game->graph.target[vertex->first + move];
    }
    for (int w = 0; 32 * w < game->state_bits; w++)
        next[w] = (uint32_t)(at.word[w / 2] >> w % 2 * 32);
    return 1;
}

int plygate_model_state_result(PlygateModel *model, const uint32_t *state) {
    StateGame *game = &model->state;
    State at = state_from(game, state);
    if (!game->module) {
        const Vertex *vertex = vertex_of(game, at);
        return vertex ? vertex->result : RESULT_DRAW;
    }
    bool turn = false;
    uint8_t result = RESULT_OPEN;
    plygate_module_results(game->module, &at, 1, &turn, &result);
    return result;
}

PlygateValue plygate_model_state_value(PlygateModel *model, const uint32_t *state) {
    if (!plygate_model_state_is_live(model, state))
        return PLYGATE_VALUE_UNKNOWN;
    const Vertex *vertex = vertex_of(&model->state, state_from(&model->state, state));
    if (vertex->winner == won_by(vertex->turn))
        return PLYGATE_VALUE_WIN;
    return vertex->winner == won_by(!vertex->turn) ? PLYGATE_VALUE_LOSS : PLYGATE_VALUE_DRAW;
}
