/* The selector is a ternary tree. In one LUT, a node ORs its three subtrees and ANDs the result
 * with its own pick. A pick is true for the first subtree that has a wanted word. Each subtree
 * reports that in at most two wires, so one LUT can read two subtrees and the pick adds no level.
 */
#include "net/lut4.h"

enum { WIDTH = 4, PARTS = 3, MOST_FOUND_WIRES = 2, MOST_BINARY_WORDS = 8 };

Wire lut4(Net *net, Bus inputs, Truth table) {
    Wire plain[WIDTH] = {0};
    g_assert(inputs.width <= WIDTH);
    for (int i = 0; i < inputs.width; i++) {
        const Gate *gate = net_gate(net, inputs.bit[i]);
        plain[i] = gate->kind == GATE_NOT ? gate->in[0] : inputs.bit[i];
        if (gate->kind == GATE_NOT)
            table = truth_compose(table, i, ~truth_input(i));
    }
    Wire wire = net_lut(net, (Bus){plain, inputs.width, 0}, table);
    const Gate *gate = net_gate(net, wire);
    return gate->kind == GATE_LUT && gate->fanin == 1 ? net_not(net, gate->in[0]) : wire;
}

/* One level of a tree. A LUT's missing inputs are 0. */
static Bus by_fours(Net *net, Bus bus, Truth table) {
    Bus fewer = {0};
    for (int i = 0; i < bus.width; i += WIDTH)
        bus_push(net, &fewer, lut4(net, bus_slice(bus, i, MIN(WIDTH, bus.width - i)), table));
    return fewer;
}

/* At most `most` wires, with the same OR. */
static Bus or_down_to(Net *net, Bus bus, int most) {
    while (bus.width > most)
        bus = by_fours(net, bus, LUT_A | LUT_B | LUT_C | LUT_D);
    return bus;
}

Wire lut4_any(Net *net, Bus bus) {
    return bus.width ? or_down_to(net, bus, 1).bit[0] : WIRE_0;
}

Wire lut4_parity(Net *net, Bus bus) {
    while (bus.width > 1)
        bus = by_fours(net, bus, LUT_A ^ LUT_B ^ LUT_C ^ LUT_D);
    return bus.width ? bus.bit[0] : WIRE_0;
}

/* Up to two pairs of words, or four, are quickest in a binary tree. */
static int part_count(int words) {
    int pairs = (words + 1) / 2;
    return pairs <= 2 || pairs == 4 ? 2 : PARTS;
}

/* Parts hold whole pairs. The larger come last, as the last pick need not read its own part. */
static Bus part(Bus bus, int parts, int index) {
    int unit = bus.width > 2 ? 2 : 1, units = (bus.width + unit - 1) / unit, start = 0;
    for (int i = 0; i < index; i++)
        start += (units + i) / parts * unit;
    return bus_slice(bus, start, MIN((units + index) / parts * unit, bus.width - start));
}

static Bus found_wires(Net *net, Bus wanted);

static Bus found_in_parts(Net *net, Bus wanted) {
    Bus wires = {0};
    int parts = part_count(wanted.width);
    if (wanted.width <= 2)
        return bus_slice(wanted, 0, wanted.width);
    for (int i = 0; i < parts; i++)
        bus_extend(net, &wires, found_wires(net, part(wanted, parts, i)));
    return wires;
}

/* One or two wires, whose OR is that of `wanted`. */
static Bus found_wires(Net *net, Bus wanted) {
    return or_down_to(net, found_in_parts(net, wanted), MOST_FOUND_WIRES);
}

Wire lut4_found(Net *net, Bus wanted) {
    return lut4_any(net, found_wires(net, wanted));
}

/* Some wire of `own` and none of `earlier`, which have at most two each. */
static Wire own_only(Net *net, Bus own, Bus earlier) {
    Bus inputs = bus_new(net, WIDTH);
    memcpy(inputs.bit, own.bit, own.width * sizeof(Wire));
    memcpy(inputs.bit + MOST_FOUND_WIRES, earlier.bit, earlier.width * sizeof(Wire));
    return lut4(net, inputs, (LUT_A | LUT_B) & ~(LUT_C | LUT_D));
}

/* For each of three parts, whether it is the one to read. Without `enable`, none is. */
static Bus picks(Net *net, Bus wanted, Wire enable) {
    Bus first = part(wanted, PARTS, 0), second = found_wires(net, part(wanted, PARTS, 1));
    Bus earlier = found_in_parts(net, first), pick = bus_new(net, PARTS);
    Wire disable = net_not(net, enable);
    if (enable != WIRE_1)
        bus_push(net, &earlier, disable);
    earlier = or_down_to(net, earlier, MOST_FOUND_WIRES);
    pick.bit[0] = own_only(net, found_wires(net, first), BUS(disable));
    pick.bit[1] = own_only(net, second, earlier);
    bus_extend(net, &earlier, second);
    pick.bit[2] = net_not(net, lut4_any(net, earlier));
    return pick;
}

static bool all_alike(Bus bus) {
    for (int i = 1; i < bus.width; i++)
        if (bus.bit[i] != bus.bit[0])
            return false;
    return true;
}

/* enable & (the selected bit ^ flip), by a binary tree. A multiplexer leaves one input of its LUT
 * free, so the root takes `enable` and hands `flip` to its halves. */
static Wire select_binary(Net *net, Bus wanted, Bus bits, Wire enable, Wire flip) {
    if (all_alike(bits))
        return lut4(net, BUS(enable, bits.bit[0], flip), LUT_A & (LUT_B ^ LUT_C));
    bool gated = enable != WIRE_1;
    Wire half[2];
    for (int i = 0; i < 2; i++)
        half[i] =
            select_binary(net, part(wanted, 2, i), part(bits, 2, i), WIRE_1, gated ? flip : WIRE_0);
    Wire early = lut4_found(net, part(wanted, 2, 0));
    Truth chosen = truth_mux(LUT_A, LUT_B, LUT_C);
    return lut4(net, BUS(early, half[0], half[1], gated ? enable : flip),
                gated ? chosen & LUT_D : chosen ^ LUT_D);
}

static Wire select_bit(Net *net, Bus wanted, Bus bits, Wire enable);

/* The three parts' bits, all zero but the picked one's, and then `fourth`. */
static Bus picked_parts(Net *net, Bus wanted, Bus bits, Wire enable, Wire fourth) {
    Bus pick = picks(net, wanted, enable), inputs = bus_repeat(net, fourth, WIDTH);
    for (int i = 0; i < PARTS; i++)
        inputs.bit[i] = select_bit(net, part(wanted, PARTS, i), part(bits, PARTS, i), pick.bit[i]);
    return inputs;
}

static Wire select_bit(Net *net, Bus wanted, Bus bits, Wire enable) {
    if (all_alike(bits) || part_count(bits.width) == 2)
        return select_binary(net, wanted, bits, enable, WIRE_0);
    return lut4(net, picked_parts(net, wanted, bits, WIRE_1, enable),
                (LUT_A | LUT_B | LUT_C) & LUT_D);
}

/* A ternary root needs its fourth input for the flip, and so `enable` goes into its picks. */
Bus lut4_select(Net *net, Bus wanted, const Bus *words, Wire enable, Bus flips) {
    Bus word = bus_new(net, flips.width);
    for (int k = 0; k < word.width; k++) {
        Bus bits = bus_column(net, words, wanted.width, k);
        word.bit[k] = wanted.width <= MOST_BINARY_WORDS
                          ? select_binary(net, wanted, bits, enable, flips.bit[k])
                          : lut4(net, picked_parts(net, wanted, bits, enable, flips.bit[k]),
                                 (LUT_A | LUT_B | LUT_C) ^ LUT_D);
    }
    return word;
}

Bus lut4_first_index(Net *net, Bus wanted) {
    Bus index = bus_new(net, index_width(wanted.width)), bits = bus_new(net, wanted.width);
    Wire found = lut4_found(net, wanted);
    for (int k = 0; k < index.width; k++) {
        for (int i = 0; i < wanted.width; i++)
            bits.bit[i] = i >> k & 1 ? WIRE_1 : WIRE_0;
        index.bit[k] = wanted.width <= MOST_BINARY_WORDS
                           ? select_binary(net, wanted, bits, found, WIRE_0)
                           : select_bit(net, wanted, bits, found);
    }
    return index;
}
