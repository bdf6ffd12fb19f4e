/* A line game's strategy as a list of rules, and its reference interpreter. Cells count from 0. */
#pragma once

#include <stdbool.h>

enum { PLYGATE_MOST_CELLS = 256 };

/* Encoded as on the port `side`. */
typedef enum { PLYGATE_SECOND, PLYGATE_FIRST, PLYGATE_EITHER } PlygateSide;

typedef struct {
    int length;
    int *cells; /* ascending */
} PlygateLine;

typedef struct {
    int count;
    PlygateLine *line;
} PlygateLines;

/* A cell is free when it is neither mine nor theirs. The opposite of test t is t +
 * PLYGATE_NOT_MINE. */
typedef enum {
    PLYGATE_MINE,
    PLYGATE_THEIRS,
    PLYGATE_FREE,
    PLYGATE_NOT_MINE,
    PLYGATE_NOT_THEIRS,
    PLYGATE_TAKEN,
    PLYGATE_TESTS
} PlygateTest;

typedef struct {
    int cell;
    PlygateTest test;
} PlygateCondition;

/* Proposes `target` if it is free, `side` is to move and every condition holds. */
typedef struct {
    int target;
    PlygateSide side;
    int count;
    PlygateCondition *condition;
} PlygatePattern;

/* What a rule proposes, always among the free cells. A cell threatens another free cell when the
 * two are all that one line lacks. */
typedef enum {
    PLYGATE_WIN,     /* cells that complete `threshold` or more of my lines */
    PLYGATE_BLOCK,   /* the same for the opponent */
    PLYGATE_FORK,    /* cells from which I threaten `threshold` or more different cells */
    PLYGATE_PREVENT, /* the same for the opponent */
    PLYGATE_FORCING, /* as PREVENT; but if that gives two or more cells, prefer a move that
                        threatens a cell outside them, made from one of them if possible */
    PLYGATE_PATTERN, /* the targets of the patterns that hold */
    PLYGATE_DENSITY, /* cells on the most lines, counting those of both sides */
    PLYGATE_ANY,     /* all */
} PlygateRuleKind;

typedef struct {
    PlygateRuleKind kind;
    int threshold;
    bool joins; /* shares the previous rule's rank, so their proposals are pooled */
    int count;
    PlygatePattern *pattern;
} PlygateRule;

/* The move is the lowest cell proposed by the first rank that proposes any. */
typedef struct {
    int cells;
    PlygateLines lines[2]; /* by PLYGATE_SECOND and PLYGATE_FIRST */
    int count;
    PlygateRule *rule;
} PlygateLaw;

/* Any values are allowed, as on the core's ports: a cell may be both mine and theirs. */
typedef struct {
    bool mine[PLYGATE_MOST_CELLS];
    bool theirs[PLYGATE_MOST_CELLS];
    PlygateSide side; /* to move */
} PlygatePosition;

/* The cell that the strategy plays, or -1 if no rule proposes one. */
int plygate_line_move(const PlygateLaw *law, const PlygatePosition *position);
