#include "base/error.h"
#include "contract/good_proof.h"
#include "contract/law.h"
#include "flow/steps.h"
#include "flow/tables.h"
#include "net/eval.h"
#include "pass/passes.h"

enum { MOST_EXHAUSTIVE = 1 << 20, SAMPLES = 4096 };

/* Runs the net against the reference model, on every input or on samples. */
static bool agrees_with_model(Job *job, const Contract *contract, const Net *gates,
                              GError **error) {
    job_progress(job, "rechecking the circuit");
    g_autoptr(Cases) cases = contract_cases(contract, MOST_EXHAUSTIVE, SAMPLES, 1);
    g_autoptr(Evaluator) evaluator = evaluator_new(gates);
    g_autoptr(PortValues) got = values_new(gates);
    bool clocked = contract_has_handshake(contract);
    size_t step = clocked ? 1 : EVAL_LANES;
    for (size_t start = 0; start < cases->count; start += step) {
        size_t lanes = MIN(step, cases->count - start);
        for (size_t lane = 0; lane < lanes; lane++) {
            PortValues values = cases_at(cases, start + lane);
            evaluator_load(evaluator, &values, lane);
        }
        evaluator_run(evaluator);
        if (clocked)
            evaluator_clock(evaluator, gates);
        for (size_t lane = 0; lane < lanes; lane++) {
            PortValues expected = cases_at(cases, start + lane);
            values_take(got, &expected);
            evaluator_read(evaluator, got, lane);
            if (!contract_accepts(contract, got, &expected))
                return fail_check(error, "the circuit that was found fails its recheck; `plygate "
                                         "verify` with the same options shows where");
        }
    }
    return true;
}

bool recheck_mapping(const Request *request, const Net *plain, const Net *mapped, GError **error) {
    g_autoptr(Net) gates = expand_luts(mapped);
    g_autoptr(GRand) random = g_rand_new_with_seed(request->plan->seed);
    g_autoptr(PortValues) expected = values_new(plain), got = values_new(gates);
    for (int sample = 0; sample < SAMPLES / 4; sample++) {
        double density = g_rand_double(random);
        net_foreach_port (plain, port)
            for (int i = 0; port->kind == PORT_INPUT && i < port->bus.width; i++)
                values_set_bit(expected, port, i, g_rand_double(random) < density);
        values_take(got, expected);
        values_evaluate(expected);
        values_evaluate(got);
        if (!values_same(got, expected, PORT_OUTPUT))
            return fail_check(error, "the circuit that was found fails its recheck");
    }
    return true;
}

bool recheck_circuit(const Request *request, const Core *core, GError **error) {
    const Contract *contract = core->contract;
    const Circuit *circuit = &core->circuit;
    bool verifying = request->plan->purpose == PURPOSE_VERIFY, holds = true;
    /* map_circuit has compared a clocked core's logic with the plain gates. */
    if (contract_clocked_class(contract))
        return verifying || request->plan->builder->recheck(request, contract, error);
    Check check = contract_check(contract, "law", request->job, G_MAXINT64);
    /* A search knows only the rows that it was given, so its result is proved from the rules. */
    if (circuit->mapped && contract->any_good_move && contract->solution) {
        law_prove_move(contract, circuit->gates, &check);
        holds = check.status == CHECK_PROVED;
    }
    holds = holds && (verifying || !contract->good || good_prove(contract, circuit->gates, &check));
    if (!holds)
        fail_check(error, "the circuit that was found fails its recheck: %s", check.detail);
    check_clear(&check);
    return holds && (verifying || !circuit->mapped ||
                     agrees_with_model(request->job, contract, circuit->gates, error));
}
