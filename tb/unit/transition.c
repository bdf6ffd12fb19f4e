/* With the move on wires, a game's transition agrees with its native `expand` in random games. */
#include "support.h"

#include "net/bus.h"
#include "net/eval.h"

enum { GAMES = 40 };

static Net *step_circuit(const Rules *rules) {
    const RulesTransition *transition = &rules->transition;
    Net *net = net_new(ARCH_FPGA);
    Bus state = net_input(net, "state", transition->state_bits);
    MoveWires move = {net_input(net, "index", transition->index_bits), .indexed = true};
    if (transition->derive)
        state = transition->derive(rules, net, state);
    Transition step = transition->step(rules, net, state, move, STEP_NEXT | STEP_RESULT);
    net_output_bit(net, "legal", step.legal);
    net_output_bit(net, "again", step.again);
    net_output(net, "ends", BUS(step.wins, step.loses, step.draws));
    net_output(net, "next", bus_slice(step.next, 0, transition->state_bits));
    net_sweep(net);
    return net;
}

static void check_result(const PortValues *values, Status before, Status after) {
    uint64_t ends = after.outcome == OUTCOME_OPEN                  ? 0
                    : after.outcome == OUTCOME_DRAW                ? 4
                    : after.outcome == outcome_won_by(before.turn) ? 1
                                                                   : 2;
    g_assert_cmpuint(values_get(values, "ends"), ==, ends);
    if (!ends)
        g_assert_cmpuint(values_get(values, "again"), ==, before.turn == after.turn);
}

/* Checks every index at one state, and plays a random move. Returns false if there is none. */
static bool check_and_move(const Rules *rules, PortValues *values, uint64_t *native) {
    const RulesTransition *transition = &rules->transition;
    g_auto(Expansion) now = expansion_new(1);
    g_auto(Expansion) after = expansion_new(1);
    rules->listing->expand(rules, native, 1, &now);
    if (now.moves == 0)
        return false;
    rules->listing->expand(rules, now.next, now.moves, &after);
    size_t place = 0, chosen = g_test_rand_int_range(0, (int)now.moves);
    uint64_t next = 0;
    for (uint64_t index = 0; index >> transition->index_bits == 0; index++) {
        values_set(values, "index", index);
        values_evaluate(values);
        bool legal = place < now.moves &&
                     index == (transition->index ? transition->index(rules, now.move[place])
                                                 : now.move[place]);
        g_assert_cmpuint(values_get(values, "legal"), ==, legal);
        if (!legal)
            continue;
        check_result(values, now.status[0], after.status[place]);
        if (place++ == chosen)
            next = values_get(values, "next");
    }
    g_assert_cmpuint(place, ==, now.moves);
    values_set(values, "state", next);
    *native = now.next[chosen];
    return true;
}

/* These games encode their starts in the same way natively and as gates. */
static void test_game(gconstpointer words) {
    g_autofree char *line = g_strconcat(words, " --law lookahead --plies 1", NULL);
    g_autoptr(Core) core = core_from_words(line);
    const Rules *rules = core->contract->rules;
    g_assert_cmpint(rules->words, ==, 1);
    g_autoptr(Net) net = step_circuit(rules);
    g_autoptr(PortValues) values = values_new(net);
    g_autoptr(GArray) starts = rules->listing->starts(rules);
    int plies = 0;
    for (int game = 0; game < GAMES; game++) {
        uint64_t native = *states_at(rules, starts, g_test_rand_int_range(0, (int)starts->len));
        values_set(values, "state", native);
        while (check_and_move(rules, values, &native))
            plies++;
    }
    g_assert_cmpint(plies, >, GAMES);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/transition/line", "tictactoe", test_game);
    g_test_add_data_func("/transition/gravity", "mnk --rows 4 --cols 5 --line 4 --gravity --misere",
                         test_game);
    g_test_add_data_func("/transition/nim", "nim --heaps 3 --bits 3 --misere", test_game);
    g_test_add_data_func("/transition/subtraction", "subtraction --moves 2,3,7 --bits 5",
                         test_game);
    return g_test_run();
}
