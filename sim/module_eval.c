#include "rules_module.h"

enum { LANE_BITS = 6 };

/* Bit k of each lane's own number. */
static const uint64_t lane_number[LANE_BITS] = {0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc,
                                                0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00,
                                                0xffff0000ffff0000, 0xffffffff00000000};

static uint64_t first_lanes(int count) {
    return count >= LANES ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

static uint64_t every_lane(bool bit) {
    return bit ? UINT64_MAX : 0;
}

static void set(uint64_t *lanes, Literal literal, uint64_t value) {
    lanes[literal] = value;
    lanes[literal + 1] = ~value;
}

void plygate_module_run(RulesModule *module, Cone cone) {
    uint64_t *lanes = module->lanes;
    for (int g = 0; g < cone.count; g++)
        set(lanes, cone.gate[g].out, lanes[cone.gate[g].left] & lanes[cone.gate[g].right]);
}

void plygate_module_set_state(RulesModule *module, State state) {
    for (int k = 0; k < module->state_bits; k++)
        set(module->lanes, 2 * (1 + k), every_lane(state_bit(state, k)));
}

void plygate_module_set_move(RulesModule *module, int move) {
    for (int k = 0; k < module->move_bits; k++)
        set(module->lanes, first_move_literal(module) + 2 * k, every_lane(move >> k & 1));
}

uint64_t plygate_module_load(RulesModule *module, const State *states, int count) {
    for (int k = 0; k < module->state_bits; k++) {
        uint64_t value = 0;
        for (int lane = 0; lane < count; lane++)
            value |= (uint64_t)state_bit(states[lane], k) << lane;
        set(module->lanes, 2 * (1 + k), count == 1 ? every_lane(value) : value);
    }
    plygate_module_run(module, module->status_cone);
    plygate_module_run(module, module->legal_cone.of_state);
    return first_lanes(count) & ~module->lanes[module->result[0]] &
           ~module->lanes[module->result[1]];
}

uint64_t plygate_module_try_moves(RulesModule *module, int first) {
    for (int k = 0; k < module->move_bits; k++)
        set(module->lanes, first_move_literal(module) + 2 * k,
            k < LANE_BITS ? lane_number[k] : every_lane(first >> k & 1));
    plygate_module_run(module, module->legal_cone.of_move);
    return module->lanes[module->legal] & first_lanes(module->moves);
}

State plygate_module_read(const RulesModule *module, const Literal *bits, int lane) {
    State state = {0};
    for (int low = 0; low < module->state_bits; low += 64) {
        uint64_t word = 0;
        for (int k = 0; k < 64 && low + k < module->state_bits; k++)
            word |= (uint64_t)lane_of(module, bits[low + k], lane) << k;
        state.word[low / 64] = word;
    }
    return state;
}

static bool has_move(RulesModule *module, State state) {
    plygate_module_load(module, &state, 1);
    for (int first = 0; first < module->moves; first += LANES)
        if (plygate_module_try_moves(module, first))
            return true;
    return false;
}

/* Most states have a move among the first few, so those are tried on all the states at once, for as
 * long as that has cost less than taking the remaining states one at a time. */
void plygate_module_results(RulesModule *module, const State *states, int count, bool *turn,
                            uint8_t *result) {
    uint64_t stuck = plygate_module_load(module, states, count);
    for (int lane = 0; lane < count; lane++) {
        turn[lane] = lane_of(module, module->turn, lane);
        result[lane] = result_in(module, lane);
    }
    int move = 0, runs_per_state = module->moves / LANES + 2;
    for (; move < module->moves && move < runs_per_state * __builtin_popcountll(stuck); move++) {
        plygate_module_set_move(module, move);
        plygate_module_run(module, module->legal_cone.of_move);
        stuck &= ~module->lanes[module->legal];
    }
    for (int lane = 0; lane < count; lane++)
        if (stuck >> lane & 1 && (move == module->moves || !has_move(module, states[lane])))
            result[lane] = won_by(!turn[lane]);
}

bool plygate_module_next(RulesModule *module, State state, int move, State *next) {
    int lane = move % LANES;
    if (!plygate_module_load(module, &state, 1) ||
        !(plygate_module_try_moves(module, move - lane) >> lane & 1))
        return false;
    plygate_module_run(module, module->next_cone.of_state);
    plygate_module_run(module, module->next_cone.of_move);
    *next = plygate_module_read(module, module->next, lane);
    return true;
}
