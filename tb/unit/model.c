/* The installed library, on the files that the generator writes for it. */
#include "plygate/model.h"

#include "net/eval.h"
#include "support.h"

#include <unistd.h>

static void check_line_move(PlygateModel *model, const PortValues *values) {
    uint32_t mine = (uint32_t)values_get(values, "mine"),
             theirs = (uint32_t)values_get(values, "theirs");
    uint32_t move = (uint32_t)values_get(values, "move"), wrong = move ? 0 : 1;
    bool side = net_find_port(values->net, "side") && values_get(values, "side");
    g_assert_cmpint(plygate_model_line_move(model, &mine, &theirs, side), ==,
                    g_bit_nth_lsf(move, -1));
    g_assert_true(plygate_model_line_allows(model, &mine, &theirs, side, &move));
    g_assert_false(plygate_model_line_allows(model, &mine, &theirs, side, &wrong));
}

static void check_heap_move(PlygateModel *model, const PortValues *values) {
    const uint32_t *board = values->words[PORT_INPUT];
    PlygateHeapMove move = plygate_model_heap_move(model, board);
    g_assert_cmpuint(move.valid, ==, values_get(values, "valid"));
    g_assert_cmpuint(move.heap, ==, values_get(values, "heap"));
    g_assert_cmpuint(move.size, ==, values_get(values, "size"));
    g_assert_cmpuint(plygate_model_heap_winning(model, board), ==, values_get(values, "winning"));
    g_assert_true(plygate_model_heap_allows(model, board, move));
    move.size ^= 1;
    if (plygate_model_heap_winning(model, board))
        g_assert_false(plygate_model_heap_allows(model, board, move));
}

static void plays_as_the_netlist(gconstpointer words) {
    g_autoptr(Core) core = core_from_words(words);
    g_autoptr(GString) text = core->game->class->model_file(core->contract);
    g_autoptr(Cases) cases = contract_cases(core->contract, 0, 2000, 1);
    const char *cause = NULL;
    PlygateModel *model = plygate_model_from_text(text->str, &cause);
    g_assert_nonnull(model);
    for (size_t i = 0; i < cases->count; i++) {
        PortValues values = cases_at(cases, i);
        values.net = core->circuit.gates;
        values_evaluate(&values);
        (plygate_model_cells(model) ? check_line_move : check_heap_move)(model, &values);
    }
    plygate_model_close(model);
    for (size_t length = 0; length < text->len - 1; length += 1 + length / 50) {
        g_autofree char *cut = g_strndup(text->str, length);
        g_assert_null(plygate_model_from_text(cut, &cause));
        g_assert_nonnull(cause);
    }
}

static void opens_format_1(void) {
    const char *cause = NULL;
    PlygateModel *model = plygate_model_from_text(
        "plygate-model 1\r\ncells 2 turns 2 sided 0 strong 1 start 2 1 2 1\r\n"
        "lines 1 1 1 lines 1 1 1 rules 2 5 0 0 1 1 2 1 0 2 7 0 0 0 end",
        &cause);
    g_assert_cmpint(plygate_model_line_move(model, &(uint32_t){0}, &(uint32_t){0}, true), ==, 1);
    plygate_model_close(model);
    model =
        plygate_model_from_text("plygate-model 1 heaps 1 bits 4 misere 0 moves 2 2 3 end", &cause);
    g_assert_cmpuint(plygate_model_heap_move(model, &(uint32_t){9}).size, ==, 6);
    plygate_model_close(model);
    g_assert_null(plygate_model_from_text("plygate-model 5", &cause));
    g_assert_nonnull(strstr(cause, "later"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_assert_cmpint(chdir(g_getenv("PLYGATE_SOURCE")), ==, 0);
    g_test_add_data_func("/model/tictactoe", "tictactoe", plays_as_the_netlist);
    g_test_add_data_func("/model/sided", "examples/games/stopper.pg", plays_as_the_netlist);
    g_test_add_data_func("/model/pairing", "mnk --rows 4 --cols 5 --line 5 --law pairing",
                         plays_as_the_netlist);
    g_test_add_data_func("/model/nim", "nim --heaps 3 --bits 50", plays_as_the_netlist);
    g_test_add_data_func("/model/misere", "nim --heaps 4 --bits 2 --misere", plays_as_the_netlist);
    g_test_add_data_func("/model/subtraction", "subtraction --moves 1,3,7 --bits 9 --heaps 2",
                         plays_as_the_netlist);
    g_test_add_data_func("/model/tree", "connect4 --rows 3 --cols 4", plays_as_the_netlist);
    g_test_add_data_func("/model/lookahead",
                         "mnk --rows 4 --cols 5 --line 3 --misere --law lookahead --plies 3",
                         plays_as_the_netlist);
    g_test_add_data_func("/model/heap-lookahead",
                         "nim --heaps 3 --bits 2 --law lookahead --plies 1", plays_as_the_netlist);
    g_test_add_func("/model/format-1", opens_format_1);
    return g_test_run();
}
