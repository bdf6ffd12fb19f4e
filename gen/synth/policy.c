#include "synth/policy.h"

#include "synth/fold.h"
#include "synth/lookahead.h"

Policy *policy_new(const Rules *rules, int plies) {
    Policy *policy = g_new(Policy, 1);
    *policy = (Policy){plies, g_array_new(FALSE, FALSE, sizeof(PlygateNode)),
                       g_new(int, rules->moves), (int)rules->moves};
    for (Move k = 0; k < rules->moves; k++)
        policy->order[k] = (int)(rules->preference ? rules->preference[k] : k);
    return policy;
}

void policy_free(Policy *policy) {
    g_array_unref(policy->tree);
    g_free(policy->order);
    g_free(policy);
}

void policy_say(const Policy *policy, GString *text) {
    if (policy->plies)
        g_string_append_printf(text,
                               "  A lookahead of %d %s leaves the soonest wins, or else the moves "
                               "that hold out longest.\n",
                               policy->plies, policy->plies > 1 ? "plies" : "ply");
    if (policy->tree->len)
        g_string_append_printf(text, "  A decision tree of %u nodes advises a move.\n",
                               policy->tree->len);
    g_string_append_printf(
        text, "  %s the first move that is left, in a fixed order of preference.\n",
        policy->tree->len ? "Where that is ruled out, the core plays" : "The core plays");
}

PlygateSearch policy_search(const Policy *policy) {
    return (PlygateSearch){.plies = policy->plies,
                           .moves = policy->moves,
                           .order = policy->order,
                           .nodes = (int)policy->tree->len,
                           .node = (const PlygateNode *)(void *)policy->tree->data};
}

static Bus all_features(const Rules *rules, Net *net, Bus state, Bus candidates) {
    Bus features = {0};
    bus_extend(net, &features, rules->gates->features(rules, net, state));
    bus_extend(net, &features, candidates);
    return features;
}

Net *policy_features(const Rules *rules, int plies, GError **error) {
    g_autoptr(Net) net = net_new(ARCH_FPGA);
    Bus state = rules->gates->read(rules, net);
    Lookahead lookahead;
    if (!lookahead_build(rules, net, state, plies, &lookahead, error))
        return NULL;
    net_output(net, "features", all_features(rules, net, state, lookahead.candidates));
    net_sweep(net);
    return g_steal_pointer(&net);
}

/* A node is reached if all the tests on its path hold. A move is advised if one of its leaves is
 * reached. */
static Bus advise(Net *net, const Policy *policy, Bus features) {
    Bus *leaves = net_alloc(net, policy->moves * sizeof(Bus));
    Bus *path = net_alloc(net, policy->tree->len * sizeof(Bus));
    Bus advice = bus_new(net, policy->moves);
    for (int n = 0; n < (int)policy->tree->len; n++) {
        PlygateNode node = g_array_index(policy->tree, PlygateNode, n);
        /* With any fan-in, a leaf's whole path is one gate. */
        if (node.feature < 0 || net_arch(net) == ARCH_FPGA) {
            Wire passed = net_all(net, path[n]);
            path[n] = (Bus){0};
            bus_push(net, node.feature < 0 ? &leaves[node.yes] : &path[n], passed);
        }
        if (node.feature < 0)
            continue;
        g_assert(node.yes > n && node.no > n && node.feature < features.width);
        bus_extend(net, &path[node.yes], path[n]);
        bus_push(net, &path[node.yes], features.bit[node.feature]);
        bus_extend(net, &path[node.no], path[n]);
        bus_push(net, &path[node.no], net_not(net, features.bit[node.feature]));
    }
    for (int move = 0; move < advice.width; move++)
        advice.bit[move] = net_any(net, leaves[move]);
    return bus_name(net, advice, "advice");
}

static Bus first_in_order(Net *net, const Policy *policy, Bus moves) {
    Bus ordered = bus_new(net, moves.width), first = bus_new(net, moves.width);
    for (int k = 0; k < moves.width; k++)
        ordered.bit[k] = moves.bit[policy->order[k]];
    ordered = bus_lowest_bit(net, ordered);
    for (int k = 0; k < moves.width; k++)
        first.bit[policy->order[k]] = ordered.bit[k];
    return first;
}

Bus policy_advice(const Rules *rules, const Policy *policy, Net *net, Bus state, Bus candidates) {
    return advise(net, policy, all_features(rules, net, state, candidates));
}

Bus policy_choice(const Rules *rules, const Policy *policy, Net *net, Bus state, Bus candidates) {
    Bus chosen = first_in_order(net, policy, candidates);
    if (policy->tree->len == 0)
        return chosen;
    Bus taken = bus_and(net, policy_advice(rules, policy, net, state, candidates), candidates);
    return bus_or(net, taken, bus_when(net, bus_is_zero(net, taken), chosen));
}

Net *policy_circuit(const Rules *rules, const Policy *policy, Arch arch, GError **error) {
    g_autoptr(Net) net = net_new(arch);
    Bus state = rules->gates->read(rules, net);
    Lookahead lookahead;
    if (!lookahead_build(rules, net, state, policy->plies, &lookahead, error))
        return NULL;
    /* The candidates come from the state as it is, so the move is legal even on an input at which
     * a symmetry does not hold. */
    Folded folded = fold_gates(rules, net, state);
    Bus candidates = fold_moves(rules, net, folded, lookahead.candidates);
    Bus chosen = policy_choice(rules, policy, net, folded.state, candidates);
    chosen = unfold_moves(rules, net, folded, chosen);
    rules->gates->write(rules, net, state, bus_name(net, chosen, "chosen"), lookahead.winning);
    net_sweep(net);
    return g_steal_pointer(&net);
}
