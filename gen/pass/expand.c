#include "net/rewrite.h"
#include "pass/passes.h"

/* A function that is 1 on `on` and 0 on `off`, and may be anything elsewhere. */
typedef struct {
    Truth on, off;
} Partial;

static Partial cofactor(Partial f, int input, bool value) {
    return (Partial){truth_fix(f.on, input, value), truth_fix(f.off, input, value)};
}

static Partial merged(Partial a, Partial b) {
    return (Partial){a.on | b.on, a.off | b.off};
}

static Partial inverse(Partial f) {
    return (Partial){f.off, f.on};
}

static bool possible(Partial f) {
    return (f.on & f.off) == 0;
}

/* The result of `build`: with a net, the function's wire; with NULL, the gates that it would take.
 */
typedef struct {
    int gates;
    Wire wire;
} Built;

static Built build(Net *net, Bus inputs, Partial f, unsigned usable);

/* Shannon expansion on one input, with fewer gates than a multiplexer where the cofactors are
 * equal, complementary or ordered. `usable` has a bit for each input not yet expanded. */
static Built split(Net *net, Bus inputs, Partial f, unsigned usable, int input) {
    Partial low = cofactor(f, input, false), high = cofactor(f, input, true);
    Wire select = inputs.bit[input];
    usable &= ~(1U << input);
    if (possible(merged(low, high)))
        return build(net, inputs, merged(low, high), usable);
    if (possible(merged(low, inverse(high)))) {
        Built rest = build(net, inputs, merged(low, inverse(high)), usable);
        return (Built){rest.gates + 1, net ? net_xor(net, select, rest.wire) : 0};
    }
    for (int value = 0; value < 2; value++) {
        /* Where one half implies the other, f = lesser | literal & rest. */
        Partial lesser = value ? low : high, greater = value ? high : low;
        if (lesser.on & greater.off)
            continue;
        Built base = build(net, inputs, (Partial){lesser.on, lesser.off | greater.off}, usable);
        Built rest = build(net, inputs, (Partial){greater.on & ~lesser.on, greater.off}, usable);
        Wire term = net ? net_and(net, value ? select : net_not(net, select), rest.wire) : 0;
        return (Built){base.gates + rest.gates + (lesser.on != 0) + (greater.off != 0),
                       net ? net_or(net, base.wire, term) : 0};
    }
    Built otherwise = build(net, inputs, low, usable), then = build(net, inputs, high, usable);
    return (Built){otherwise.gates + then.gates + 3,
                   net ? net_mux(net, select, then.wire, otherwise.wire) : 0};
}

/* Expands on whichever input leads to the fewest gates. */
static Built build(Net *net, Bus inputs, Partial f, unsigned usable) {
    if (f.on == 0 || f.off == 0)
        return (Built){0, f.on ? WIRE_1 : WIRE_0};
    int best = 0, fewest = G_MAXINT;
    for (int input = 0; input < inputs.width; input++) {
        int gates = usable >> input & 1 ? split(NULL, inputs, f, usable, input).gates : G_MAXINT;
        best = gates < fewest ? input : best;
        fewest = MIN(fewest, gates);
    }
    return net ? split(net, inputs, f, usable, best) : (Built){fewest, 0};
}

Wire expand_lut(Net *net, Bus inputs, Truth table) {
    return build(net, inputs, (Partial){table, ~table}, ~0U).wire;
}

Net *expand_luts(const Net *net) {
    Rewrite rewrite = rewrite_begin(net);
    for (Wire wire = 0; wire < net_size(net); wire++) {
        const Gate *gate = net_gate(net, wire);
        if (gate->kind == GATE_LUT)
            rewrite.map[wire] = expand_lut(rewrite.to, rewrite_inputs(&rewrite, gate), gate->table);
        else if (gate_is_logic(gate))
            rewrite_copy(&rewrite, gate);
    }
    return rewrite_end(&rewrite, NULL);
}
