/* The book's solvers say where a core runs out of cycles. The reference model, which shares no code
 * with them, must run out at exactly those positions. */
#include "rules/probe.h"
#include "search/book_solver.h"
#include "search/model.h"
#include "solve/position_list.h"
#include "support.h"

#include <glib/gstdio.h>

enum { SAMPLES = 150, MOST_PROOF = 3000 };

typedef struct {
    const Contract *contract;
    SearchDesign design;
    unsigned counts[2]; /* of positions, by whether the core runs out */
} Comparison;

static void compare_with_budget(Comparison *comparison, const GArray *states, uint32_t proof) {
    const Contract *contract = comparison->contract;
    const Rules *rules = contract->rules;
    SearchDesign *design = &comparison->design;
    design->budget.proof = proof;
    design->budget.deepening = 1;
    g_autoptr(BookSolver) solver =
        (design->game.pruned ? design->game.book_solver : book_plain_solver)(rules, design);
    PlygateModel *model = search_model_open(contract, design);
    g_autoptr(PortValues) values = values_new(contract->move_ports);
    for (guint s = 0; s < states->len; s++) {
        const uint64_t *state = states_at(rules, states, s);
        PlygateSearchRun run;
        values_set_state(values, rules, state);
        g_assert_true(plygate_model_search(model, values->words[PORT_INPUT], UINT32_MAX,
                                           values->words[PORT_OUTPUT], &run));
        bool runs_out = solver->runs_out(solver, state, (BookWindow){design->alpha, design->beta});
        g_assert_cmpint(runs_out, ==, run.phase == PLYGATE_BY_DEEPENING);
        comparison->counts[runs_out]++;
    }
    plygate_model_close(model);
}

/* At these, the model goes on to deepening only if its proof does not end. */
static GArray *sample_reaching(const PositionList *list, Value goal) {
    GArray *states = rules_new_states(list->rules);
    for (uint32_t entry = 0; entry < list->entries; entry += list->entries / SAMPLES + 1) {
        Evaluation known = list_evaluate(list, entry);
        if (known.live && evaluated_for(known, known.turn) >= goal)
            g_array_append_vals(states, list_state(list, entry), 1);
    }
    return states;
}

static void runs_out_with_the_model(const void *game) {
    static const BookWindow windows[] = {{0, 1}, {-1, 0}, {-1, 1}};
    g_autofree char *words = g_strconcat(game, " --law search --guarantee strong", NULL);
    g_autoptr(Core) core = core_from_words(words);
    Comparison comparison = {core->contract, *search_design(core->contract)};
    comparison.design.rom = (BookRom){0};
    for (size_t w = 0; w < G_N_ELEMENTS(windows); w++) {
        comparison.design.alpha = windows[w].alpha;
        comparison.design.beta = windows[w].beta;
        g_autoptr(GArray) states = sample_reaching(solution_list(core->game->solution),
                                                   windows[w].alpha ? VALUE_DRAWN : VALUE_WON);
        for (uint32_t proof = 3; proof < MOST_PROOF; proof += proof / 16 + 1)
            compare_with_budget(&comparison, states, proof);
    }
    g_assert_cmpuint(MIN(comparison.counts[false], comparison.counts[true]), >, 100);
}

static void add(const char *name, const char *game) {
    g_autofree char *path = g_strconcat("/book_solvers/", name, NULL);
    g_test_add_data_func(path, game, runs_out_with_the_model);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add("gravity", "mnk --rows 3 --cols 5 --line 3 --gravity");
    add("ranked", "tictactoe");
    add("misere", "tictactoe --misere");
    add("nim", "nim --heaps 3 --bits 3");
    add("subtraction", "subtraction --moves 1,3,4 --heaps 2 --bits 4");
    add("horizon", "subtraction --moves 1 --bits 9");
    g_assert_cmpint(g_chdir(g_getenv("PLYGATE_SOURCE")), ==, 0);
    add("sided", "examples/games/stopper.pg");
    add("stuck", "examples/rules/hexapawn.v");
    add("second_turns", "examples/rules/kalah.v --rules-param HOUSES=3 --rules-param SEEDS=1");
    return g_test_run();
}
