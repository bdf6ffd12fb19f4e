#include "rules_module.h"

#include <stdlib.h>
#include <string.h>

/* A position on the lookahead's line. All its moves are tried when the first is asked for. */
struct Ply {
    State state;
    bool expanded;
    uint8_t step[PLYGATE_MOST_MOVES];
    State next[PLYGATE_MOST_MOVES];
};

bool plygate_module_prepare(RulesModule *module, int plies) {
    int deepest = plies > module->search->plies ? plies : module->search->plies;
    module->line = calloc(deepest + 2, sizeof *module->line);
    return module->line != NULL;
}

static Step step_to(bool mover, bool turn, uint8_t result) {
    if (result == RESULT_OPEN)
        return turn == mover ? STEP_AGAIN : STEP_PASSES;
    if (result == RESULT_DRAW)
        return STEP_DRAWS;
    return result == won_by(mover) ? STEP_WINS : STEP_LOSES;
}

static void expand(RulesModule *module, Ply *ply) {
    State next[PLYGATE_MOST_MOVES];
    int move[PLYGATE_MOST_MOVES], count = 0;
    ply->expanded = true;
    memset(ply->step, STEP_ILLEGAL, module->moves);
    if (!plygate_module_load(module, &ply->state, 1))
        return;
    bool mover = lane_of(module, module->turn, 0);
    plygate_module_run(module, module->next_cone.of_state);
    for (int first = 0; first < module->moves; first += LANES) {
        uint64_t legal = plygate_module_try_moves(module, first);
        if (legal)
            plygate_module_run(module, module->next_cone.of_move);
        for (; legal; legal &= legal - 1) {
            int lane = __builtin_ctzll(legal);
            next[count] = plygate_module_read(module, module->next, lane);
            move[count++] = first + lane;
        }
    }
    for (int done = 0; done < count; done += LANES) {
        bool turn[LANES];
        uint8_t result[LANES];
        int batch = count - done < LANES ? count - done : LANES;
        plygate_module_results(module, next + done, batch, turn, result);
        for (int i = 0; i < batch; i++) {
            ply->step[move[done + i]] = (uint8_t)step_to(mover, turn[i], result[i]);
            ply->next[move[done + i]] = next[done + i];
        }
    }
}

static Step play(void *opaque, int move, uint64_t *saved) {
    RulesModule *module = opaque;
    Ply *ply = &module->line[module->depth];
    if (!ply->expanded)
        expand(module, ply);
    if (ply->step[move] != STEP_ILLEGAL) {
        *saved = (uint64_t)module->depth++;
        ply[1].state = ply->next[move];
        ply[1].expanded = false;
    }
    return (Step)ply->step[move];
}

static void undo(void *opaque, int move, uint64_t saved) {
    RulesModule *module = opaque;
    (void)move;
    module->depth = (int)saved;
}

Lookahead plygate_module_lookahead(RulesModule *module, State state) {
    module->depth = 0;
    module->line->state = state;
    module->line->expanded = false;
    return (Lookahead){.moves = module->moves, .state = module, .play = play, .undo = undo};
}

static bool is_lower(State a, State b) {
    int w = STATE_WORDS - 1;
    while (w > 0 && a.word[w] == b.word[w])
        w--;
    return a.word[w] < b.word[w];
}

/* Folds the state, and leaves it in the lanes. Move m has then become folded[m]. */
static State fold_state(RulesModule *module, State state, uint16_t *folded) {
    for (int m = 0; m < module->moves; m++)
        folded[m] = (uint16_t)m;
    plygate_module_set_state(module, state);
    for (int f = 0; f < module->folds; f++) {
        const Fold *fold = &module->fold[f];
        plygate_module_run(module, fold->cone);
        State image = plygate_module_read(module, fold->image, 0);
        if (!is_lower(image, state))
            continue;
        state = image;
        plygate_module_set_state(module, state);
        for (int m = 0; m < module->moves; m++)
            folded[m] = fold->move_image[folded[m]];
    }
    return state;
}

static bool has_feature(const RulesModule *module, State state, const bool *candidate,
                        int feature) {
    if (feature < module->state_bits)
        return state_bit(state, feature);
    feature -= module->state_bits;
    return feature < module->signals ? lane_of(module, module->signal[feature], 0)
                                     : candidate[feature - module->signals];
}

/* `state` is in the lanes. */
static int choose(RulesModule *module, State state, const bool *candidate) {
    const PlygateSearch *search = module->search;
    if (search->nodes > 0) {
        const PlygateNode *node = search->node;
        plygate_module_run(module, module->signal_cone);
        while (node->feature >= 0)
            node = &search->node[has_feature(module, state, candidate, node->feature) ? node->yes
                                                                                      : node->no];
        if (candidate[node->yes])
            return node->yes;
    }
    return plygate_lookahead_first(search, module->moves, candidate);
}

int plygate_module_move(RulesModule *module, State state) {
    bool candidate[PLYGATE_MOST_MOVES], folded_candidate[PLYGATE_MOST_MOVES] = {false};
    uint16_t folded[PLYGATE_MOST_MOVES] = {0};
    Lookahead lookahead = plygate_module_lookahead(module, state);
    plygate_lookahead_candidates(&lookahead, module->search->plies, candidate);
    state = fold_state(module, state, folded);
    for (int m = 0; m < module->moves; m++)
        folded_candidate[folded[m]] |= candidate[m];
    int chosen = choose(module, state, folded_candidate);
    for (int m = 0; m < module->moves; m++)
        if (candidate[m] && folded[m] == chosen)
            return m;
    return -1;
}
