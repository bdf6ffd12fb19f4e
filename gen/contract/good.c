#include "contract/good.h"

#include "net/eval.h"
#include "net/instance.h"
#include "net/rewrite.h"
#include "solve/position_list.h"

static bool keeps_promise(const GoodMoves *good, Evaluation from, Evaluation to) {
    if (to.outcome != from.outcome)
        return false;
    bool nearer = good->hurries || (from.distance == 1 && !good->own_solution);
    return !nearer || from.outcome != outcome_won_by(from.turn) || to.distance + 1 == from.distance;
}

static void list_position(GoodMoves *good, const Visit *visit, size_t position) {
    const Rules *rules = good->rules;
    const uint64_t *state = states_at(rules, visit->states, position);
    uint64_t *inputs = g_newa0(uint64_t, good->bound.words), mask[NUMBERING_MOST_WORDS] = {0};
    rules->encode(rules, state, inputs);
    /* A heap game's board is the same question at either side's turn. */
    if (state_set_add(&good->bound, inputs) < good->masks->len)
        return;
    for (int number = 0; number < good->numbering.count; number++) {
        uint64_t outputs[NUMBERING_MOST_WORDS] = {0};
        numbering_spell(&good->numbering, number, outputs);
        ptrdiff_t place =
            expansion_find(&visit->moves, position, rules->listing->decode(rules, state, outputs));
        if (place >= 0 &&
            keeps_promise(good, visit_before(visit, position), visit_after(visit, place)))
            bits_set(mask, number);
    }
    g_array_append_vals(good->masks, mask, 1);
}

/* A net that writes the outputs for the moves that `chosen` marks. */
static Net *writer(const Rules *rules) {
    Net *net = net_new(ARCH_FPGA);
    Bus state = rules->gates->read(rules, net);
    rules->gates->write(rules, net, state, net_input(net, "chosen", (int)rules->moves), WIRE_0);
    net_sweep(net);
    return net;
}

/* A number is legal if the outputs for some legal move spell it. Rules with a notion of
 * safety of their own, a line game's, let a core name a free cell on a finished board too. */
static Net *legal_numbers(const Rules *rules, const Numbering *numbering) {
    Net *net = net_new(ARCH_FPGA);
    g_autoptr(Net) part = writer(rules);
    Bus state = rules->gates->read(rules, net), legal = bus_new(net, numbering->count);
    g_autoptr(GArray) own = net_sources(net), theirs = net_sources(part);
    Bus from = {(Wire *)(void *)theirs->data, (int)theirs->len, 0};
    Bus to = net_port_row(part, rules->outputs);
    for (Move move = 0; move < rules->moves; move++) {
        Bus drivers = bus_new(net, from.width);
        memcpy(drivers.bit, own->data, own->len * sizeof(Wire));
        drivers.bit[own->len + move] = WIRE_1;
        Bus outputs = net_instance(net, part, from, drivers, to);
        Wire allowed = rules_step(rules, net, state, move, 0).legal;
        for (int number = 0; number < legal.width; number++) {
            Wire spelt = net_and(net, allowed, good_spelt(net, numbering, outputs, number));
            legal.bit[number] = net_or(net, legal.bit[number], spelt);
        }
    }
    g_free(to.bit);
    if (!rules->gates->is_safe)
        legal = bus_when(net, rules->gates->is_open(rules, net, state), legal);
    net_output(net, "legal", legal);
    net_sweep(net);
    return net;
}

Wire good_spelt(Net *net, const Numbering *numbering, Bus outputs, int number) {
    if (numbering->one_hot)
        return outputs.bit[number];
    uint64_t row = 0;
    numbering_spell(numbering, number, &row);
    return bus_equals(net, outputs, row);
}

GoodMoves *good_new(const Contract *contract, Solution *own_solution, Numbering numbering) {
    g_assert(!contract->solution != !own_solution);
    const PositionList *list = solution_list(own_solution ? own_solution : contract->solution);
    g_assert(list);
    const Rules *rules = contract->rules;
    GoodMoves *good = g_new(GoodMoves, 1);
    *good = (GoodMoves){
        .rules = rules,
        .list = list,
        .own_solution = own_solution,
        .numbering = numbering,
        .plain = rewrite_net(contract->ports),
        .legal = rules->gates ? legal_numbers(rules, &numbering) : NULL,
        .hurries = contract->promise.guarantee == GUARANTEE_FASTEST || list_has_cycle(list),
        .bound = state_set_new(words_for(rules->input_bits)),
        .masks = g_array_new(FALSE, FALSE, (guint)(words_for(numbering.count) * sizeof(uint64_t)))};
    for (size_t batch = 0; batch < list_batches(list); batch++) {
        g_auto(Visit) visit = list_visit(list, batch, contract->promise.plays);
        for (size_t i = 0; i < visit.states->len; i++)
            list_position(good, &visit, i);
    }
    return good;
}

void good_free(GoodMoves *good) {
    g_clear_pointer(&good->own_solution, solution_free);
    net_free(good->plain);
    g_clear_pointer(&good->legal, net_free);
    state_set_clear(&good->bound);
    g_array_unref(good->masks);
    g_free(good);
}

static void legal_by_gates(const GoodMoves *good, const uint64_t *inputs, size_t count,
                           uint64_t *masks) {
    g_autoptr(Evaluator) evaluator = evaluator_new(good->legal);
    Bus wires = net_port_row(good->legal, good->rules->inputs);
    evaluator_load_rows(evaluator, wires, inputs, count);
    evaluator_run(evaluator);
    evaluator_read_rows(evaluator, net_find_port(good->legal, "legal")->bus, masks, count);
    g_free(wires.bit);
}

/* Rules without gates are a graph's, where every input is a state and a Move is its own number. */
static void legal_by_listing(const GoodMoves *good, const uint64_t *inputs, size_t count,
                             uint64_t *masks) {
    size_t words = words_for(good->numbering.count);
    g_auto(Expansion) moves = expansion_new(good->rules->words);
    good->rules->listing->expand(good->rules, inputs, count, &moves);
    memset(masks, 0, count * words * sizeof *masks);
    for (size_t i = 0; i < count; i++)
        for (size_t m = moves.first[i]; m < moves.first[i + 1]; m++)
            bits_set(masks + i * words, moves.move[m]);
}

void good_most(const GoodMoves *good, const uint64_t *inputs, size_t count, uint64_t *masks) {
    size_t words = words_for(good->numbering.count);
    (good->legal ? legal_by_gates : legal_by_listing)(good, inputs, count, masks);
    for (size_t i = 0; i < count; i++) {
        uint32_t known = state_set_find(&good->bound, inputs + i * good->bound.words);
        if (known != NO_STATE)
            words_copy(masks + i * words, good_mask_at(good, known), words);
    }
}

bool good_row_is_right(const GoodMoves *good, const uint64_t *inputs, const uint64_t *outputs,
                       const uint64_t *got, const uint64_t *most) {
    int words = words_for(good->numbering.count), own = numbering_read(&good->numbering, outputs);
    if (good_is_exact(good, inputs))
        return words_equal(got, most, words) && own >= 0 && bits_test(got, own);
    for (int w = 0; w < words; w++)
        if (got[w] & ~most[w])
            return false;
    return own < 0 || !bits_test(most, own) || bits_test(got, own);
}
