/* Reading a rules module: its faults, its starts and its notation. */
#include "base/error.h"
#include "games/verilog/load.h"
#include "games/verilog/rules.h"
#include "net/eval.h"
#include "support.h"

#include <glib/gstdio.h>

#define HEAD(BITS, MORE)                                                                           \
    "module game #(parameter S = " #BITS ") (input [S-1:0] state, input [2:0] move, output start," \
    " output turn, output [1:0] result, output legal, output [S-1:0] next" MORE ");\n"
#define STATUS "assign start = state == 5, turn = state[7], result = state == 0;\n"
#define MOVES "assign legal = move < 2, next = state - move - 1;\n"
#define END "endmodule\n"
#define LEGAL(TEXT) HEAD(8, "") STATUS "assign next = state;\n" TEXT "\n" END
#define STARTS(TEXT)                                                                               \
    HEAD(128, "") "assign turn = 0, result = 0, legal = 0, next = 0, start = " TEXT ";\n" END

static GamePlan default_plan(void) {
    return (GamePlan){.source = source_plan_default(SOURCE_RULES)};
}

/* Beside the source is words.hex, with three words. */
static Module *read_with(const char *text, GamePlan plan, GError **error) {
    g_autofree char *folder = g_dir_make_tmp("rules XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, "game.v", NULL);
    g_autofree char *words = g_build_filename(folder, "words.hex", NULL);
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    g_assert_true(g_file_set_contents(words, "1\n0\n1\n", -1, NULL));
    plan.operand = path;
    Module *module = module_read(&test_job, &plan, error);
    g_assert_cmpint(g_remove(path) | g_remove(words) | g_rmdir(folder), ==, 0);
    return module;
}

static Module *read_text(const char *text) {
    g_autoptr(GError) error = NULL;
    Module *module = read_with(text, default_plan(), &error);
    g_assert_no_error(error);
    return module;
}

static void assert_refused(const char *text, GamePlan plan, const char *pattern) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Module) module = read_with(text, plan, &error);
    if (module || error_status(error) != EXIT_BAD_INPUT ||
        !g_regex_match_simple(pattern, error->message, 0, 0))
        g_test_fail_printf("expected /%s/, got: %s", pattern, error ? error->message : "no error");
}

#define ROM "reg [3:0] rom [1:3]; initial $readmemh(\"words.hex\", rom);"

static void test_faults(void) {
    static const char *const cases[][2] = {
        {"module game(input [7:0] state, output turn); assign turn = 0;" END, "`move` is missing"},
        {"module game(output state); assign state = 0;" END, "`state` is an output"},
        {HEAD(257, "") STATUS MOVES END, "`state` has width 257; the limit is 256"},
        {HEAD(8, ", input extra") STATUS MOVES END, "input `extra`"},
        {HEAD(8, ", output [11:0] symmetries") STATUS MOVES END, "multiple of 8"},
        {HEAD(8, ", output [15:0] board") STATUS MOVES END, "columns = N"},
        {LEGAL("reg r; always @(posedge move[0]) r <= 1; assign legal = r;"), "is a register"},
        {LEGAL("reg r; always @* if (move[0]) r = 1; assign legal = r;"), "is a latch"},
        {LEGAL("assign legal = legal & move[0];"), "`legal` is in a comb"},
        {LEGAL("wire a = legal; assign legal = a;"), "is in a comb"},
        {LEGAL("assign legal = 1; assign legal = move[0];"), "`legal` has several drivers"},
        {LEGAL("assign legal = state == 9 && move == 3 ? 1'bx : 1;"),
         "`legal` is X at state 0x09.* move 3"},
        {LEGAL("assign legal = move == 3 ? 1'bz : 1;"), "`legal` is X.* move 3"},
        {LEGAL("wire a, b; assign legal = a ^ b;"), "`legal` is X"},
        {LEGAL("wire [6:0] low = state; assign legal = low[move];"), "`legal` is X.* move 7"},
        {LEGAL("assign legal = ^state[move +: 2];"), "`legal` is X.* move 7"},
        {LEGAL("assign legal = state % move == 1;"), "`legal` is X.* move 0"},
        {LEGAL(ROM "assign legal = move == 0 || move > 4 || rom[move];"), "`legal` is X.* move 4"},
        {LEGAL(
             "reg r; always @* case (move) 2: r = 1'bx; default: r = 1; endcase assign legal = r;"),
         "`legal` is X.* move 2"},
        {HEAD(8, "") STATUS "assign legal = move == 6;" END, "`next` is X.* move 6"},
        {HEAD(8, "") MOVES "assign start = 1, turn = 0, result = state == 3 && move == 4;" END,
         "`result` depends on `move`: at state 0x03 and move 4"},
        {STARTS("state < 3 && state > 4"), "no start"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(cases[i][0], default_plan(), cases[i][1]);
}

/* Bit `move` says whether that move is legal. */
static unsigned legal_moves(const Module *module, uint64_t state) {
    g_autoptr(PortValues) values = values_new(module->net);
    unsigned legal = 0;
    values_set(values, "state", state);
    for (unsigned move = 0; move < 8; move++) {
        values_set(values, "move", move);
        values_evaluate(values);
        legal |= (unsigned)values_get(values, "legal") << move;
    }
    return legal;
}

static void test_harmless(void) {
    static const struct {
        const char *text;
        unsigned legal; /* at state 6 */
    } cases[] = {
        {LEGAL(ROM "assign legal = move >= 1 && move <= 3 && rom[move];"), 0x0A},
        {LEGAL("assign legal = move != 0 && state % move == 0;"), 0x4E},
        {LEGAL("wire [1:4] low = state; assign legal = move >= 1 && move <= 4 && low[move];"),
         0x0C},
        {LEGAL("wire [3:0] c = {c[2:0] & move, 1'b1}; assign legal = c[3];"), 0x80},
        {HEAD(8, ", output [3:0] undefined") "assign start = 1, turn = move + 4'd1 == 4'd0, result "
                                             "= state == 0;"
                                             "assign legal = result ? 1'bx : move == 1, next = "
                                             "legal ? 0 : 8'bx;" END,
         0x02},
        {"(* keep_hierarchy *) module top_bit(input [0:2] a, output y); assign y = a[0];" END
         "module game(input [0:7] state, input [5:3] move, output start, turn, output [1:0] result,"
         "output legal, output [8:1] next); (* keep_hierarchy *) top_bit t(move, legal);"
         "assign start = 1, turn = 0, result = 0, next = state;" END,
         0xF0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Module) module = read_text(cases[i].text);
        g_assert_cmphex(legal_moves(module, 6), ==, cases[i].legal);
    }
}

static void test_options(void) {
    const char *text = HEAD(8, "") STATUS MOVES END "module other(output y); assign y = 0;" END;
    GamePlan plan = default_plan();
    assert_refused(text, plan, "choose one with --rules-top");
    plan.source.top = "game";
    plan.source.params = (char *[]){"S=12", NULL};
    g_autoptr(GError) error = NULL;
    g_autoptr(Module) module = read_with(text, plan, &error);
    g_assert_no_error(error);
    g_assert_cmpint(module->state_bits, ==, 12);
    g_assert_cmpstr(module->instance, ==, "\\game #(.S(12)) ");
    g_assert_cmpstrv(module->modules, ((const char *[]){"game", "other", NULL}));
    plan.source.params = (char *[]){"S", NULL};
    assert_refused(text, plan, "--rules-param 'S'");
}

static void assert_starts(const char *text, size_t most, guint count, bool all, uint64_t lowest) {
    g_autoptr(Module) module = read_text(text);
    bool complete = !all;
    g_autoptr(GArray) starts = module_starts(&test_job, module, most, &complete, NULL);
    const uint64_t *words = (const uint64_t *)(void *)starts->data;
    g_assert_cmpuint(starts->len, ==, count);
    g_assert_cmpint(complete, ==, all);
    g_assert_true(words[0] == lowest && words[1] == 0);
    for (size_t i = 2; i < 2 * (size_t)count; i += 2)
        g_assert_true(words[i - 1] < words[i + 1] ||
                      (words[i - 1] == words[i + 1] && words[i - 2] < words[i]));
}

static void test_wide_starts(void) {
    assert_starts(STARTS("state == 77"), 1, 1, true, 77);
    assert_starts(STARTS("1"), 100000, 100000, false, 0);
    assert_starts(STARTS("state[63:0] == 9"), 100000, 100000, false, 9);
    assert_starts(STARTS("state[127:12] == state[115:0]"), 4096, 4096, true, 0);
}

static void prepare(ModuleRules *rules, Module *module) {
    bool complete = false;
    g_assert_nonnull(module);
    rules->module = module;
    netlist_rules_init(&rules->netlist, "game", module->net, 1U << module->move_bits);
    netlist_rules_prepare(&rules->netlist,
                          module_starts(&test_job, module, 1 << 20, &complete, NULL));
    rules->netlist.rules.notation = &module_notation;
    g_assert_true(complete);
}

static void assert_drawn(const Rules *rules, uint64_t state, bool prompting, const char *expected) {
    g_autoptr(GString) text = g_string_new(NULL);
    module_notation.draw(rules, &state, prompting, text);
    g_assert_cmpstr(text->str, ==, expected);
}

static void test_krk(void) {
    g_autofree char *path =
        g_build_filename(g_getenv("PLYGATE_SOURCE"), "tb/data/rules/krk.v", NULL);
    g_autoptr(Module) module = module_read(
        &test_job, &(GamePlan){.operand = path, .source = source_plan_default(SOURCE_RULES)}, NULL);
    ModuleRules krk;
    prepare(&krk, module);
    g_test_message("%u gates", net_size(module->net));
    const Rules *rules = &krk.netlist.rules;
    g_assert_cmpuint(krk.netlist.starts->len, ==, 175168);

    uint64_t state = 0, next = 0;
    g_assert_true(module_parse_state(rules, " Rook = 9 king=0x3, lone=63,turn=1", &state, NULL));
    g_assert_cmpuint(state, ==, 01031177);
    assert_drawn(rules, state, true,
                 "        turn=1 king=3 rook=9 lone=63\n"
                 "        moves:  4 (lone=62)  5 (lone=54)  6 (lone=55)\n");
    g_assert_null(module_notation.follow_person(rules, &state, " 0x4\r\n", &next));
    g_assert_cmpuint(next, ==, 031176);
    for (const char *const *typed = (const char *[]){"0", "", "x", "4294967300", NULL}; *typed;
         typed++)
        g_assert_nonnull(module_notation.follow_person(rules, &state, *typed, &next));
    for (const char *const *bad = (const char *[]){"524288", "", "-1", "king=64", "queen=1",
                                                   "king=1,king=2", "king=1,", NULL};
         *bad; bad++)
        g_assert_false(module_parse_state(rules, *bad, &state, NULL));
    netlist_rules_clear(&krk.netlist);
}

static void test_board(void) {
    g_autoptr(Module) module = read_text(
        HEAD(8, ", (* columns = 2 *) output [31:0] board") STATUS MOVES
        "wire [1:0] take = move[1:0]; wire odd = move[0]; assign board = {\"cba\", state};" END);
    ModuleRules game;
    prepare(&game, module);
    const Rules *rules = &game.netlist.rules;
    assert_drawn(rules, 5, true,
                 "        ? a\n        b c\n        state 0x05 (turn=0)\n"
                 "        moves:  0 (take=0)  1 (take=1)\n");
    uint64_t next = 0;
    g_autoptr(GString) said = g_string_new(NULL);
    g_assert_true(module_notation.follow_core(rules, &(uint64_t){5}, &(uint64_t){3}, &next, said));
    g_assert_cmpstr(said->str, ==, "plays 1");
    g_assert_cmpuint(next, ==, 3);
    netlist_rules_clear(&game.netlist);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    if (g_test_slow())
        g_test_add_func("/module/faults", test_faults);
    g_test_add_func("/module/harmless", test_harmless);
    g_test_add_func("/module/options", test_options);
    g_test_add_func("/module/wide_starts", test_wide_starts);
    g_test_add_func("/module/krk", test_krk);
    g_test_add_func("/module/board", test_board);
    return g_test_run();
}
