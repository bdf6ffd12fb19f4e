/* A state machine's netlist, unrolled so that one step of a model checker is a whole question.
 * The invariant then has to describe only the states at rest, and is usually tiny. */
#pragma once

#include "hdl/netlist.h"
#include "verify/machine.h"

typedef struct {
    const Contract *contract;
    const HdlNetlist *netlist;
    bool handshake;
    int cycles; /* unrolled for each answer */
} Unrolled;

/* The machine's first answer after a reset, as a combinational core. Undefined bits are 0. */
Net *machine_first_answer(const Unrolled *machine);

/* The first step resets the machine from the bits of `initial`. Each later one asks `question` if
 * `ask` is set, and is otherwise an idle cycle. A step with a question that the judge does not
 * admit does nothing. `undefined` has a word for each cycle of the step. The one output is set if
 * an answer is late, changes while `done` is high, or is not right by the judge. */
Net *machine_model(const Unrolled *machine, const Net *judge);

/* A judge has the inputs `question` and `answer`, which are a core's inputs and outputs end to end,
 * and the outputs `admitted` and `right`. For this one, only the circuit's answer is right. */
Net *judge_by_circuit(const Questions *questions, const Net *circuit);

/* A judge that accepts every answer that the solved game or the reference model accepts. NULL if
 * there are too many to list. */
Net *judge_by_listing(const Questions *questions);
