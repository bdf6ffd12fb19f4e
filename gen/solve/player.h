/* Anything that chooses moves: a circuit, or a strategy that is still being learnt. */
#pragma once

#include "rules/probe.h"

/* Gives a move for each of `count` states, or NO_MOVE. Several threads may call it at once. */
typedef struct {
    void (*choose)(const void *self, const uint64_t *states, Move *moves, size_t count);
    const void *self;
} Player;

typedef struct {
    const Rules *rules;
    Probe *probe;
} CircuitPlayer;

/* The circuit has a core's ports, and no LUTs. */
CircuitPlayer circuit_player_new(const Rules *rules, const Net *circuit);
void circuit_player_clear(CircuitPlayer *circuit);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CircuitPlayer, circuit_player_clear)

Player circuit_player(const CircuitPlayer *circuit);
