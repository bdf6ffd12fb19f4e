/* How a search core chooses its move, and the search of games that are not pruned. */
#include "model_data.h"

#include <assert.h>
#include <string.h>

enum { PASS_CYCLES = 2, ANSWER_CYCLES = 2 };

static int score_horizon(const Core *core, Pass *pass) {
    pass->horizon = true;
    return core->rules->score(core->game);
}

static int search(const Core *core, Pass *pass, int alpha, int beta, int depth) {
    const CoreRules *rules = core->rules;
    int value = 0;
    bool has_move = false;
    pass->cycles++;
    pass->nodes++;
    if (rules->is_over(core->game, &value))
        return value;
    if (depth == 0 && !core->stuck)
        return score_horizon(core, pass);
    for (int move = 0; move < core->moves && alpha < beta && pass->cycles <= pass->budget; move++) {
        pass->cycles++;
        if (!rules->is_legal(core->game, move))
            continue;
        if (depth == 0)
            return score_horizon(core, pass);
        has_move = true;
        value = rules->play(core->game, move) ? search(core, pass, alpha, beta, depth - 1)
                                              : -search(core, pass, -beta, -alpha, depth - 1);
        rules->undo(core->game);
        pass->cycles++;
        if (value > alpha) {
            alpha = value;
            pass->choice = depth == pass->depth ? move : pass->choice;
        }
    }
    return has_move || !core->stuck ? alpha : CORE_LOSS;
}

/* One move of the core. */
typedef struct {
    const Core *core;
    uint64_t cycles, most_cycles, nodes;
    uint64_t left; /* of the current phase's budget */
    Pass pass;     /* the latest, and its value */
    int value;
    int move;
    bool winning;
} Choice;

/* Returns whether the pass ended within the budget. If not, it has taken all that was left. */
static bool run_pass(Choice *choice, int alpha, int beta, int depth) {
    const Core *core = choice->core;
    Pass *pass = &choice->pass;
    uint64_t room = choice->most_cycles > choice->cycles ? choice->most_cycles - choice->cycles : 0;
    *pass = (Pass){depth, PASS_CYCLES, .budget = room < choice->left ? room : choice->left};
    choice->value = core->rules->search ? core->rules->search(core->game, pass, alpha, beta, depth)
                                        : search(core, pass, alpha, beta, depth);
    bool ended = pass->cycles <= pass->budget;
    uint64_t taken = ended ? pass->cycles : choice->left;
    choice->cycles += taken;
    choice->left -= taken;
    choice->nodes += pass->nodes;
    return ended;
}

static bool first_pass(Choice *choice) {
    choice->left = choice->core->first;
    if (!run_pass(choice, CORE_LOSS, CORE_WIN, 1))
        return false;
    choice->move = choice->pass.choice;
    choice->winning = choice->value == CORE_WIN;
    return choice->winning;
}

static void deepen(Choice *choice) {
    choice->left = choice->core->deepening;
    for (int depth = 2; depth <= choice->core->depth; depth++) {
        if (!run_pass(choice, CORE_LOSS, CORE_WIN, depth))
            return;
        choice->winning = choice->value == CORE_WIN;
        if (choice->value == CORE_LOSS)
            return;
        choice->move = choice->pass.choice;
        if (choice->winning || !choice->pass.horizon)
            return;
    }
}

static PlygateSearchPhase choose(const PlygateModel *model, const uint32_t *inputs,
                                 Choice *choice) {
    const Core *core = choice->core;
    if (first_pass(choice))
        return PLYGATE_BY_FIRST_PASS;
    choice->left = core->proof;
    bool decided = core->proof > 0 && run_pass(choice, core->alpha, core->beta, core->depth) &&
                   !choice->pass.horizon;
    if (decided && choice->value > core->alpha) {
        choice->move = choice->pass.choice;
        choice->winning = choice->value > 0;
        return PLYGATE_BY_PROOF;
    }
    if (!decided && core->book.words > 0) {
        int move = plygate_core_look_up(model, inputs);
        choice->cycles += core->lookup;
        if (move >= 0) {
            choice->move = move;
            return PLYGATE_BY_BOOK;
        }
    }
    deepen(choice);
    return PLYGATE_BY_DEEPENING;
}

/* The move that is played, or -1 if none is legal. */
static int answer(Choice *choice) {
    const Core *core = choice->core;
    choice->cycles += ANSWER_CYCLES;
    if (core->rules->is_legal(core->game, choice->move))
        return choice->move;
    for (int move = 0; move < core->moves; move++) {
        choice->cycles++;
        if (core->rules->is_legal(core->game, move))
            return move;
    }
    return -1;
}

static bool run_core(const PlygateModel *model, const uint32_t *inputs, uint32_t most_cycles,
                     uint32_t *outputs, PlygateSearchRun *run) {
    const Core *core = model->core;
    Choice choice = {core, .cycles = 1, .most_cycles = most_cycles};
    core->rules->load(core->game, inputs);
    PlygateSearchPhase phase = choose(model, inputs, &choice);
    int move = answer(&choice);
    if (choice.cycles > most_cycles)
        return false;
    memset(outputs, 0, ((size_t)core->output_bits + 31) / 32 * sizeof *outputs);
    core->rules->write(core->game, move, choice.winning, outputs);
    if (run)
        *run = (PlygateSearchRun){(uint32_t)choice.cycles, choice.nodes, phase};
    return true;
}

bool plygate_model_search(PlygateModel *model, const uint32_t *inputs, uint32_t most_cycles,
                          uint32_t *outputs, PlygateSearchRun *run) {
    return model->core && run_core(model, inputs, most_cycles, outputs, run);
}

void plygate_core_answer(const PlygateModel *model, const uint32_t *inputs, uint32_t *outputs) {
    bool answered = run_core(model, inputs, UINT32_MAX, outputs, NULL);
    assert(answered); /* the reader refuses budgets that add up to more */
    (void)answered;
}
