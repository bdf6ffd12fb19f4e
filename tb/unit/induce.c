/* The pattern inducer on seeded random examples, against plain lists of the same examples. */
#include "games/line/learn/induce.h"

enum { EXAMPLES = 6000, PLACES = 12, TARGET = 1 << PLACES };

static Inducer *inducer_from(GArray *const *lists) {
    Inducer *inducer = inducer_new(TARGET, features_from(TARGET - 1, PLYGATE_MINE) |
                                               features_from(TARGET - 1, PLYGATE_THEIRS));
    for (ExampleKind kind = 0; kind < EXAMPLE_KINDS; kind++)
        for (guint i = 0; i < lists[kind]->len; i++)
            inducer_add(inducer, kind, g_array_index(lists[kind], Features, i));
    return inducer;
}

/* The kind is a function of the position, so that none is both wanted and barred. */
static void draw_examples(GArray *const *lists) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < EXAMPLES; i++) {
        CellMask mine = g_rand_int(random) % TARGET, theirs = g_rand_int(random) % TARGET & ~mine;
        Features features = features_from(mine, PLYGATE_MINE) |
                            features_from(theirs, PLYGATE_THEIRS) |
                            features_from(TARGET, PLYGATE_FREE);
        bool wanted = mask_count(mine & theirs >> 1) > 2;
        g_array_append_val(lists[wanted ? EXAMPLE_WANTED : EXAMPLE_BARRED], features);
    }
}

static guint covered(const GArray *list, Cube cube) {
    guint count = 0;
    for (guint i = 0; i < list->len; i++)
        count += cube_holds(cube, g_array_index(list, Features, i));
    return count;
}

static void check_cube(GArray *const *lists, Cube cube) {
    g_assert_cmpuint(covered(lists[EXAMPLE_WANTED], cube), >, 0);
    g_assert_cmpuint(covered(lists[EXAMPLE_BARRED], cube), ==, 0);
    for (Features rest = cube.care ^ features_from(TARGET, PLYGATE_FREE); rest; rest &= rest - 1) {
        Features others = cube.care ^ (rest & (0 - rest));
        Cube wider = {.care = others, .value = cube.value & others};
        g_assert_cmpuint(covered(lists[EXAMPLE_BARRED], wider), >, 0);
    }
}

static void remove_covered(Inducer *inducer, GArray *const *lists, Cube cube) {
    g_autoptr(GArray) cubes = g_array_new(FALSE, FALSE, sizeof(Cube));
    g_autoptr(GArray) unbarred = g_array_new(FALSE, FALSE, sizeof(Features));
    inducer_remove(inducer, g_array_append_val(cubes, cube), unbarred);
    g_assert_cmpuint(unbarred->len, ==, covered(lists[EXAMPLE_BARRED], cube));
    for (ExampleKind kind = 0; kind < EXAMPLE_KINDS; kind++) {
        for (guint i = lists[kind]->len; i-- > 0;)
            if (cube_holds(cube, g_array_index(lists[kind], Features, i)))
                g_array_remove_index_fast(lists[kind], i);
        g_assert_cmpuint(inducer_examples(inducer, kind), ==, lists[kind]->len);
    }
}

/* An inducer that has lived through many removals answers as a new one does. */
static void cache_changes_nothing(void) {
    g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(Features));
    g_autoptr(GArray) barred = g_array_new(FALSE, FALSE, sizeof(Features));
    GArray *const lists[] = {[EXAMPLE_WANTED] = wanted, [EXAMPLE_BARRED] = barred};
    draw_examples(lists);
    g_assert_cmpuint(wanted->len, >, 0);
    Inducer *old = inducer_from(lists);
    while (wanted->len > 0) {
        Inducer *fresh = inducer_from(lists);
        Cube cube = {0};
        for (int variant = 0; variant < MOST_VARIANTS; variant += BRANCHING + 1) {
            cube = induce_cube(old, variant);
            Cube expected = induce_cube(fresh, variant);
            g_assert_cmphex(cube.care, ==, expected.care);
            g_assert_cmphex(cube.value, ==, expected.value);
            check_cube(lists, cube);
        }
        inducer_free(fresh);
        /* With one condition fewer it takes barred examples too, as another target's would. */
        cube.care &= cube.care - 1;
        cube.value &= cube.care;
        remove_covered(old, lists, cube);
    }
    inducer_free(old);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/induce/cache_changes_nothing", cache_changes_nothing);
    return g_test_run();
}
