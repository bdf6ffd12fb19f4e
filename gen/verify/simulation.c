/* The verdicts that the two simulators share. */
#include "verify/context.h"

void simulation_passed(Check *check, const Contract *contract, const Cases *cases, bool refereed) {
    check->cases = cases->count;
    check_conclude(check, cases->exhaustive ? CHECK_PROVED : CHECK_PASSED,
                   "%s the reference model on %s%s%s%s",
                   contract->any_good_move ? "moves are allowed by" : "agrees with",
                   cases->exhaustive                  ? "every input"
                   : contract_has_handshake(contract) ? "sampled runs, cycle by cycle"
                                                      : "a sample of inputs",
                   contract->latency > 0 && !contract_holds_inputs(contract) ? ", one each clock"
                                                                             : "",
                   refereed ? ", with the rules module as referee" : "",
                   contract->good ? "; `good` agrees with the checked table" : "");
}

void simulation_failed(Check *check, const Contract *contract, const Cases *cases, size_t index,
                       const PortValues *got) {
    bool clocked = contract_has_handshake(contract), loose = contract->any_good_move;
    check->cases = index + 1;
    check_conclude(check, CHECK_FAILED, "%s the reference model%s in %s %zu",
                   loose ? "a move is refused by" : "differs from",
                   contract->good ? ", or `good` is wrong," : "", clocked ? "cycle" : "case",
                   index);
    check->replay = cases_new(contract->ports);
    size_t before = clocked                           ? index
                    : contract_holds_inputs(contract) ? 0
                                                      : MIN(index, (size_t)contract->latency);
    for (size_t i = index - before; i <= index; i++) {
        PortValues earlier = cases_at(cases, i);
        cases_add(check->replay, &earlier);
    }
    PortValues expected = cases_at(cases, index);
    check_witness(check, got, loose ? "the model allows" : "model", &expected);
}
