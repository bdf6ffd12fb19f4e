/* The examples Kalah and Othello, against the games of software_games.c. */
#include "base/bits.h"
#include "games/verilog/rules.h"
#include "net/eval.h"
#include "net/instance.h"
#include "unit/software_games.h"
#include "unit/support.h"

#include <glib/gstdio.h>

enum { GAMES = 200 };

static Core *example_core(const SoftwareGame *game) {
    g_autofree char *words = g_strdup_printf("examples/rules/%s.v --law search", game->name);
    return core_from_words(words);
}

static int score_at(const Rules *rules, const uint64_t *state) {
    const Net *net = rules_module(rules)->net;
    g_autoptr(PortValues) values = values_new(net);
    values_set_row(values, PORTS("state"), state);
    values_evaluate(values);
    int sign = 1 << (net_find_port(net, "score")->bus.width - 1);
    return ((int)values_get(values, "score") ^ sign) - sign;
}

/* Compares the status, the score and every move. Then it plays one; false if there is none. */
static bool compare_and_play(const Rules *rules, const SoftwareGame *game, GameState *position,
                             GRand *random) {
    uint64_t state[INPUT_WORDS] = {0};
    g_auto(Expansion) moves = expansion_new(rules->words);
    game->encode(position, state);
    rules->listing->expand(rules, state, 1, &moves);
    g_assert_cmpint(moves.status[0].turn == PLYGATE_SECOND, ==, position->turn);
    g_assert_cmpint(moves.status[0].outcome, ==, game->outcome(position));
    g_assert_cmpint(score_at(rules, state), ==, game->score(position));
    if (moves.status[0].outcome != OUTCOME_OPEN)
        return false;
    size_t place = 0;
    for (int move = 0; move < game->moves; move++) {
        GameState next = *position;
        uint64_t expected[INPUT_WORDS] = {0};
        if (!game->play(&next, move))
            continue;
        game->encode(&next, expected);
        g_assert_cmpint(expansion_find(&moves, 0, move), ==, place);
        g_assert_true(words_equal(expansion_next(&moves, place++), expected, rules->words));
    }
    g_assert_cmpuint(moves.moves, ==, place);
    return game->play(position, (int)moves.move[g_rand_int_range(random, 0, (gint32)place)]);
}

static void compare_games(const Rules *rules, const SoftwareGame *game) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int ends[OUTCOME_DRAW + 1] = {0};
    uint64_t start[INPUT_WORDS] = {0};
    game->encode(&game->start, start);
    g_assert_cmpuint(netlist_rules(rules)->starts->len, ==, 1);
    g_assert_true(
        words_equal(states_at(rules, netlist_rules(rules)->starts, 0), start, rules->words));
    g_assert_false(netlist_rules(rules)->may_be_stuck);
    for (int k = 0; k < GAMES; k++) {
        GameState position = game->start;
        while (compare_and_play(rules, game, &position, random))
            continue;
        ends[game->outcome(&position)]++;
    }
    g_assert_true(ends[OUTCOME_FIRST] && ends[OUTCOME_SECOND] && ends[OUTCOME_DRAW]);
}

static void test_kalah(void) {
    g_autoptr(Core) core = example_core(&software_kalah);
    compare_games(core->contract->rules, &software_kalah);
}

static void test_othello(void) {
    static const size_t perft[] = {4, 12, 56, 244, 1396, 8200, 55092}; /* OEIS A124004 */
    g_autoptr(Core) core = example_core(&software_othello);
    const Rules *rules = core->contract->rules;
    compare_games(rules, &software_othello);

    g_autoptr(GArray) level = g_array_copy(netlist_rules(rules)->starts);
    for (size_t ply = 0; ply < G_N_ELEMENTS(perft); ply++) {
        g_auto(Expansion) moves = expansion_new(rules->words);
        rules->listing->expand(rules, states_at(rules, level, 0), level->len, &moves);
        g_assert_cmpuint(moves.moves, ==, perft[ply]);
        g_array_append_vals(g_array_set_size(level, 0), moves.next, (guint)moves.moves);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_assert_no_errno(g_chdir(g_getenv("PLYGATE_SOURCE")));
    g_test_add_func("/example_games/kalah", test_kalah);
    g_test_add_func("/example_games/othello", test_othello);
    return g_test_run();
}
