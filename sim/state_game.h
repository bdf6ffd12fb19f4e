/* A game whose core has the ports `state`, `valid` and `move`: a rules module, or a graph. */
#pragma once

#include "rules_module.h"

enum { MOST_GRAPH_BITS = 30 };

typedef struct {
    int state_bits, move_bits;
    PlygatePromise promise;
    RulesModule *module; /* NULL for a graph */
    int *choice;         /* of a graph: the core's move at each node, or -1 */

    GameGraph graph; /* as read, or else the module's positions once they are listed */
    StateIndex index;
    enum { UNSOLVED, SOLVED, TOO_LARGE } progress;
} StateGame;

/* Frees what was allocated after the reading. */
void plygate_state_game_clear(StateGame *game);
