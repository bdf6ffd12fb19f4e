/* Reference judge of a line game: which moves a core may make, from the rules alone. */
#pragma once

#include "plygate/law.h"
#include "plygate/model.h"

/* The judge solves games in which at most this many cells start free. */
enum { PLYGATE_MOST_FREE_CELLS = 32 };

/* Row 0 is the top. Under gravity a stone goes on the lowest free cell of a column, and in misere
 * play whoever completes one of their lines loses. */
typedef struct {
    int cells;
    PlygateLines lines[2];    /* by PLYGATE_SECOND and PLYGATE_FIRST */
    const PlygateSide *owner; /* at the start, by cell; PLYGATE_EITHER if free */
    const bool *opening;      /* by cell: the first move may go there */
    int turns;                /* after which the game is a draw; 0: when the board is full */
    int cols;                 /* used only under gravity */
    bool gravity, misere;
    const PlygateSide *mover; /* by ply, for each of the turns; NULL: alternate */
} PlygateLineGame;

/* No single move shows whether a player is weakly perfect, so WEAK is judged as LEGAL is. */
typedef enum { PLYGATE_LEGAL, PLYGATE_WEAK, PLYGATE_STRONG, PLYGATE_FASTEST } PlygateGuarantee;

typedef struct {
    PlygateGuarantee guarantee;
    PlygateSide plays; /* the side that the promise applies to; PLYGATE_EITHER: both */
    int plies;         /* the depth of lookahead that is also promised, or 0 */
} PlygatePromise;

typedef struct PlygateJudge PlygateJudge;

/* The judge borrows the arrays of `game`. For STRONG and FASTEST it solves each position on demand,
 * with a table of at most 64 MB. NULL if the game is too large for that, or memory runs out. */
PlygateJudge *plygate_judge_for(const PlygateLineGame *game, PlygatePromise promise);
void plygate_judge_free(PlygateJudge *judge);

/* Whether the position is unfinished and legal play reaches it. If its `side` is PLYGATE_EITHER,
 * the side is deduced from the stones.
 *
 * The conditions are: no cell has two stones, the initial stones stand, no line is complete, turns
 * are left, each side has a stone for each turn that it has had, the first mover has one on an
 * opening cell, and `side` is to move. Under gravity no stone floats, and the stones can be dropped
 * in turn order. That last test is skipped if the product over the columns of (1 + stones played)
 * exceeds 2^20, which never happens on 7x6. */
bool plygate_judge_is_live(PlygateJudge *judge, const PlygatePosition *position);

/* Returns whether the position is live, and if so marks the moves that plygate/model.h defines as
 * allowed. Otherwise it marks the free cells, or under gravity those that a stone could rest on. */
bool plygate_judge_moves(PlygateJudge *judge, const PlygatePosition *position, bool *allowed);

/* As plygate_model_line_winner and plygate_model_line_value. */
PlygateWinner plygate_judge_winner(const PlygateJudge *judge, const PlygatePosition *position);
PlygateValue plygate_judge_value(PlygateJudge *judge, const PlygatePosition *position);
