#include "games/state/model_text.h"

#include "games/search_text.h"
#include "net/instance.h"

#include <inttypes.h>

enum { STARTS_PER_LINE = 8, NODES_PER_BATCH = 4096 };

static GString *begin_text(int state_bits, int move_bits, Promise promise) {
    GString *text = g_string_new(NULL);
    g_string_append_printf(text,
                           "plygate-model 3\nstate %d move %d\nguarantee %d plays %d plies %d",
                           state_bits, move_bits, promise.guarantee, promise.plays, promise.plies);
    return text;
}

/* An AND-inverter graph with AIGER's literals, as it is written. */
typedef struct {
    GString *gates;
    uint32_t variables;
    uint32_t *literal; /* by wire */
} Aig;

static uint32_t put_and(Aig *aig, uint32_t left, uint32_t right) {
    g_string_append_printf(aig->gates, "\n  %u %u", left, right);
    return 2 * aig->variables++;
}

static uint32_t put_gate(Aig *aig, const Gate *gate) {
    uint32_t a = aig->literal[gate->in[0]];
    if (gate->kind == GATE_NOT)
        return a ^ 1;
    g_assert(gate->fanin == 2 && gate->kind != GATE_LUT);
    uint32_t b = aig->literal[gate->in[1]];
    if (gate->kind == GATE_AND)
        return put_and(aig, a, b);
    uint32_t either = put_and(aig, a ^ 1, b ^ 1) ^ 1;
    return gate->kind == GATE_OR ? either : put_and(aig, either, put_and(aig, a, b) ^ 1);
}

/* Appends the gates of `net`, and returns each wire's literal. */
static uint32_t *put_gates(GString *text, const Net *net, Bus inputs) {
    g_autoptr(GString) gates = g_string_new(NULL);
    Aig aig = {.gates = gates, .variables = 1, .literal = g_new0(uint32_t, net_size(net))};
    aig.literal[WIRE_1] = 1;
    for (int k = 0; k < inputs.width; k++)
        aig.literal[inputs.bit[k]] = 2 * aig.variables++;
    for (Wire wire = 0; wire < net_size(net); wire++)
        if (gate_is_logic(net_gate(net, wire)))
            aig.literal[wire] = put_gate(&aig, net_gate(net, wire));
    g_string_append_printf(text, "\nands %u%s", aig.variables - 1 - inputs.width, gates->str);
    return aig.literal;
}

static void put_wires(GString *text, const char *before, const uint32_t *literal, Bus wires) {
    g_string_append(text, before);
    for (int k = 0; k < wires.width; k++)
        g_string_append_printf(text, " %u", literal[wires.bit[k]]);
}

/* Copies an output that does not depend on `move`, with `move` held at 0 so that no gate reads it.
 */
static Bus copy_of_state(Net *net, const Net *module, Bus state, const char *port) {
    if (!net_find_port(module, port))
        return (Bus){0};
    return net_instance_ports(net, module, PORTS("state"), state, PORTS(port));
}

static void put_starts(GString *text, const GArray *starts, int state_bits) {
    guint count = starts ? starts->len : 0;
    size_t words = starts ? g_array_get_element_size((GArray *)starts) / sizeof(uint64_t) : 0;
    g_string_append_printf(text, "\nstarts %u", count);
    for (guint s = 0; s < count; s++) {
        const uint64_t *state = &g_array_index(starts, uint64_t, s * words);
        g_string_append(text, s % STARTS_PER_LINE ? " " : "\n  ");
        int w = (state_bits - 1) / 64;
        g_string_append_printf(text, "%" PRIx64, state[w]);
        while (w-- > 0)
            g_string_append_printf(text, "%016" PRIx64, state[w]);
    }
}

GString *module_model_text(const Net *module, const GArray *starts, Promise promise,
                           ModulePlay play) {
    int state_bits = net_find_port(module, "state")->bus.width;
    int move_bits = net_find_port(module, "move")->bus.width, moves = 1 << move_bits;
    g_autoptr(Net) net = net_new(ARCH_FPGA);
    Bus inputs = net_input(net, "inputs", state_bits + move_bits);
    Bus state = bus_slice(inputs, 0, state_bits);
    Bus turn = copy_of_state(net, module, state, "turn");
    Bus result = copy_of_state(net, module, state, "result");
    Bus step =
        net_instance_ports(net, module, PORTS("state", "move"), inputs, PORTS("legal", "next"));
    Bus signals = copy_of_state(net, module, state, "signals");
    Bus images = copy_of_state(net, module, state, "symmetries");
    Bus score = play.scored ? copy_of_state(net, module, state, "score") : (Bus){0};

    GString *text = begin_text(state_bits, move_bits, promise);
    g_string_append(text, "\nmodule");
    g_autofree uint32_t *literal = put_gates(text, net, inputs);
    put_wires(text, "\nturn", literal, turn);
    put_wires(text, "\nresult", literal, result);
    put_wires(text, "\nlegal", literal, bus_slice(step, 0, 1));
    put_wires(text, "\nnext", literal, bus_slice(step, 1, state_bits));
    g_string_append_printf(text, "\nsignals %d", signals.width);
    put_wires(text, "", literal, signals);
    if (play.scored) {
        g_string_append_printf(text, "\nscore %d", score.width);
        put_wires(text, "", literal, score);
    }
    g_string_append_printf(text, "\nfolds %d", play.folds);
    for (int f = 0; f < play.folds; f++) {
        put_wires(text, "\n ", literal, bus_slice(images, f * state_bits, state_bits));
        g_string_append(text, "\n ");
        for (int m = 0; m < moves; m++)
            g_string_append_printf(text, " %u", play.move_image[f * moves + m]);
    }
    put_starts(text, starts, state_bits);
    put_search(text, &play.search, moves);
    g_string_append(text, "\nend\n");
    return text;
}

/* Appends a batch of nodes, with the core's move at each. */
static void put_nodes(GString *text, const Expansion *batch, const Move *choice) {
    for (size_t i = 0; i < batch->count; i++) {
        uint32_t moves = batch->first[i + 1] - batch->first[i];
        int move = moves == 0 ? -1 : choice ? (int)choice[i] : 0;
        g_string_append_printf(text, "\n  %d %d %d  %u", batch->status[i].turn == PLYGATE_SECOND,
                               batch->status[i].outcome, move, moves);
        for (size_t place = batch->first[i]; place < batch->first[i + 1]; place++)
            g_string_append_printf(text, " %" PRIu64, *expansion_next(batch, place));
    }
}

GString *graph_model_text(const Rules *rules, uint32_t nodes, Promise promise, const Move *choice) {
    g_assert(rules->words == 1);
    g_autoptr(GString) listed = g_string_new(NULL);
    g_auto(Expansion) batch = expansion_new(rules->words);
    size_t edges = 0;
    for (uint32_t first = 0; first < nodes; first += NODES_PER_BATCH) {
        uint64_t states[NODES_PER_BATCH];
        size_t count = MIN(nodes - first, NODES_PER_BATCH);
        for (size_t i = 0; i < count; i++)
            states[i] = first + i;
        expansion_reset(&batch);
        rules->listing->expand(rules, states, count, &batch);
        put_nodes(listed, &batch, choice ? choice + first : NULL);
        edges += batch.moves;
    }
    /* The core's outputs are `valid` and `move`. */
    GString *text = begin_text(rules->input_bits, rules->output_bits - 1, promise);
    g_string_append_printf(text, "\ngraph nodes %u edges %zu", nodes, edges);
    g_string_append(text, listed->str);
    g_autoptr(GArray) starts = rules->listing->starts(rules);
    g_string_append_printf(text, "\nstarts %u", starts->len);
    for (guint s = 0; s < starts->len; s++)
        g_string_append_printf(text, "%s%" PRIu64, s % STARTS_PER_LINE ? " " : "\n  ",
                               *states_at(rules, starts, s));
    g_string_append(text, "\nend\n");
    return text;
}
