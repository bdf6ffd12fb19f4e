#include "contract/good.h"

#include "net/eval.h"
#include "net/instance.h"
#include "net/rewrite.h"
#include "solve/visit.h"

/* Kahn's algorithm: a game without a cycle is used up by taking away positions that none leads to.
 * The table has a flag for this, which its checker does not test. */
static bool can_repeat(const Table *table) {
    g_autofree uint32_t *leading = g_new0(uint32_t, table->entries);
    g_autofree uint32_t *taken = g_new(uint32_t, table->entries);
    uint32_t count = 0;
    for (uint32_t e = 0; e < table->first[table->entries]; e++)
        leading[table->edge[e]]++;
    for (uint32_t entry = 0; entry < table->entries; entry++)
        if (!leading[entry])
            taken[count++] = entry;
    for (uint32_t next = 0; next < count; next++)
        for (uint32_t e = table->first[taken[next]]; e < table->first[taken[next] + 1]; e++)
            if (--leading[table->edge[e]] == 0)
                taken[count++] = table->edge[e];
    return count < table->entries;
}

static bool keeps_promise(const GoodMoves *good, const Table *table, bool unhurried, uint32_t from,
                          uint32_t to) {
    Outcome outcome = (Outcome)table->label[from].outcome;
    if (table->label[to].outcome != outcome)
        return false;
    bool nearer = good->hurries || (table->rank[from] == 1 && !unhurried);
    return !nearer || outcome != outcome_won_by(table_turn(table, from)) ||
           table->rank[to] + 1 == table->rank[from];
}

static void list_position(GoodMoves *good, const Table *table, bool unhurried, const Visit *visit,
                          size_t position) {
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
        if (place >= 0 && keeps_promise(good, table, unhurried, visit_entry(visit, position),
                                        visit->reached[place]))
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
        Wire allowed = rules->gates->step(rules, net, state, move, 0).legal;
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

GoodMoves *good_new(const Contract *contract, Table *own_table, Numbering numbering) {
    g_assert(!contract->table != !own_table);
    const Table *table = own_table ? own_table : contract->table;
    bool unhurried = own_table != NULL;
    const Rules *rules = contract->rules;
    GoodMoves *good = g_new(GoodMoves, 1);
    *good = (GoodMoves){
        .rules = rules,
        .table = table,
        .own_table = own_table,
        .numbering = numbering,
        .plain = rewrite_net(contract->ports),
        .legal = rules->gates ? legal_numbers(rules, &numbering) : NULL,
        .hurries = contract->promise.guarantee == GUARANTEE_FASTEST || can_repeat(table),
        .bound = state_set_new(words_for(rules->input_bits)),
        .masks = g_array_new(FALSE, FALSE, (guint)(words_for(numbering.count) * sizeof(uint64_t)))};
    for (size_t batch = 0; batch < table_batches(table); batch++) {
        g_auto(Visit) visit = table_visit(table, batch, contract->promise.plays);
        for (size_t i = 0; i < visit.states->len; i++)
            list_position(good, table, unhurried, &visit, i);
    }
    return good;
}

void good_free(GoodMoves *good) {
    g_clear_pointer(&good->own_table, table_free);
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
