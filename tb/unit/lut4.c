/* The selector of four-input LUTs, against a loop over the words. */
#include "net/lut4.h"
#include "net/depth.h"
#include "net/eval.h"
#include "pass/passes.h"

enum { BITS = 2, MOST_WORDS = 64, TRIALS_FOR_EACH_FIRST = 8 };

static Net *selector(int count) {
    Net *net = net_new(ARCH_FPGA);
    Bus wanted = net_input(net, "wanted", count);
    Bus *words = bus_split(net, net_input(net, "words", count * BITS), BITS);
    Wire enable = net_input(net, "enable", SCALAR).bit[0];
    Bus flips = net_input(net, "flips", BITS);
    net_output(net, "word", lut4_select(net, wanted, words, enable, flips));
    net_output(net, "index", lut4_first_index(net, wanted));
    net_output_bit(net, "found", lut4_found(net, wanted));
    net_sweep(net);
    return net;
}

/* `first` is `count` where no word is wanted. */
static void try_first(PortValues *values, int count, int first) {
    uint64_t words[MOST_WORDS], wanted = 0;
    int sparseness = g_test_rand_int_range(1, count + 2);
    for (int i = 0; i < count; i++) {
        words[i] = g_test_rand_int_range(0, 1 << BITS);
        if (i == first || (i > first && g_test_rand_int_range(0, sparseness) == 0))
            wanted |= UINT64_C(1) << i;
    }
    bool enable = g_test_rand_int_range(0, 4) != 0, found = first < count;
    uint64_t flips = enable ? g_test_rand_int_range(0, 1 << BITS) : 0;
    values_set(values, "wanted", wanted);
    values_set_words(values, "words", BITS, words);
    values_set(values, "enable", enable);
    values_set(values, "flips", flips);
    values_evaluate(values);
    g_assert_cmpuint(values_get(values, "found"), ==, found);
    g_assert_cmpuint(values_get(values, "index"), ==, found ? first : 0);
    g_assert_cmpuint(values_get(values, "word"), ==,
                     enable ? words[found ? first : count - 1] ^ flips : 0);
}

static void test_selects_the_first(void) {
    for (int count = 1; count <= MOST_WORDS; count++) {
        g_autoptr(Net) luts = selector(count);
        g_autoptr(Net) gates = expand_luts(luts);
        g_autoptr(PortValues) values = values_new(gates);
        for (int first = 0; first <= count; first++)
            for (int trial = 0; trial < TRIALS_FOR_EACH_FIRST; trial++)
                try_first(values, count, first);
    }
}

static void test_levels(void) {
    static const int rows[][2] = {{8, 3}, {20, 4}, {64, 5}};
    for (size_t row = 0; row < G_N_ELEMENTS(rows); row++) {
        g_autoptr(Net) net = selector(rows[row][0]);
        g_auto(Depth) depth = depth_measure(net);
        g_assert_cmpint(depth.depth, ==, rows[row][1]);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lut4/selects-the-first", test_selects_the_first);
    g_test_add_func("/lut4/levels", test_levels);
    return g_test_run();
}
