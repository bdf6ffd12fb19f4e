#include "contract/good_proof.h"

#include "contract/claim.h"
#include "net/eval.h"
#include "net/instance.h"

/* Inputs up to this width, which includes every graph, are tried exhaustively. Z3 proves the rest.
 */
enum { MOST_TRIED_BITS = 20 };

static void show_fault(const Contract *contract, const Net *circuit, const uint64_t *inputs,
                       const uint64_t *most, Check *check) {
    bool exact = good_is_exact(contract->good, inputs);
    g_autoptr(PortValues) got = values_new(circuit);
    values_set_row(got, contract->rules->inputs, inputs);
    values_evaluate(got);
    g_autoptr(PortValues) expected = values_copy(got);
    values_set_row(expected, PORTS(GOOD_PORT), most);
    check_conclude(check, CHECK_FAILED, "%s",
                   !exact ? "`good` has an illegal move, or lacks the core's own"
                   : values_same(got, expected, PORT_OUTPUT)
                       ? "the core's move is not one of the good moves"
                       : "`good` is not the moves that keep the guarantee");
    check_witness(check, got, exact ? "the table allows" : "the rules allow", expected);
}

/* Tries `count` rows of inputs; with NULL, the numbers below `count`. */
static bool try_inputs(const Contract *contract, const Net *circuit, const uint64_t *rows,
                       size_t count, Check *check) {
    const GoodMoves *good = contract->good;
    const Rules *rules = contract->rules;
    size_t in = good->bound.words, out = words_for(rules->output_bits);
    size_t wide = words_for(good->numbering.count);
    g_autoptr(Evaluator) evaluator = evaluator_new(circuit);
    Bus sources = net_port_row(circuit, rules->inputs),
        move = net_port_row(circuit, rules->outputs);
    g_autofree uint64_t *outputs = g_new(uint64_t, EVAL_LANES * out);
    g_autofree uint64_t *got = g_new(uint64_t, EVAL_LANES * wide);
    g_autofree uint64_t *most = g_new(uint64_t, EVAL_LANES * wide);
    g_assert(rows || in == 1);
    uint64_t numbers[EVAL_LANES] = {0};
    bool right = true;
    for (size_t from = 0; right && from < count; from += EVAL_LANES) {
        size_t lanes = MIN(count - from, EVAL_LANES);
        for (size_t lane = 0; lane < lanes; lane++)
            numbers[lane] = from + lane;
        const uint64_t *inputs = rows ? rows + from * in : numbers;
        evaluator_load_rows(evaluator, sources, inputs, lanes);
        evaluator_run(evaluator);
        evaluator_read_rows(evaluator, move, outputs, lanes);
        evaluator_read_rows(evaluator, net_find_port(circuit, GOOD_PORT)->bus, got, lanes);
        good_most(good, inputs, lanes, most);
        for (size_t lane = 0; right && lane < lanes; lane++) {
            right = good_row_is_right(good, inputs + lane * in, outputs + lane * out,
                                      got + lane * wide, most + lane * wide);
            if (!right)
                show_fault(contract, circuit, inputs + lane * in, most + lane * wide, check);
        }
    }
    g_free(sources.bit);
    g_free(move.bit);
    return right;
}

static bool prove_on_every_input(const Contract *contract, const Net *circuit, Check *check) {
    const GoodMoves *good = contract->good;
    const Rules *rules = contract->rules;
    g_autoptr(Net) miter = net_new(ARCH_FPGA);
    rules->gates->read(rules, miter);
    Bus inputs = net_port_row(miter, rules->inputs), broken = {0};
    Bus legal = net_instance_ports(miter, good->legal, rules->inputs, inputs, PORTS("legal"));
    Bus got = net_instance_ports(miter, circuit, rules->inputs, inputs, PORTS(GOOD_PORT));
    Bus outputs = net_instance_ports(miter, circuit, rules->inputs, inputs, rules->outputs);
    g_free(inputs.bit);
    for (int number = 0; number < got.width; number++) {
        Wire own = good_spelt(miter, &good->numbering, outputs, number);
        Wire missing = net_and(miter, own, net_not(miter, got.bit[number]));
        bus_push(miter, &broken, net_mux(miter, legal.bit[number], missing, got.bit[number]));
    }
    net_output_bit(miter, "broken", net_any(miter, broken));
    net_sweep(miter);
    g_autoptr(Smt) smt = smt_new(miter);
    uint64_t cases = check->cases;
    bool holds = claim_prove_of(smt, circuit, check,
                                "`good` has only legal moves, and the core's own if that is one",
                                smt_not(smt, smt_bit(smt, "broken", 0)));
    check->cases = cases;
    return holds;
}

bool good_prove(const Contract *contract, const Net *circuit, Check *check) {
    const GoodMoves *good = contract->good;
    const Port *port = net_find_port(circuit, GOOD_PORT);
    if (!port || port->kind != PORT_OUTPUT || port->bus.width != good->numbering.count) {
        check_conclude(check, CHECK_UNDECIDED, "the core has no output `good` of %d bits",
                       good->numbering.count);
        return false;
    }
    job_progress(check->job, "trying `good` at every live position");
    int bits = contract->rules->input_bits;
    return try_inputs(contract, circuit, good->bound.state, good->bound.count, check) &&
           (bits <= MOST_TRIED_BITS ? try_inputs(contract, circuit, NULL, (size_t)1 << bits, check)
                                    : prove_on_every_input(contract, circuit, check));
}

void good_extend_proof(const Contract *contract, const Net *circuit, Check *check) {
    if (contract->good && check->status == CHECK_PROVED && good_prove(contract, circuit, check))
        check_conclude(check, CHECK_PROVED,
                       "%s; `good` is exact at %u positions by the checked table, and legal on "
                       "every input",
                       check->detail, contract->good->bound.count);
}
