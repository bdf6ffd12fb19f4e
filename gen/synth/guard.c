#include "synth/guard.h"

#include "net/instance.h"
#include "synth/fold.h"
#include "synth/lookahead.h"

static Move preferred(const Rules *rules, int rank) {
    return rules->preference ? rules->preference[rank] : (Move)rank;
}

/* The moves are offered from the least preferred on. A candidate is taken if it is advised, or if
 * it is the last that is left. */
static Bus take_one(const Rules *rules, Net *net, Bus candidates, Bus advice, bool chained) {
    int moves = candidates.width;
    g_assert(advice.width == moves && moves == (int)rules->moves);
    Bus ranked = bus_new(net, moves), better = bus_new(net, moves), chosen = bus_new(net, moves),
        wanted = {0};
    for (int rank = 0; rank < moves; rank++) {
        ranked.bit[rank] = candidates.bit[preferred(rules, rank)];
        if (rank > 0 && chained)
            better.bit[rank] = net_or(net, better.bit[rank - 1], ranked.bit[rank - 1]);
    }
    better = chained ? better : bus_any_below(net, ranked);
    Wire taken = WIRE_0;
    for (int rank = moves - 1; rank >= 0; rank--) {
        Move move = preferred(rules, rank);
        Wire urged = net_or(net, advice.bit[move], net_not(net, better.bit[rank]));
        Wire want = net_and(net, ranked.bit[rank], urged);
        chosen.bit[move] = net_and(net, want, net_not(net, taken));
        bus_push(net, &wanted, want);
        taken = chained ? net_or(net, taken, chosen.bit[move]) : net_any(net, wanted);
    }
    return chosen;
}

Net *guard_circuit(const Rules *rules, GuardShape shape, GError **error) {
    g_autoptr(Net) net = net_new(ARCH_FPGA);
    Bus state = rules->gates->read(rules, net), seen = {0};
    Bus advice = net_input(net, "advice", (int)rules->moves);
    Folded folded = shape.folding ? fold_gates(rules, net, state) : (Folded){state};
    /* Folds that hold on every input may come first, which spares folding the candidates. */
    bool fold_first = rules->folds.to_words != NULL;
    Lookahead lookahead;
    if (!lookahead_build(rules, net, fold_first ? folded.state : state, shape.plies, &lookahead,
                         error))
        return NULL;
    Bus candidates =
        fold_first ? lookahead.candidates : fold_moves(rules, net, folded, lookahead.candidates);
    Bus chosen =
        unfold_moves(rules, net, folded, take_one(rules, net, candidates, advice, shape.chained));
    rules->gates->write(rules, net, state, chosen, lookahead.winning);
    for (int k = 0; k < state.width; k++)
        if (state.bit[k] != WIRE_0) /* a constant turn stays a constant in the adviser */
            bus_push(net, &seen, folded.state.bit[k]);
    bus_extend(net, &seen, candidates);
    net_output(net, "seen", seen);
    net_sweep(net);
    return g_steal_pointer(&net);
}

static Bus read_seen(Net *net, const Net *guard) {
    return net_input(net, "seen", net_find_port(guard, "seen")->bus.width);
}

Net *guard_policy_adviser(const Rules *rules, const Net *guard, int plies, const Policy *policy,
                          GError **error) {
    g_autoptr(Net) net = net_new(ARCH_FPGA);
    Bus state = rules->gates->read(rules, net), seen = read_seen(net, guard);
    Bus folded = bus_new(net, state.width);
    int used = 0;
    for (int k = 0; k < state.width; k++)
        if (state.bit[k] != WIRE_0)
            folded.bit[k] = seen.bit[used++];
    g_assert(used + policy->moves == seen.width);
    Lookahead further = {bus_slice(seen, used, policy->moves)};
    if (policy->plies > plies &&
        !lookahead_build(rules, net, folded, policy->plies, &further, error))
        return NULL;
    net_output(net, "advice",
               (policy->plies > plies ? policy_choice : policy_advice)(rules, policy, net, folded,
                                                                       further.candidates));
    net_sweep(net);
    return g_steal_pointer(&net);
}

Net *guard_core_adviser(const Rules *rules, const Net *guard, const Net *core) {
    Net *net = net_new(ARCH_FPGA);
    Bus state = rules->gates->read(rules, net), inputs = net_port_row(net, rules->inputs);
    read_seen(net, guard);
    Bus outputs = net_instance_ports(net, core, rules->inputs, inputs, rules->outputs);
    net_output(net, "advice", rules->gates->played(rules, net, state, outputs));
    g_free(inputs.bit);
    net_sweep(net);
    return net;
}
