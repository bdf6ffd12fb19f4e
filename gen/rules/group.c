#include "rules/group.h"

#include "base/bits.h"
#include "net/instance.h"

enum { MOST_WORDS = 4, MOST_GENERATORS = 8 };

/* A map that only moves and inverts bits, as most do, is one look in a table for each byte. */
typedef struct {
    Net *net;
    uint64_t of_zero[MOST_WORDS];
    uint64_t (*change)[256][MOST_WORDS]; /* by byte and its value; or NULL */
} Map;

typedef struct {
    int parent, generator;        /* it is that generator, applied after that earlier element */
    int product[MOST_GENERATORS]; /* the element that each generator makes of it */
} Element;

struct Group {
    int bits, words, generators;
    Map map[MOST_GENERATORS];
    GArray *elements;
};

static void interpret(const Group *group, const Net *net, const uint64_t *state, uint64_t *image) {
    g_autofree bool *value = g_new0(bool, net_size(net));
    Bus in = net_port(net, 0)->bus, out = net_port(net, 1)->bus;
    value[WIRE_1] = true;
    for (int k = 0; k < in.width; k++)
        value[in.bit[k]] = bits_test(state, k);
    for (Wire wire = 0; wire < net_size(net); wire++) {
        const Gate *gate = net_gate(net, wire);
        if (!gate_is_logic(gate))
            continue;
        bool a = value[gate->in[0]], b = value[gate->in[gate->fanin - 1]];
        value[wire] = gate->kind == GATE_NOT   ? !a
                      : gate->kind == GATE_AND ? a && b
                      : gate->kind == GATE_OR  ? a || b
                                               : a != b;
    }
    memset(image, 0, group->words * sizeof *image);
    for (int k = 0; k < out.width; k++)
        if (value[out.bit[k]])
            bits_set(image, k);
}

static bool is_wiring(const Net *net) {
    for (Wire wire = 0; wire < net_size(net); wire++)
        if (net_gate(net, wire)->fanin > 1)
            return false;
    return true;
}

static Map map_new(const Group *group, const Net *module, int generator) {
    Map map = {net_new(ARCH_FPGA)};
    Bus state = net_input(map.net, "state", group->bits);
    Bus image =
        bus_slice(net_find_port(module, "symmetries")->bus, generator * group->bits, group->bits);
    net_output(map.net, "image",
               net_instance(map.net, module, net_find_port(module, "state")->bus, state, image));
    net_sweep(map.net);
    if (!is_wiring(map.net))
        return map;
    interpret(group, map.net, (uint64_t[MOST_WORDS]){0}, map.of_zero);
    map.change = g_malloc0_n((size_t)8 * group->words, sizeof *map.change);
    for (int byte = 0; 8 * byte < group->bits; byte++)
        for (uint64_t value = 0; value < 256; value++) {
            uint64_t lone[MOST_WORDS] = {0};
            lone[byte / 8] = value << 8 * (byte % 8);
            interpret(group, map.net, lone, map.change[byte][value]);
            for (int w = 0; w < group->words; w++)
                map.change[byte][value][w] ^= map.of_zero[w];
        }
    return map;
}

void group_apply(const Group *group, int generator, const uint64_t *state, uint64_t *image) {
    const Map *map = &group->map[generator];
    if (!map->change) {
        interpret(group, map->net, state, image);
        return;
    }
    uint64_t sum[MOST_WORDS];
    words_copy(sum, map->of_zero, MOST_WORDS);
    for (int byte = 0; 8 * byte < group->bits; byte++)
        for (int w = 0; w < group->words; w++)
            sum[w] ^= map->change[byte][state[byte / 8] >> 8 * (byte % 8) & 255][w];
    memcpy(image, sum, group->words * sizeof *image);
}

static Element *element_at(const Group *group, guint index) {
    return &g_array_index(group->elements, Element, index);
}

static GBytes *images_of(const Group *group, int generator, GBytes *states) {
    gsize size = 0;
    const uint64_t *state = g_bytes_get_data(states, &size);
    uint64_t *image = g_malloc(size);
    for (size_t at = 0; at < size / sizeof *image; at += group->words)
        group_apply(group, generator, state + at, image + at);
    return g_bytes_new_take(image, size);
}

/* In a group, each generator permutes the elements. */
static bool can_be_undone(const Group *group) {
    for (int g = 0; g < group->generators; g++) {
        g_autofree bool *reached = g_new0(bool, group->elements->len);
        for (guint e = 0; e < group->elements->len; e++) {
            if (reached[element_at(group, e)->product[g]])
                return false;
            reached[element_at(group, e)->product[g]] = true;
        }
    }
    return true;
}

/* Breadth-first search, in which an element is known by what it makes of the samples. */
static bool find_elements(Group *group, GBytes *samples, int most) {
    g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_ptr_array_add(known, samples);
    g_array_set_size(group->elements, 1);
    for (guint e = 0; e < known->len && known->len <= (guint)most; e++)
        for (int g = 0; g < group->generators; g++) {
            g_autoptr(GBytes) images = images_of(group, g, known->pdata[e]);
            guint found = 0;
            if (!g_ptr_array_find_with_equal_func(known, images, g_bytes_equal, &found)) {
                found = known->len;
                g_ptr_array_add(known, g_steal_pointer(&images));
                g_array_append_vals(group->elements, &(Element){(int)e, g}, 1);
            }
            element_at(group, e)->product[g] = (int)found;
        }
    return known->len <= (guint)most && can_be_undone(group);
}

Group *group_new(const Net *module, const GArray *samples, int most) {
    Group *group = g_new0(Group, 1);
    group->bits = net_find_port(module, "state")->bus.width;
    group->words = words_for(group->bits);
    group->generators = net_find_port(module, "symmetries")->bus.width / group->bits;
    group->elements = g_array_new(FALSE, TRUE, sizeof(Element));
    g_assert(group->words <= MOST_WORDS && group->generators <= MOST_GENERATORS);
    for (int g = 0; g < group->generators; g++)
        group->map[g] = map_new(group, module, g);
    if (find_elements(group,
                      g_bytes_new(samples->data, sizeof(uint64_t) * samples->len * group->words),
                      most))
        return group;
    group_free(group);
    return NULL;
}

void group_free(Group *group) {
    for (int g = 0; g < group->generators; g++) {
        net_free(group->map[g].net);
        g_free(group->map[g].change);
    }
    g_array_unref(group->elements);
    g_free(group);
}

int group_generators(const Group *group) {
    return group->generators;
}

int group_order(const Group *group) {
    return (int)group->elements->len;
}

void group_images(const Group *group, const uint64_t *state, uint64_t *images) {
    size_t words = group->words;
    words_copy(images, state, words);
    for (guint e = 1; e < group->elements->len; e++)
        group_apply(group, element_at(group, e)->generator,
                    images + element_at(group, e)->parent * words, images + e * words);
}

bool group_holds_at(const Group *group, const uint64_t *state, uint64_t *images) {
    size_t words = group->words;
    group_images(group, state, images);
    for (guint e = 0; e < group->elements->len; e++)
        for (int g = 0; g < group->generators; g++) {
            uint64_t image[MOST_WORDS] = {0};
            group_apply(group, g, images + e * words, image);
            if (!words_equal(image, images + element_at(group, e)->product[g] * words, words))
                return false;
        }
    return true;
}
