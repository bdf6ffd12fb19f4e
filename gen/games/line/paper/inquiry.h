/* The data from which the claims about tic-tac-toe are decided, and the result for each. */
#pragma once

#include "base/json.h"
#include "games/line/learn/order.h"
#include "solve/play_line.h"

typedef struct {
    Job *job;
    const Bitboard *bitboard;
    const MoveTable *move_table;
    const Measures *measures;
    Order printed; /* the paper's five rules */
    GArray *live;  /* of Position, by ply */
} Inquiry;

typedef enum { CLAIM_HOLDS, CLAIM_FAILS, CLAIM_NOT_REPRODUCED } Verdict;

typedef struct {
    Verdict verdict;
    GString *text;  /* a sentence or two */
    json_t *counts; /* its figures, by name */
    int boards;
    Position board[2];
    PlayLine *game; /* or NULL */
} Finding;

/* Records a figure under a name, and returns it for use in the text. */
static inline int finding_count(Finding *finding, const char *name, uint64_t count) {
    json_put(finding->counts, name, json_integer((json_int_t)count));
    return (int)count;
}

/* The claim fails, and the first board that shows it is kept. */
static inline void finding_refute(Finding *finding, Position position) {
    if (finding->boards == 0)
        finding->board[finding->boards++] = position;
    finding->verdict = CLAIM_FAILS;
}

/* `which` is a PlygateRuleKind for a lemma, and unused by the others. */
void decide_lemma(const Inquiry *inquiry, int which, Finding *finding);
void decide_pre_image(const Inquiry *inquiry, int which, Finding *finding);
void decide_closure(const Inquiry *inquiry, int which, Finding *finding);
void decide_sufficiency(const Inquiry *inquiry, int which, Finding *finding);
void decide_order(const Inquiry *inquiry, int which, Finding *finding);
void decide_minimality(const Inquiry *inquiry, int which, Finding *finding);
void decide_table(const Inquiry *inquiry, int which, Finding *finding);
void decide_games(const Inquiry *inquiry, int which, Finding *finding);
