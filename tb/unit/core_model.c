/* The reference model of a search core: its file, and answers worked out by hand from
 * docs/reference/search.md. */
#include "games/line/model_text.h"
#include "plygate/model.h"

#define BUDGETS(proof, deepening) "core first 99 proof " #proof " book 92 deepening " #deepening
#define ONE_HEAP "\nheaps 1 bits 2 misere 0 moves 0 search 1 plies 0 order 3 0 1 2 nodes 0 end"
#define HEAP_CORE " window 0 1 depth 255 strong 0 stuck 0 mirrored 0 moves 4 ordered 0 words 0"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlygateModel, plygate_model_close)

static PlygateModel *open_text(const char *text) {
    const char *cause = NULL;
    PlygateModel *model = plygate_model_from_text(text, &cause);
    g_assert_cmpstr(cause, ==, NULL);
    return model;
}

static void test_heap(void) {
    g_autoptr(PlygateModel) model = open_text("plygate-model 4 " BUDGETS(0, 50) HEAP_CORE ONE_HEAP);
    uint32_t board = 3, outputs = UINT32_MAX;
    PlygateSearchRun run;

    /* `start`; a pass of 2 + 1 whose first move takes 3 and wins; the answer. */
    g_assert_true(plygate_model_search(model, &board, 9, &outputs, &run));
    g_assert_cmpuint(run.cycles, ==, 1 + 6 + 2);
    g_assert_cmpuint(run.nodes, ==, 2);
    g_assert_cmpint(run.phase, ==, PLYGATE_BY_FIRST_PASS);
    g_assert_cmphex(outputs, ==, 0x11); /* `winning` and `valid` */
    g_assert_false(plygate_model_search(model, &board, 8, &outputs, &run));
    g_assert_true(plygate_model_heap_winning(model, &board));
    g_assert_true(plygate_model_heap_allows(model, &board, plygate_model_heap_move(model, &board)));
    g_assert_false(plygate_model_heap_allows(model, &board, (PlygateHeapMove){true, 0, 1}));

    /* Two passes of 3 find the game lost, and the answer tries all four moves. */
    board = 0;
    g_assert_true(plygate_model_search(model, &board, UINT32_MAX, &outputs, &run));
    g_assert_cmpuint(run.cycles, ==, 1 + 3 + 3 + 2 + 4);
    g_assert_cmpint(run.phase, ==, PLYGATE_BY_DEEPENING);
    g_assert_cmphex(outputs, ==, 0);

    g_autoptr(PlygateModel) other = open_text("plygate-model 2" ONE_HEAP);
    g_assert_false(plygate_model_search(other, &board, UINT32_MAX, &outputs, &run));
}

/* A move sets bit 255 of the state to `move`, and passes the turn, which is bit 0. The score is
 * -(bit 255), so the second player prefers move 1. */
static void test_wide_module(void) {
    g_autoptr(GString) text = g_string_new("plygate-model 4 " BUDGETS(
        0, 0) " window 0 1 depth 255 strong 0 stuck 0 mirrored 0 moves 2"
              " ordered 0 words 0 state 256 move 1 guarantee 0 plays 2 plies 0 module ands 0 turn 2"
              " result 0 0 legal 1 next 3");
    for (int bit = 1; bit < 255; bit++)
        g_string_append(text, " 0");
    g_string_append_printf(text,
                           " 514 signals 0 score 1 512 folds 0 starts 1 8%063d"
                           " search 1 plies 0 order 2 0 1 nodes 0 end",
                           0);
    g_autoptr(PlygateModel) model = open_text(text->str);
    uint32_t state[8] = {0};
    g_assert_cmpint(plygate_model_state_move(model, state), ==, 0);
    state[0] = 1;
    g_assert_cmpint(plygate_model_state_move(model, state), ==, 1);
    g_assert_true(plygate_model_state_next(model, state, 1, state));
    g_assert_cmphex(state[7], ==, 0x80000000);
    g_assert_true(plygate_model_state_is_live(model, state));
    state[7] = 0x40000000;
    g_assert_false(plygate_model_state_is_live(model, state));
}

enum { ROWS = 4, COLS = 5, CELLS = ROWS * COLS };

/* Four in a row under gravity, above `floor` rows that start full and lie on no line. */
static PlygateModel *open_gravity(int floor, const char *budgets, const char *book) {
    g_autoptr(Board) grid = board_grid(ROWS, COLS, 4, NULL);
    g_autoptr(Board) board = board_new("gravity", CELLS + floor * COLS);
    board->cols = COLS;
    board->gravity = true;
    board->turns = CELLS;
    for (int cell = CELLS; cell < board->cells; cell++)
        board->owner[cell] = PLYGATE_FIRST;
    for (int l = 0; l < grid->lines[0].count; l++) {
        bool member[PLYGATE_MOST_CELLS] = {false};
        for (int i = 0; i < 4; i++)
            member[grid->lines[0].line[l].cells[i]] = true;
        board_add_line(board, PLYGATE_EITHER, member);
    }
    g_assert_true(board_finish(board, "gravity", NULL));
    g_autoptr(GString) game = line_model_text(board, (PlygatePromise){0}, NULL, NULL);
    g_autofree char *text =
        g_strdup_printf("plygate-model 4 core first 99 %s window -1 1 depth 20 strong 0 stuck 0"
                        " mirrored 1 moves 5 ordered 1 order 5 2 1 3 0 4 %s%s",
                        budgets, book, strchr(game->str, '\n'));
    return open_text(text);
}

static void put_bit(uint32_t *vector, int bit, bool value) {
    vector[bit / 32] |= (uint32_t)value << bit % 32;
}

/* Boards of over 64 squares have a search of their own. Stones may float and overlap. */
static void test_both_pruned_searches(void) {
    enum { FLOOR = 10, WIDE = CELLS + FLOOR * COLS };
    const char *budgets = "proof 700 book 0 deepening 500";
    g_autoptr(PlygateModel) narrow = open_gravity(0, budgets, "words 0");
    g_autoptr(PlygateModel) wide = open_gravity(FLOOR, budgets, "words 0");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    unsigned phases = 0;
    for (int sample = 0; sample < 500; sample++) {
        uint32_t inputs[2][5] = {{0}}, move[2][3];
        for (int bit = 0; bit < 2 * CELLS; bit++) {
            bool stone = g_rand_int_range(random, 0, 100) < sample % 40;
            put_bit(inputs[0], bit, stone);
            put_bit(inputs[1], bit / CELLS * WIDE + bit % CELLS, stone);
        }
        for (int cell = CELLS; cell < WIDE; cell++)
            put_bit(inputs[1], cell, true);
        PlygateSearchRun run[2];
        g_assert_true(plygate_model_search(narrow, inputs[0], UINT32_MAX, move[0], &run[0]));
        g_assert_true(plygate_model_search(wide, inputs[1], run[0].cycles, move[1], &run[1]));
        g_assert_cmphex(move[0][0], ==, move[1][0]);
        g_assert_cmpuint(run[0].cycles, ==, run[1].cycles);
        g_assert_cmpint(run[0].phase, ==, run[1].phase);
        g_assert_false(plygate_model_search(narrow, inputs[0], run[0].cycles - 1, move[0], NULL));
        phases |= 1U << run[0].phase;
    }
    g_assert_cmphex(phases, ==, 0xf & ~(1U << PLYGATE_BY_BOOK));
}

/* In a book of 64 words every lookup uses word 0, so its values give each column exactly once. */
static void test_book(void) {
    const uint32_t left[2] = {1U << (CELLS - COLS)}, right[2] = {1U << (CELLS - 1)}, none = 0;
    unsigned columns = 0, found = 0;
    for (int word = 0; word < 32; word++) {
        g_autoptr(GString) book = g_string_new(NULL);
        g_string_printf(book, "words 64 bits 5 polynomial 3988292385 %d", word);
        for (int w = 1; w < 64; w++)
            g_string_append_printf(book, " %d", w / 2);
        g_autoptr(PlygateModel) model = open_gravity(0, "proof 1 book 130 deepening 1", book->str);
        uint32_t move = 0;
        PlygateSearchRun run;
        g_assert_true(plygate_model_search(model, left, UINT32_MAX, &move, &run));
        if (run.phase != PLYGATE_BY_BOOK)
            continue;
        /* Five candidates at 3 cycles each, which take 5 + 4 + 3 + 2 to choose. */
        g_assert_cmpuint(run.cycles, ==, 1 + (3 + 15 + 14) + 1 + 130 + 2);
        int column = __builtin_ctz(move) % COLS;
        g_assert_cmpint(plygate_model_line_move(model, right, &none, true) % COLS, ==,
                        COLS - 1 - column);
        columns |= 1U << column;
        found++;
    }
    g_assert_cmpuint(found, ==, COLS);
    g_assert_cmphex(columns, ==, (1U << COLS) - 1);
}

static void test_bad_files(void) {
    static const char *const faults[][3] = {
        {"model 4", "model 5", "later version"},
        {"model 4", "model 2", "names no game"},
        {"first 99", "first 4294967296", "out of range"},
        {"first 99", "first 4294967200", "2^32 cycles"},
        {"window 0 1", "window 0 0", "out of range"},
        {"depth 255", "depth 257", "out of range"},
        {"stuck 0", "stuck 1", "does not suit"},
        {"mirrored 0", "mirrored 1", "does not suit"},
        {"moves 4", "moves 8", "as many moves"},
        {"ordered 0", "ordered 1 order 4 0 1 2 3", "does not suit"},
        {"ordered 0", "ordered 1 order 4 0 1 2 2", "a move twice"},
        {"words 0", "words 63", "fewer than 64"},
        {"words 0", "words 64 bits 1", "out of range"},
        {"words 0", "words 64 bits 2 polynomial 7 4", "out of range"},
        {"search 1 plies 0 order 3 0 1 2 nodes 0", "search 0", "needs a search"},
        {" end", "", "ends too soon"},
    };
    for (size_t f = 0; f < G_N_ELEMENTS(faults); f++) {
        g_autoptr(GString) text = g_string_new("plygate-model 4 " BUDGETS(9, 9) HEAP_CORE ONE_HEAP);
        g_assert_cmpuint(g_string_replace(text, faults[f][0], faults[f][1], 0), ==, 1);
        const char *cause = NULL;
        g_assert_null(plygate_model_from_text(text->str, &cause));
        if (!strstr(cause, faults[f][2]))
            g_error("%s: %s", faults[f][1], cause);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/core_model/heap", test_heap);
    g_test_add_func("/core_model/wide_module", test_wide_module);
    g_test_add_func("/core_model/both_pruned_searches", test_both_pruned_searches);
    g_test_add_func("/core_model/book", test_book);
    g_test_add_func("/core_model/bad_files", test_bad_files);
    return g_test_run();
}
