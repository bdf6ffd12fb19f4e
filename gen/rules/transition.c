#include "rules/transition.h"

#include "net/bus.h"
#include "rules/rules.h"

Transition rules_step(const Rules *rules, Net *net, Bus state, Move move, int plies) {
    const RulesTransition *transition = &rules->transition;
    Wire bits[64];
    g_assert(move < rules->moves && plies >= 0 && state.width >= transition->state_bits);
    g_assert(transition->index_bits <= (int)G_N_ELEMENTS(bits));
    uint64_t index = transition->index ? transition->index(rules, move) : move;
    for (int k = 0; k < transition->index_bits; k++)
        bits[k] = index >> k & 1 ? WIRE_1 : WIRE_0;
    Transition step = transition->step(
        rules, net, state, (MoveWires){{bits, transition->index_bits, 0}, .indexed = true},
        STEP_UNROLLED | (plies > 0 ? STEP_RESULT : 0) | (plies > 1 ? STEP_NEXT : 0));
    /* With the turn unchanged, a search finds the transpositions between odd and even plies too. */
    if (transition->impartial && step.next.width)
        step.next.bit[transition->state_bits - 1] = state.bit[transition->state_bits - 1];
    return step;
}

void transition_build_module(const Rules *rules, Net *net) {
    const RulesTransition *transition = &rules->transition;
    g_assert(net_port_count(net) == 0);
    Bus state = net_input(net, "state", transition->state_bits);
    MoveWires move = {net_input(net, "move", transition->move_bits)};
    if (transition->derive)
        state = transition->derive(rules, net, state);
    net_output_bit(net, "start", transition->is_start(rules, net, state));
    StatusWires status = transition->status(rules, net, state);
    Transition step = transition->step(rules, net, state, move, STEP_NEXT);
    g_assert(status.result.width == 2 && step.next.width == state.width);
    net_output_bit(net, "turn", status.turn);
    net_output(net, "result", status.result);
    net_output_bit(net, "legal", step.legal);
    net_output(net, "next", bus_slice(step.next, 0, transition->state_bits));
    net_sweep(net);
}

void transition_set_result(const Rules *rules, Net *net, Wire turn, Transition *step) {
    StatusWires after = rules->transition.status(rules, net, step->next);
    Wire first_won = bus_equals(net, after.result, OUTCOME_FIRST);
    Wire second_won = bus_equals(net, after.result, OUTCOME_SECOND);
    step->wins = net_mux(net, turn, second_won, first_won);
    step->loses = net_mux(net, turn, first_won, second_won);
    step->draws = bus_equals(net, after.result, OUTCOME_DRAW);
    step->again = net_not(net, net_xor(net, turn, after.turn));
}

Wire move_equals(Net *net, Bus bits, uint64_t value) {
    bool constant = true;
    for (int k = 0; k < bits.width; k++) {
        if (bits.bit[k] == (value >> k & 1 ? WIRE_0 : WIRE_1))
            return WIRE_0;
        constant &= bits.bit[k] <= WIRE_1;
    }
    return constant ? WIRE_1 : bus_equals(net, bits, value);
}
