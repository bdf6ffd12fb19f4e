/* Predicts the core's proof pass in a game that is not pruned, from the game's rules. */
#include "search/book_solver.h"
#include "solve/state_set.h"

enum { NEVER = UINT16_MAX };

/* A search with one window. It meets a horizon unless it has `depth` plies to spare, and `depth` is
 * NEVER if it runs out of cycles or comes back to its own position. */
typedef struct {
    uint32_t cycles; /* 0 while `depth` is only a lower bound */
    uint16_t depth;
    int16_t value; /* clamped to the window */
} Search;

typedef struct {
    BookSolver base;
    const Rules *rules;
    SearchGame game;
    uint32_t budget; /* of the proof's search */
    Move *index;     /* of each move */
    Expansion moves;
    StateSet keys;    /* a state, and a word for the window */
    GArray *searches; /* of Search, for each key */
} PlainSolver;

static int compare_indices(const void *a, const void *b) {
    return words_compare(a, b, 1);
}

/* The legal moves in the engine's order. Each is its index, and then the state that it leads to. */
static GArray *legal_moves(PlainSolver *solver, const uint64_t *state, Status *status) {
    const Rules *rules = solver->rules;
    size_t words = rules->words + 1;
    expansion_reset(&solver->moves);
    rules->listing->expand(rules, state, 1, &solver->moves);
    *status = solver->moves.status[0];
    GArray *moves = g_array_new(FALSE, FALSE, (guint)(words * sizeof *state));
    g_array_set_size(moves, (guint)solver->moves.moves);
    for (size_t m = 0; m < moves->len; m++) {
        uint64_t *move = &g_array_index(moves, uint64_t, m * words);
        move[0] = solver->index[solver->moves.move[m]];
        words_copy(move + 1, expansion_next(&solver->moves, m), rules->words);
    }
    g_array_sort(moves, compare_indices);
    return moves;
}

static const uint64_t *move_at(const PlainSolver *solver, const GArray *moves, size_t m) {
    return &g_array_index(moves, uint64_t, m * (solver->rules->words + 1));
}

static Search search(PlainSolver *solver, const uint64_t *state, PlygateSide viewer,
                     BookWindow window, int depth);

static Search search_anew(PlainSolver *solver, const uint64_t *state, PlygateSide viewer,
                          BookWindow window, int depth) {
    Status status;
    g_autoptr(GArray) moves = legal_moves(solver, state, &status);
    BookWindow own = status.turn == viewer ? window : book_window_reversed(window);
    uint64_t cycles = 1, tried = status.outcome == OUTCOME_OPEN ? solver->game.moves : 0;
    if (status.outcome != OUTCOME_OPEN) {
        int value = (int)value_for(status.turn, status.outcome) - VALUE_DRAWN;
        own.alpha = CLAMP(value, own.alpha, own.beta);
    }
    if (moves->len && depth == 0)
        return (Search){.depth = 1};
    int needed = 0;
    for (size_t m = 0; m < moves->len && own.alpha < own.beta; m++) {
        const uint64_t *move = move_at(solver, moves, m);
        Search next = search(solver, move + 1, status.turn, own, depth - 1);
        needed = MAX(needed, MIN(next.depth + 1, NEVER));
        if (needed > depth)
            return (Search){.depth = (uint16_t)needed};
        cycles += next.cycles + 1;
        if (cycles > solver->budget)
            return (Search){.depth = NEVER};
        own.alpha = MAX(own.alpha, next.value);
        tried = own.alpha < own.beta ? tried : move[0] + 1;
    }
    return (Search){(uint32_t)(cycles + tried), (uint16_t)needed,
                    (int16_t)(status.turn == viewer ? own.alpha : -own.alpha)};
}

/* The window and the value are from the view of `viewer`, whoever is to move. */
static Search search(PlainSolver *solver, const uint64_t *state, PlygateSide viewer,
                     BookWindow window, int depth) {
    int words = solver->rules->words;
    g_autofree uint64_t *key = g_new(uint64_t, words + 1);
    words_copy(key, state, words);
    key[words] = (uint64_t)viewer << 2 | (window.alpha < 0) << 1 | (window.beta > 0);
    uint32_t number = state_set_add(&solver->keys, key);
    g_array_set_size(solver->searches, solver->keys.count);
    Search found = g_array_index(solver->searches, Search, number);
    if (found.cycles || found.depth > depth)
        return found;
    g_array_index(solver->searches, Search, number).depth = NEVER;
    found = search_anew(solver, state, viewer, window, depth);
    return g_array_index(solver->searches, Search, number) = found;
}

static bool runs_out(BookSolver *base, const uint64_t *state, BookWindow window) {
    PlainSolver *solver = (PlainSolver *)base;
    Status status;
    g_autoptr(GArray) moves = legal_moves(solver, state, &status);
    for (size_t m = 0; m < moves->len; m++) {
        const uint64_t *next = move_at(solver, moves, m) + 1;
        Search first = search(solver, next, status.turn, (BookWindow){0, 1}, 0);
        if (first.depth == 0 && first.value > 0)
            return false;
    }
    Search proof = search(solver, state, status.turn, window, solver->game.depth);
    return proof.depth > solver->game.depth || proof.cycles > solver->budget;
}

static void destroy(BookSolver *base) {
    PlainSolver *solver = (PlainSolver *)base;
    g_free(solver->index);
    expansion_clear(&solver->moves);
    state_set_clear(&solver->keys);
    g_array_unref(solver->searches);
    g_free(solver);
}

BookSolver *book_plain_solver(const Rules *rules, const SearchDesign *design) {
    g_assert(!design->game.pruned && design->game.depth < NEVER);
    PlainSolver *solver = g_new(PlainSolver, 1);
    *solver = (PlainSolver){{runs_out, .destroy = destroy},
                            rules,
                            design->game,
                            book_search_budget(design),
                            g_new(Move, rules->moves),
                            expansion_new(rules->words),
                            state_set_new(rules->words + 1),
                            g_array_new(FALSE, TRUE, sizeof(Search))};
    for (Move move = 0; move < rules->moves; move++)
        solver->index[move] = search_index_of(rules, &design->game, move);
    return &solver->base;
}
