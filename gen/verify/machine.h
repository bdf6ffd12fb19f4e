/* A user's state machine: one reset, and then one question after another.
 * docs/guides/own-core.md defines the handshake. */
#pragma once

#include "verify/context.h"
#include "verify/machine_questions.h"

/* Clock edges in the reset; and idle edges after it, which is also the most after an answer. */
enum { MACHINE_RESET_EDGES = 4, MACHINE_REST_EDGES = 4 };

enum { MACHINE_PROOF_SECONDS = 20 }; /* unless the proof is asked for by name */

static inline bool context_is_machine(const VerifyContext *context) {
    return context->given.dut && dut_is_machine(context->given.dut);
}

static inline bool machine_has_handshake(const VerifyContext *context) {
    return context->given.dut->done != NULL;
}

/* The cycle limit for an answer; without a handshake, the fixed latency. */
static inline int machine_most_cycles(const VerifyContext *context) {
    return machine_has_handshake(context) ? context->given.dut->max_cycles
                                          : MAX(context->contract->latency, 1);
}

/* The `bench` check of a state machine. It passes or fails, and never proves. */
bool check_machine(VerifyContext *context, Check *check, GError **error);

/* The `law` check of a state machine. */
bool check_machine_law(VerifyContext *context, Check *check, GError **error);

/* A suffix for the message of a failed check. */
#define MACHINE_NOT_LIVE                                                                           \
    ", on an input that is not a live position; --assume-legal leaves those out"

/* The inputs, as a counterexample has them. */
json_t *machine_inputs_json(const PortValues *values);

/* Writes a check's bench, sim/machine_bench.vh, with its data. The bench follows the script, and
 * then plays whole games if there is a table. */
bool machine_write_bench(const VerifyContext *context, const Check *check,
                         const Questions *questions, GError **error);

/* Runs that bench in Icarus, and gives the record that it wrote. */
char *machine_simulate(const VerifyContext *context, const Check *check, GError **error);

/* Runs it again as MODULE_failure.v, up to the failure, to leave failure.vcd. */
bool machine_record_waveform(VerifyContext *context, const Check *failed, GError **error);
