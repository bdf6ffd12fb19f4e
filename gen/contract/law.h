/* The `law` check: whether a circuit keeps its core's promise, by the game's rules. */
#pragma once

#include "contract/contract.h"
#include "solve/player.h"

/* Concludes the check. The circuit has the core's ports, and no LUTs. */
void law_prove(const Contract *contract, const Net *circuit, Check *check);

/* The same for the move alone, on a circuit that does not have the output `good` yet. */
void law_prove_move(const Contract *contract, const Net *circuit, Check *check);

/* Tries the circuit at every live position and in every game. On success it leaves the check open,
 * and returns a new string that says what was proved. Otherwise it concludes the check and returns
 * NULL, and the caller must call faults_conclude. */
char *law_prove_by_play(const Solution *solution, Promise promise, const Net *circuit,
                        Check *check);

/* A player, with the values on its ports for a counterexample to show. */
typedef struct {
    Player player;
    const Net *ports;
    PortValues *(*values_at)(const void *self, const uint64_t *state); /* at one of its turns */
    const void *self;
    const Probe *outputs; /* a faster way to its outputs; or NULL */
} PlayerUnderTest;

/* Like law_prove_by_play, for any player. It also calls faults_conclude.
 */
char *law_judge_play(const Solution *solution, Promise promise, const PlayerUnderTest *tested,
                     Check *check);
