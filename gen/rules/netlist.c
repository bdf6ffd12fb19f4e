#include "rules/netlist.h"

#include "base/bits.h"
#include "net/arithmetic.h"
#include "net/eval.h"
#include "net/instance.h"
#include "smt/smt.h"

static Bus instantiate(const NetlistRules *netlist, Net *net, Bus state, Bus move,
                       const char *const *outputs) {
    g_assert(state.width == netlist->state_bits && move.width == netlist->move_bits);
    Bus drivers = {0};
    bus_extend(net, &drivers, state);
    bus_extend(net, &drivers, move);
    return net_instance_ports(net, netlist->module, PORTS("state", "move"), drivers, outputs);
}

/* The module's outputs for a constant move. */
static Bus outputs_at(const NetlistRules *netlist, Net *net, Bus state, Move move,
                      const char *const *outputs) {
    return instantiate(netlist, net, state, bus_constant(net, move, netlist->move_bits), outputs);
}

static Bus read_ports(const Rules *rules, Net *net) {
    return net_input(net, "state", netlist_rules(rules)->state_bits);
}

static Wire is_open(const Rules *rules, Net *net, Bus state) {
    const NetlistRules *netlist = netlist_rules(rules);
    Wire open = bus_is_zero(net, outputs_at(netlist, net, state, 0, PORTS("result")));
    if (!net_find_port(netlist->module, "assumed"))
        return open;
    return net_and(net, open, outputs_at(netlist, net, state, 0, PORTS("assumed")).bit[0]);
}

static Wire has_move(const NetlistRules *netlist, Net *net, Bus state) {
    Bus legal = {0};
    for (Move move = 0; move < netlist->rules.moves; move++)
        bus_extend(net, &legal, outputs_at(netlist, net, state, move, PORTS("legal")));
    return net_any(net, legal);
}

static Wire is_start(const Rules *rules, Net *net, Bus state) {
    return outputs_at(netlist_rules(rules), net, state, 0, PORTS("start")).bit[0];
}

static StatusWires status_gates(const Rules *rules, Net *net, Bus state) {
    Bus both = outputs_at(netlist_rules(rules), net, state, 0, PORTS("result", "turn"));
    return (StatusWires){both.bit[2], bus_slice(both, 0, 2)};
}

static Transition step(const Rules *rules, Net *net, Bus state, MoveWires move, StepParts parts) {
    const NetlistRules *netlist = netlist_rules(rules);
    Transition result = {instantiate(netlist, net, state, move.bits, PORTS("legal")).bit[0]};
    if (!step_needs_more(&result, parts))
        return result;
    Bus now = instantiate(netlist, net, state, move.bits, PORTS("turn", "next"));
    result.next = bus_slice(now, 1, netlist->state_bits);
    if (!(parts & STEP_RESULT))
        return result;
    transition_set_result(rules, net, now.bit[0], &result);
    if (!netlist->may_be_stuck || !(parts & STEP_UNROLLED))
        return result;
    Wire stuck = net_not(net, has_move(netlist, net, result.next));
    stuck = net_and(net, stuck, bus_is_zero(net, status_gates(rules, net, result.next).result));
    result.wins = net_or(net, result.wins, net_and(net, stuck, net_not(net, result.again)));
    result.loses = net_or(net, result.loses, net_and(net, stuck, result.again));
    return result;
}

static Bus features(const Rules *rules, Net *net, Bus state) {
    const NetlistRules *netlist = netlist_rules(rules);
    Bus all = {0};
    bus_extend(net, &all, state);
    if (net_find_port(netlist->module, "signals"))
        bus_extend(net, &all, outputs_at(netlist, net, state, 0, PORTS("signals")));
    return all;
}

static void write_ports(const Rules *rules, Net *net, Bus state, Bus chosen,
                        Wire winning G_GNUC_UNUSED) {
    Bus number = bus_new(net, netlist_rules(rules)->move_bits);
    Wire open = is_open(rules, net, state);
    for (int k = 0; k < number.width; k++) {
        Bus with_bit = {0};
        for (int move = 0; move < chosen.width; move++)
            if (move >> k & 1)
                bus_push(net, &with_bit, chosen.bit[move]);
        number.bit[k] = net_and(net, open, net_any(net, with_bit));
    }
    net_output_bit(net, "valid", net_and(net, open, has_move(netlist_rules(rules), net, state)));
    net_output(net, "move", bus_name(net, number, "move"));
}

static Bus played(const Rules *rules, Net *net, Bus state G_GNUC_UNUSED, Bus outputs) {
    Bus moves = bus_new(net, (int)rules->moves);
    for (Move move = 0; move < rules->moves; move++)
        moves.bit[move] = bus_equals(net, outputs, 2 * (uint64_t)move + 1);
    return moves;
}

static GArray *starts(const Rules *rules) {
    return g_array_ref(netlist_rules(rules)->starts);
}

/* One word of some wires, as a row for each of its 64 lanes. */
static void read_group(Evaluator *evaluator, Bus wires, size_t group, uint64_t *rows) {
    size_t stride = words_for(wires.width);
    for (size_t word = 0; word < stride; word++) {
        uint64_t matrix[64] = {0};
        for (size_t bit = 64 * word; bit < MIN((size_t)wires.width, 64 * word + 64); bit++)
            matrix[bit % 64] = evaluator_wire(evaluator, wires.bit[bit])[group];
        bits_transpose(matrix);
        for (size_t lane = 0; lane < 64; lane++)
            rows[lane * stride + word] = matrix[lane];
    }
}

/* `legal` and `next` have room for the rows of 64 lanes: one set, and one for each move. */
static void add_group(const NetlistRules *netlist, Evaluator *evaluator, size_t group, size_t lanes,
                      uint64_t *legal, uint64_t *next, Expansion *into) {
    const Rules *rules = &netlist->rules;
    size_t words = rules->words, stride = words_for(rules->moves);
    uint64_t status[64] = {0};
    read_group(evaluator, netlist->status, group, status);
    read_group(evaluator, netlist->legal, group, legal);
    for (size_t move = 0; move < rules->moves; move++)
        if (evaluator_wire(evaluator, netlist->legal.bit[move])[group] & low_bits((int)lanes))
            read_group(
                evaluator,
                bus_slice(netlist->next, (int)move * netlist->state_bits, netlist->state_bits),
                group, next + 64 * move * words);
    for (size_t lane = 0; lane < lanes; lane++) {
        expansion_add_position(into, (Status){status[lane] & 1 ? PLYGATE_SECOND : PLYGATE_FIRST,
                                              (uint8_t)(status[lane] >> 1)});
        for (size_t w = 0; w < stride; w++)
            for (uint64_t rest = legal[lane * stride + w]; rest; rest &= rest - 1) {
                size_t move = 64 * w + __builtin_ctzll(rest);
                words_copy(expansion_add_move(into, (Move)move), next + (64 * move + lane) * words,
                           words);
            }
    }
}

static void expand(const Rules *rules, const uint64_t *states, size_t count, Expansion *into) {
    const NetlistRules *netlist = netlist_rules(rules);
    g_autofree uint64_t *legal = g_new0(uint64_t, (size_t)64 * words_for(rules->moves));
    g_autofree uint64_t *next = g_new0(uint64_t, (size_t)64 * rules->moves * rules->words);
    Evaluator *evaluator = g_async_queue_try_pop(netlist->idle);
    if (!evaluator)
        evaluator = evaluator_new(netlist->unrolled);
    for (size_t done = 0; done < count; done += EVAL_LANES) {
        size_t lanes = MIN(count - done, EVAL_LANES);
        evaluator_load_rows(evaluator, net_find_port(netlist->unrolled, "state")->bus,
                            states + done * rules->words, lanes);
        evaluator_run(evaluator);
        for (size_t group = 0; 64 * group < lanes; group++)
            add_group(netlist, evaluator, group, MIN(lanes - 64 * group, 64), legal, next, into);
    }
    g_async_queue_push(netlist->idle, evaluator);
}

static void images(const Rules *rules, const uint64_t *state, uint64_t *image) {
    group_images(netlist_rules(rules)->group, state, image);
}

static Move decode(const Rules *rules G_GNUC_UNUSED, const uint64_t *state G_GNUC_UNUSED,
                   const uint64_t *outputs) {
    return outputs[0] & 1 ? (Move)(outputs[0] >> 1) : NO_MOVE;
}

static void encode(const Rules *rules, const uint64_t *state, uint64_t *inputs) {
    words_copy(inputs, state, rules->words);
}

static json_t *position_json(const Rules *rules, const uint64_t *state) {
    GString *digits = g_string_new("0x");
    for (int digit = (netlist_rules(rules)->state_bits - 1) / 4; digit >= 0; digit--)
        g_string_append_c(digits, "0123456789abcdef"[bits_field(state, (size_t)4 * digit, 4)]);
    return json_take_string(g_string_free(digits, FALSE));
}

static void draw(const Rules *rules, const uint64_t *state, bool prompting G_GNUC_UNUSED,
                 GString *text) {
    g_autoptr(json_t) digits = position_json(rules, state);
    g_string_append_printf(text, "        state %s\n", json_string_value(digits));
}

static void say_move(const Rules *rules G_GNUC_UNUSED, const uint64_t *state G_GNUC_UNUSED,
                     Move move, GString *text) {
    g_string_append_printf(text, "%u", move);
}

static json_t *move_json(const Rules *rules G_GNUC_UNUSED, const uint64_t *state G_GNUC_UNUSED,
                         Move move) {
    return json_integer(move);
}

void netlist_rules_init(NetlistRules *netlist, const char *title, const Net *module, Move moves) {
    static const char *const inputs[] = {"state", NULL}, *const outputs[] = {"valid", "move", NULL};
    static const RulesListing listing = {
        .starts = starts, .expand = expand, .images = images, .decode = decode};
    static const RulesGates gates = {.read = read_ports,
                                     .is_open = is_open,
                                     .features = features,
                                     .write = write_ports,
                                     .played = played};
    static const RulesNotation notation = {
        .draw = draw, .position_json = position_json, .say_move = say_move, .move_json = move_json};
    int state_bits = net_find_port(module, "state")->bus.width;
    int move_bits = net_find_port(module, "move")->bus.width;
    *netlist = (NetlistRules){
        .rules =
            {.title = title,
             .words = words_for(state_bits),
             .moves = moves,
             .symmetries = 1,
             .side_name =
                 {[PLYGATE_FIRST] = "the first player", [PLYGATE_SECOND] = "the second player"},
             .safety = "a legal move",
             .inputs = inputs,
             .outputs = outputs,
             .input_bits = state_bits,
             .output_bits = 1 + move_bits,
             .encode = encode,
             .transition = {state_bits, move_bits, move_bits, .is_start = is_start,
                            .status = status_gates, .step = step},
             .listing = &listing,
             .gates = &gates,
             .notation = &notation},
        .module = module,
        .state_bits = state_bits,
        .move_bits = move_bits};
}

static void free_evaluator(gpointer evaluator) {
    evaluator_free(evaluator);
}

void netlist_rules_prepare(NetlistRules *netlist, GArray *starts) {
    Net *net = netlist->unrolled = net_new(ARCH_FPGA);
    Bus state = read_ports(&netlist->rules, net), legal = {0}, next = {0};
    Bus status = outputs_at(netlist, net, state, 0, PORTS("turn", "result"));
    Wire open = bus_is_zero(net, bus_slice(status, 1, 2));
    for (Move move = 0; move < netlist->rules.moves; move++) {
        Bus answer = outputs_at(netlist, net, state, move, PORTS("legal", "next"));
        bus_push(net, &legal, net_and(net, open, answer.bit[0]));
        bus_extend(net, &next,
                   answer.bit[0] == WIRE_0 ? state : bus_slice(answer, 1, netlist->state_bits));
    }
    net_output(net, "status", status);
    net_output(net, "legal", legal);
    net_output(net, "next", next);
    net_sweep(net);
    netlist->status = net_find_port(net, "status")->bus;
    netlist->legal = net_find_port(net, "legal")->bus;
    netlist->next = net_find_port(net, "next")->bus;
    netlist->starts = starts;
    netlist->idle = g_async_queue_new_full(free_evaluator);
}

bool netlist_rules_can_be_stuck(const NetlistRules *netlist) {
    g_autoptr(Net) net = net_new(ARCH_FPGA);
    Bus state = read_ports(&netlist->rules, net);
    Wire open = is_open(&netlist->rules, net, state);
    net_output_bit(net, "stuck", net_and(net, open, net_not(net, has_move(netlist, net, state))));
    g_autoptr(Smt) smt = smt_new(net);
    g_auto(Solver) solver = solver_new(smt, "QF_BV");
    solver_assert(&solver, smt_bit(smt, "stuck", 0));
    return solver_check(&solver, G_MAXINT64) != Z3_L_FALSE;
}

void netlist_rules_clear(NetlistRules *netlist) {
    g_clear_pointer(&netlist->group, group_free);
    g_clear_pointer(&netlist->starts, g_array_unref);
    g_clear_pointer(&netlist->idle, g_async_queue_unref);
    g_clear_pointer(&netlist->unrolled, net_free);
}
