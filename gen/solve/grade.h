/* Which guarantee a player has, by trying it at every live position and in every game. */
#pragma once

#include "base/job.h"
#include "solve/position_list.h"
#include "solve/record.h"

typedef struct {
    uint64_t count;
    uint32_t entry;  /* the first faulty entry, which is one nearest to a start */
    uint64_t *state; /* that position */
} Faults;

typedef enum {
    FAULT_ILLEGAL,      /* the answer is no legal move, or it passes over an immediate win */
    FAULT_VALUE_LOSING, /* it is no legal move, or it gives up value */
    FAULT_SHORTSIGHTED, /* it misses a win, or allows a loss, within the plies of the promise */
    FAULT_SLOW,         /* a won position does not come one ply nearer to its end */
    FAULT_KINDS
} FaultKind;

/* At the turns of one side. */
typedef struct {
    uint64_t positions;
    Faults faults[FAULT_KINDS];
    Record *record; /* from the starts; NULL if its games pass through too many positions */

    PlayLine *shortfall; /* a game that ends worse than its start's value; or NULL */
    uint32_t start;      /* the entry at which that begins */
    PlayLine *stall;     /* a game that stays won but never ends; or NULL */
    uint32_t stall_start;

    int held;       /* the player has every Guarantee below this number */
    bool undecided; /* the next guarantee could be neither proved nor refuted */
} SideGrade;

typedef struct {
    PlygateSide plays;
    SideGrade as[2]; /* by side; zero for one that is not played */
} Grade;

/* The player must outlive the grade. Fails if a table of the player's games fails its check. */
bool grade_player(Job *job, const PositionList *list, Player player, Promise promise, Grade *grade,
                  GError **error);
void grade_clear(Grade *grade);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grade, grade_clear)

/* Over the sides that are played: how many guarantees it has, and the faults of one kind. The
 * result borrows its state from the grade. */
int grade_held(const Grade *grade);
Faults grade_faults(const Grade *grade, FaultKind kind);

static inline bool grade_keeps(const Grade *grade, Promise promise) {
    return grade_held(grade) > (int)promise.guarantee &&
           !grade_faults(grade, FAULT_SHORTSIGHTED).count;
}

/* The side with the shorter shortfall; or PLYGATE_EITHER if neither has one. */
PlygateSide grade_shortfall(const Grade *grade);
