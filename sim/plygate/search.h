/* Reference model of a core that searches: a few plies of lookahead leave some candidate moves, and
 * a decision tree or a fixed order chooses among them.
 *
 * A move wins within k plies, its own counted, if it wins at once; or if play goes on, k > 1, and
 * the next position is won for its side within k - 1. That is so where the same side moves again
 * and has a move that wins within k - 1, and where the other side has a move and all of its moves
 * lose within k - 1. Losing is the mirror image. A position with no legal move is neither.
 *
 * For D plies, the candidates are the first of these sets of legal moves that is not empty: those
 * that win within 1, 2, ... D; those that do not lose within D, D - 1, ... 1; all. */
#pragma once

#include "plygate/judge.h"
#include "plygate/subtraction.h"

enum { PLYGATE_MOST_PLIES = 256 }; /* in a model's file */

/* On a board of C cells the features are numbered:
 *   c           cell c is mine
 *   C + c       cell c is theirs
 *   2C + c      cell c is free
 *   3C          the first side is to move
 *   3C + 1 + m  move m is a candidate */
typedef struct {
    int feature; /* -1: a leaf */
    int yes, no; /* node numbers; a leaf's move is `yes` */
} PlygateNode;

/* Plays the leaf's move if that is a candidate, and otherwise the first candidate in `order`. */
typedef struct {
    int plies; /* may be 0 */
    int moves;
    const int *order;        /* a permutation of the moves; NULL: ascending */
    int nodes;               /* may be 0 */
    const PlygateNode *node; /* node 0 is the root, and children come after their parent */
} PlygateSearch;

/* How many moves there are. A move is a cell, or under gravity a column. */
int plygate_line_moves(const PlygateLineGame *game);

/* The cell played; -1 if no move is legal, or memory runs out. Every input has an answer, with
 * overlapping stones, floating stones and finished boards: the position itself is never tested.
 * `side` selects the mover's lines, and is PLYGATE_FIRST where the core has no such port.
 *
 * At each position of the search, `ply` is the number of taken cells among those that start free.
 * So a stone on a cell whose initial stone is missing does not add to it.
 *   - A move is legal if it has a free cell; under gravity the stone goes on the column's lowest.
 *     At ply 0 that must be an opening cell, unless all that start free are.
 *   - If the mover has all the other cells of one of its lines through that cell, it wins, or in
 *     misere play loses.
 *   - Else, if the turns are fewer than the cells that start free and ply + 1 >= turns, it draws.
 *   - Else the same side moves again if ply + 1 < turns and mover[ply + 1] == mover[ply]. */
int plygate_line_search(const PlygateLineGame *game, const PlygateSearch *search,
                        const PlygatePosition *position);

/* A move that leaves the opponent no legal move wins, or in misere play loses. */
typedef struct {
    int heaps, bits;
    bool misere;
    const PlygateMoves *moves; /* NULL: Nim */
} PlygateHeapGame;

/* How many moves there are, or 0 if that is over PLYGATE_MOST_MOVES. In Nim, move number
 * heap * (2^bits - 1) + k sets that heap to k. Otherwise heap * count + i takes amount[i]. */
int plygate_heap_moves(const PlygateHeapGame *game);

/* All zeros if no move is legal, or the game has too many. The search has no tree. `winning`, which
 * may be NULL, tells whether a move wins within the search's plies. */
PlygateHeapMove plygate_heap_search(const PlygateHeapGame *game, const PlygateSearch *search,
                                    const uint64_t *board, bool *winning);

/* Whether a valid move is legal, and keeps the promise of a lookahead of `plies` plies. */
bool plygate_heap_keeps_promise(const PlygateHeapGame *game, int plies, const uint64_t *board,
                                PlygateHeapMove move);
