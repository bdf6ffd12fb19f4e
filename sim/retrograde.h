/* A game as a graph of numbered positions, and its solution by retrograde analysis. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MOST_POSITIONS = 1 << 25, MOST_EDGES = 1 << 28 };

/* As the port `result` of a rules module. */
enum { RESULT_OPEN, RESULT_FIRST, RESULT_SECOND, RESULT_DRAW };

/* `turn` is as the port of that name: 0 where the first player is to move. */
static inline uint8_t won_by(bool turn) {
    return turn ? RESULT_SECOND : RESULT_FIRST;
}

typedef struct {
    uint32_t first, degree; /* its edges, in the order of their moves */
    uint32_t plies;         /* once solved: plies until the win, against the longest defence */
    bool turn, reachable;
    uint8_t result; /* open only where there is a move */
    uint8_t winner; /* once solved: a result; open if neither side can force a win */
} Vertex;

typedef struct {
    uint32_t count, edges;
    Vertex *vertex;
    uint32_t *target; /* by edge */
} GameGraph;

/* Solves every vertex, and spreads `reachable` along the edges. False if memory runs out. */
bool plygate_retrograde(GameGraph *graph);
