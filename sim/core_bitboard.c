/* The pruned search on a board of one word. Checking a book takes billions of these nodes. */
#include "core_line.h"

#define INLINE static inline __attribute__((always_inline))

typedef struct {
    Pass pass;
    uint64_t bottom, below_top;
    const CoreLine *line;
} Search;

/* The side to move is first in each pair. */
typedef struct {
    uint64_t free, stones[2], threats[2];
} Node;

typedef int Searcher(Search *search, const Node *node, uint64_t candidates, int alpha, int beta,
                     int depth);

INLINE int count(uint64_t places) {
    return __builtin_popcountll(places);
}

/* The mover's threats after a stone on `place`. Only the lines through it can add one. */
INLINE uint64_t threats_after(const CoreLine *line, const Node *node, int place) {
    const Bundle *bundle = &line->bundle[(size_t)place * line->bundles];
    uint64_t stone = UINT64_C(1) << place, not_mine = ~(node->stones[0] | stone);
    Bundle found = {0};
    for (int b = 0; b < line->bundles; b++) {
        Bundle lacking = bundle[b] & not_mine;
        found |= lacking & (Bundle)((lacking & (lacking - 1)) == 0);
    }
    return (node->threats[0] | found[0] | found[1] | found[2] | found[3]) & (node->free ^ stone);
}

INLINE int total(const CoreLine *line, const Node *node, int side) {
    uint64_t falling = line->falling[(count(node->free) + side) % 2].word[0];
    return count(node->stones[side] & line->weighty[0].word[0]) +
           count(node->stones[side] & line->weighty[1].word[0]) +
           2 * (count(node->threats[side]) + count(node->threats[side] & falling));
}

/* Steps 1 to 4. Returns whether they settle the value. */
INLINE bool enter(Search *search, const Node *node, int depth, uint64_t *candidates, int *value) {
    search->pass.cycles++;
    search->pass.nodes++;
    /* In each column, the carry runs up to the lowest free place. */
    uint64_t playable = ((~node->free & search->below_top) + search->bottom) & node->free;
    uint64_t wins = playable & node->threats[0], blocks = playable & node->threats[1];
    uint64_t taken = blocks ? blocks : playable;
    uint64_t safe =
        blocks & (blocks - 1) ? 0 : taken & ~(node->threats[1] >> 1 & search->below_top);
    if (wins || !safe) {
        *candidates = wins ? wins : taken;
        *value = wins ? CORE_WIN : playable ? CORE_LOSS : 0;
        return true;
    }
    *candidates = safe;
    if (depth > 0)
        return false;
    search->pass.horizon = true;
    *value = total(search->line, node, 0) - total(search->line, node, 1);
    return true;
}

/* A candidate's key is higher the sooner it is tried. Its fields are, from the top: the threats
 * that it leaves, its place inverted, and its number among the candidates. */
enum { KEY_NUMBER = CORE_MOST_RANKED, KEY_PLACE = 64 };

/* Removes the highest key. The others are then the first `left` - 1. */
INLINE unsigned take_best(unsigned *key, int left) {
    unsigned best = key[left - 1];
    for (int k = 0; k < left - 1; k++) {
        unsigned other = key[k];
        key[k] = other < best ? other : best;
        best = other < best ? best : other;
    }
    return best;
}

/* Step 5. `deeper` is the function that this one is inlined in. */
INLINE int try_candidates(Search *search, const Node *node, uint64_t candidates, int alpha,
                          int beta, int depth, Searcher *deeper) {
    const CoreLine *line = search->line;
    Pass *pass = &search->pass;
    uint64_t made[CORE_MOST_RANKED];
    unsigned key[CORE_MOST_RANKED];
    int left = 0;
    bool ranked = line->moves <= CORE_MOST_RANKED && candidates & (candidates - 1);
    for (; ranked && candidates; candidates &= candidates - 1, left++) {
        int place = __builtin_ctzll(candidates);
        made[left] = threats_after(line, node, place);
        key[left] = (count(made[left]) * KEY_PLACE + KEY_PLACE - 1 - place) * KEY_NUMBER + left;
    }
    do {
        int place = 0, value = 0;
        uint64_t threats = 0, replies = 0;
        if (left > 0) {
            pass->cycles += left > 1 ? left : 0;
            unsigned best = take_best(key, left--);
            place = (int)(~best / KEY_NUMBER % KEY_PLACE);
            threats = made[best % KEY_NUMBER];
        } else {
            place = __builtin_ctzll(candidates);
            threats = threats_after(line, node, place);
            candidates &= candidates - 1;
        }
        uint64_t stone = UINT64_C(1) << place;
        Node next = {node->free ^ stone,
                     {node->stones[1], node->stones[0] | stone},
                     {node->threats[1] & ~stone, threats}};
        pass->cycles++;
        if (!enter(search, &next, depth - 1, &replies, &value))
            value = deeper(search, &next, replies, -beta, -alpha, depth - 1);
        pass->cycles++;
        if (-value > alpha) {
            alpha = -value;
            if (depth == pass->depth)
                pass->choice = place / line->height;
        }
    } while (alpha < beta && (left > 0 || candidates) && pass->cycles <= pass->budget);
    return alpha;
}

static int search_portably(Search *search, const Node *node, uint64_t candidates, int alpha,
                           int beta, int depth) {
    return try_candidates(search, node, candidates, alpha, beta, depth, search_portably);
}

#ifdef __x86_64__
__attribute__((target("avx2,bmi,bmi2,popcnt"))) static int
search_with_avx2(Search *search, const Node *node, uint64_t candidates, int alpha, int beta,
                 int depth) {
    return try_candidates(search, node, candidates, alpha, beta, depth, search_with_avx2);
}
#endif

static Searcher *fastest_searcher(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt"))
        return search_with_avx2;
#endif
    return search_portably;
}

int plygate_core_bitboard_search(void *game, Pass *pass, int alpha, int beta, int depth) {
    const CoreLine *line = game;
    const LinePosition *at = line->at;
    Search search = {*pass, line->bottom.word[0], line->all.word[0] & ~line->top.word[0], line};
    Node root = {.free = at->free.word[0]};
    for (int side = 0; side < 2; side++) {
        root.stones[side != (int)at->side] = at->stones[side].word[0];
        root.threats[side != (int)at->side] = at->completing[side].word[0] & root.free;
    }
    uint64_t candidates = 0;
    int value = 0;
    bool settled = enter(&search, &root, depth, &candidates, &value);
    search.pass.choice = candidates ? __builtin_ctzll(candidates) / line->height : 0;
    if (!settled)
        value = fastest_searcher()(&search, &root, candidates, alpha, beta, depth);
    *pass = search.pass;
    return value;
}
