/* Runs a model checker's counterexample on a state machine's netlist, a cycle at a time. It shares
 * no code with the unrolled model, and grades the answers by the table or the reference model. */
#pragma once

#include "verify/machine.h"

typedef enum {
    REPLAY_NO_FAULT,
    REPLAY_NOT_ADMITTED, /* a question is one that a core need not answer */
    REPLAY_HANGS,
    REPLAY_ANSWER_CHANGES,
    REPLAY_WRONG_ANSWER,
} ReplayEnd;

typedef struct {
    Questions history; /* a script; its first case has the inputs during the reset */
    ReplayEnd end;     /* a fault is in the last question */
    int most_cycles;
    bool uses_free_bits; /* an undefined bit or an uninitialised register is 1 */
} Replay;

/* `trace` has the inputs of machine_model at each step, with that judge. */
Replay machine_replay(const VerifyContext *context, const Questions *questions, const Net *judge,
                      const Cases *trace);

static inline void replay_clear(Replay *replay) {
    questions_clear(&replay->history);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Replay, replay_clear)
