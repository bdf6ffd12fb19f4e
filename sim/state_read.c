/* The parts MODULE and GRAPH of a model file. */
#include "model_reader.h"

#include <ctype.h>
#include <string.h>

enum { MOST_GATES = 1 << 24, MOST_SIGNALS = 1 << 20, MOST_FOLDS = 256 };

/* The module's gates, from which the cones are extracted. */
typedef struct {
    Reader *reader;
    int inputs, variables; /* the constant counts as an input */
    AndGate *gate;         /* by variable, as are the rest */
    bool *of_move;         /* it depends on `move` */
    bool *needed, *taken;  /* needed by the current cone; already in a cone */
} Aig;

static void read_gates(Aig *aig, RulesModule *module) {
    Reader *r = aig->reader;
    aig->inputs = 1 + module->state_bits + module->move_bits;
    aig->variables = aig->inputs + field(r, "ands", 0, MOST_GATES);
    aig->gate = take(r, aig->variables, sizeof *aig->gate);
    aig->of_move = take(r, aig->variables, sizeof *aig->of_move);
    aig->needed = take(r, aig->variables, sizeof *aig->needed);
    aig->taken = take(r, aig->variables, sizeof *aig->taken);
    module->lanes = take(r, 2 * aig->variables, sizeof *module->lanes);
    if (r->cause)
        return;
    module->lanes[1] = UINT64_MAX;
    for (int v = 1 + module->state_bits; v < aig->inputs; v++)
        aig->of_move[v] = true;
    for (int v = aig->inputs; !r->cause && v < aig->variables; v++) {
        AndGate *gate = &aig->gate[v];
        gate->out = 2 * v;
        gate->left = number(r, 0, 2 * v - 1);
        gate->right = number(r, 0, 2 * v - 1);
        aig->of_move[v] = aig->of_move[gate->left / 2] || aig->of_move[gate->right / 2];
    }
}

/* Reads outputs, and marks them as needed. `literals` may be NULL after a failure. */
static void read_outputs(Aig *aig, Literal *literals, int count, bool may_use_move) {
    Reader *r = aig->reader;
    for (int i = 0; !r->cause && i < count; i++) {
        literals[i] = number(r, 0, 2 * aig->variables - 1);
        aig->needed[literals[i] / 2] = true;
        if (!may_use_move && aig->of_move[literals[i] / 2])
            fail(r, "in the model's module, only `legal` and `next` may depend on `move`");
    }
}

static bool belongs(const Aig *aig, int v, bool of_move) {
    return aig->needed[v] && !aig->taken[v] && aig->of_move[v] == of_move;
}

static Cone gather(Aig *aig, bool of_move) {
    int count = 0;
    for (int v = aig->inputs; v < aig->variables; v++)
        count += belongs(aig, v, of_move);
    Cone cone = {.gate = take(aig->reader, count, sizeof *cone.gate)};
    for (int v = aig->inputs; cone.gate && v < aig->variables; v++) {
        if (belongs(aig, v, of_move)) {
            cone.gate[cone.count++] = aig->gate[v];
            aig->taken[v] = true;
        }
    }
    return cone;
}

/* The gates behind the outputs read since the last cut. Unless it runs `alone`, it leaves out those
 * of the earlier cones. */
static SplitCone cut_cone(Aig *aig, bool alone) {
    SplitCone cone = {0};
    if (aig->reader->cause)
        return cone;
    if (alone)
        memset(aig->taken, 0, aig->variables * sizeof *aig->taken);
    for (int v = aig->variables - 1; v >= aig->inputs; v--)
        if (aig->needed[v])
            aig->needed[aig->gate[v].left / 2] = aig->needed[aig->gate[v].right / 2] = true;
    cone.of_state = gather(aig, false);
    cone.of_move = gather(aig, true);
    memset(aig->needed, 0, aig->variables * sizeof *aig->needed);
    return cone;
}

static void read_ports(Aig *aig, RulesModule *module) {
    Reader *r = aig->reader;
    expect(r, "turn");
    read_outputs(aig, &module->turn, 1, false);
    expect(r, "result");
    read_outputs(aig, module->result, 2, false);
    module->status_cone = cut_cone(aig, true).of_state;
    expect(r, "legal");
    read_outputs(aig, &module->legal, 1, true);
    module->legal_cone = cut_cone(aig, false);
    expect(r, "next");
    module->next = take(r, module->state_bits, sizeof *module->next);
    read_outputs(aig, module->next, module->state_bits, true);
    module->next_cone = cut_cone(aig, false);
    module->signals = field(r, "signals", 0, MOST_SIGNALS);
    module->signal = take(r, module->signals, sizeof *module->signal);
    read_outputs(aig, module->signal, module->signals, false);
    module->signal_cone = cut_cone(aig, true).of_state;
    module->score_bits = r->model->core ? field(r, "score", 0, MOST_SCORE_BITS) : 0;
    read_outputs(aig, module->score, module->score_bits, false);
    module->score_cone = cut_cone(aig, true).of_state;
}

static void read_folds(Aig *aig, RulesModule *module) {
    Reader *r = aig->reader;
    module->folds = field(r, "folds", 0, MOST_FOLDS);
    module->fold = take(r, module->folds, sizeof *module->fold);
    for (int f = 0; !r->cause && f < module->folds; f++) {
        Fold *fold = &module->fold[f];
        fold->image = take(r, module->state_bits, sizeof *fold->image);
        read_outputs(aig, fold->image, module->state_bits, false);
        fold->cone = cut_cone(aig, true).of_state;
        fold->move_image = take(r, module->moves, sizeof *fold->move_image);
        for (int m = 0; !r->cause && m < module->moves; m++)
            fold->move_image[m] = (uint16_t)number(r, 0, module->moves - 1);
    }
}

static State read_state(Reader *r, int bits) {
    static const char digits[] = "0123456789abcdef";
    State state = {0};
    const char *text = word(r);
    for (int at = (int)strlen(text) - 1, low = 0; at >= 0; at--, low += 4) {
        const char *digit = strchr(digits, tolower((unsigned char)text[at]));
        if (!digit || low >= bits || (bits - low < 4 && (digit - digits) >> (bits - low))) {
            fail(r, "the model file has a start that is malformed or too wide");
            break;
        }
        state.word[low / 64] |= (uint64_t)(digit - digits) << low % 64;
    }
    return state;
}

void plygate_read_module(Reader *r, StateGame *game) {
    RulesModule *module = game->module = take(r, 1, sizeof *module);
    if (game->move_bits > MOST_MODULE_MOVE_BITS)
        fail(r, "the model's module has a move of over 10 bits");
    if (r->cause || !module)
        return;
    module->state_bits = game->state_bits;
    module->move_bits = game->move_bits;
    module->moves = 1 << game->move_bits;
    Aig aig = {.reader = r};
    read_gates(&aig, module);
    read_ports(&aig, module);
    read_folds(&aig, module);
    module->starts = field(r, "starts", 0, MOST_POSITIONS);
    module->start = take(r, module->starts, sizeof *module->start);
    for (int s = 0; !r->cause && s < module->starts; s++)
        module->start[s] = read_state(r, module->state_bits);
}

static void read_node(Reader *r, StateGame *game, uint32_t node, uint32_t edges) {
    GameGraph *graph = &game->graph;
    Vertex *vertex = &graph->vertex[node];
    int moves = 1 << game->move_bits, left = (int)(edges - graph->edges);
    vertex->turn = number(r, 0, 1);
    vertex->result = (uint8_t)number(r, 0, RESULT_DRAW);
    game->choice[node] = number(r, -1, moves - 1);
    vertex->first = graph->edges;
    vertex->degree = number(r, 0, vertex->result != RESULT_OPEN ? 0 : left < moves ? left : moves);
    for (uint32_t k = 0; !r->cause && k < vertex->degree; k++)
        graph->target[graph->edges++] = number(r, 0, (int)graph->count - 1);
    if (vertex->result == RESULT_OPEN && vertex->degree == 0)
        vertex->result = won_by(!vertex->turn);
}

void plygate_read_graph(Reader *r, StateGame *game) {
    GameGraph *graph = &game->graph;
    int nodes = field(r, "nodes", 1, MOST_POSITIONS), edges = field(r, "edges", 0, MOST_EDGES);
    if (game->state_bits > MOST_GRAPH_BITS || nodes > 1 << game->state_bits)
        fail(r, "the width of the model's state does not suit its graph");
    graph->count = nodes;
    graph->vertex = take(r, nodes, sizeof *graph->vertex);
    graph->target = take(r, edges, sizeof *graph->target);
    game->choice = take(r, nodes, sizeof *game->choice);
    for (int node = 0; !r->cause && node < nodes; node++)
        read_node(r, game, node, edges);
    if (graph->edges != (uint32_t)edges)
        fail(r, "the model's graph has fewer edges than it says");
    for (int left = field(r, "starts", 0, MOST_POSITIONS); !r->cause && left > 0; left--)
        graph->vertex[number(r, 0, nodes - 1)].reachable = true;
}
