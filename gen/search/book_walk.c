#include "search/book_walk.h"
#include <stdio.h>

#include "base/error.h"
#include "base/parallel.h"

enum { MOST_POSITIONS = 1 << 25, SUBTREES_IN_A_PART = 4, BATCH = 1024 };

/* A breadth-first walk for one side, or for all that are covered if it goes everywhere. */
typedef struct {
    const BookWalk *walk;
    BookWindow window;
    bool everywhere; /* it follows every move of the core too, and does not stop at a proof */
    bool listed;
    PlygateSide side;
    bool divided; /* it has passed the ply at which the parts divide */
    Book *book;
    StateSet seen;

    /* Of the present ply. */
    int ply;
    GArray *turns;  /* of Turn */
    GArray *wanted; /* of guint: the turns whose entries are to be found */
    GMutex lock;    /* guards `known` and `found` */
    guint found;
} Walker;

/* A live position with the core to move. */
typedef struct {
    uint32_t state;
    bool runs_out;
    Move move; /* as the book has it */
} Turn;

static void spread(const Walker *walker, size_t count, void (*task)(void *, size_t)) {
    if (walker->walk->solver->choose)
        parallel_for(count, task, (void *)walker);
    else
        for (size_t index = 0; index < count; index++)
            task((void *)walker, index);
}

static void show_progress(const Walker *walker) {
    job_progress(walker->walk->job, "deriving the book: %u entries, and %u of %u at ply %d",
                 walker->book->keys.count, walker->found, walker->wanted->len, walker->ply);
}

static bool is_lost(const Walker *walker, const uint64_t *state, PlygateSide side) {
    const Solution *solution = walker->walk->solution;
    Evaluation known;
    return solution->class->evaluate(solution, state, &known) &&
           evaluated_for(known, side) == VALUE_LOST;
}

/* Follows the opponent's moves, and collects the core's turns. */
static void expand(Walker *walker, uint32_t from, uint32_t to) {
    const Rules *rules = walker->walk->rules;
    g_auto(Expansion) batch = expansion_new(rules->words);
    for (; from < to && walker->seen.count <= MOST_POSITIONS; from += (uint32_t)batch.count) {
        expansion_reset(&batch);
        rules->listing->expand(rules, state_set_at(&walker->seen, from), MIN(BATCH, to - from),
                               &batch);
        for (uint32_t i = 0; i < batch.count; i++) {
            PlygateSide mover = batch.status[i].turn;
            bool own = walker->side != other_side(mover);
            if (own && batch.first[i] < batch.first[i + 1] &&
                !(walker->everywhere &&
                  is_lost(walker, state_set_at(&walker->seen, from + i), mover)))
                g_array_append_vals(walker->turns, &(Turn){from + i}, 1);
            for (uint32_t m = batch.first[i]; (!own || walker->everywhere) && m < batch.first[i + 1];
                 m++)
                state_set_add(&walker->seen, expansion_next(&batch, m));
        }
    }
}

static void judge(void *context, size_t index) {
    Walker *walker = context;
    BookSolver *solver = walker->walk->solver;
    Turn *turn = &g_array_index(walker->turns, Turn, index);
    turn->runs_out =
        solver->runs_out(solver, state_set_at(&walker->seen, turn->state), walker->window);
}

/* A move that keeps the best value, and that wins soonest. */
static Move listed_move(const Solution *solution, const uint64_t *state) {
    g_autoptr(GArray) moves = solution->class->allowed_moves(
        solution, state, (Promise){GUARANTEE_FASTEST, PLYGATE_EITHER});
    return g_array_index(moves, Move, 0);
}

static Move oriented(const BookWalk *walk, bool mirrored, Move move) {
    return mirrored ? (Move)walk->design->game.mirror_cols - 1 - move : move;
}

static void choose(void *context, size_t index) {
    Walker *walker = context;
    const BookWalk *walk = walker->walk;
    Turn *turn = &g_array_index(walker->turns, Turn, g_array_index(walker->wanted, guint, index));
    const uint64_t *state = state_set_at(&walker->seen, turn->state);
    g_autofree uint64_t *key = g_new(uint64_t, walker->book->keys.words);
    bool mirrored = book_key(walk->rules, &walk->design->game, state, key);
    Move move = walker->listed ? listed_move(walk->solution, state)
                               : walk->solver->choose(walk->solver, state, walker->window);
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&walker->lock);
    if (move == NO_MOVE)
        return;
    book_add(walk->known, key, oriented(walk, mirrored, move));
    walk->grown(walk->context);
    walker->found++;
    show_progress(walker);
}

/* Numbers the keys that need an entry. A key is derived in the first orientation that needs it. */
static void list_keys(Walker *walker, StateSet *keys) {
    const BookWalk *walk = walker->walk;
    g_autofree uint64_t *key = g_new(uint64_t, keys->words);
    for (guint t = 0; t < walker->turns->len; t++) {
        const Turn *turn = &g_array_index(walker->turns, Turn, t);
        if (!turn->runs_out)
            continue;
        book_key(walk->rules, &walk->design->game, state_set_at(&walker->seen, turn->state), key);
        uint32_t before = keys->count;
        if (state_set_add(keys, key) == before && book_find(walk->known, key) == NO_MOVE)
            g_array_append_val(walker->wanted, t);
    }
}

/* At the first ply with enough subtrees, drops those of the other parts. */
static void divide(Walker *walker, StateSet *keys) {
    const BookWalk *walk = walker->walk;
    if (!walk->parts || walker->divided || keys->count < SUBTREES_IN_A_PART * (guint)walk->parts)
        return;
    walker->divided = true;
    g_autofree uint64_t *key = g_new(uint64_t, keys->words);
    for (guint t = 0; t < walker->turns->len; t++) {
        Turn *turn = &g_array_index(walker->turns, Turn, t);
        book_key(walk->rules, &walk->design->game, state_set_at(&walker->seen, turn->state), key);
        turn->runs_out &= state_set_find(keys, key) % walk->parts == (guint)walk->part - 1;
    }
    state_set_reset(keys);
    g_array_set_size(walker->wanted, 0);
    list_keys(walker, keys);
}

/* Enters the moves in the book, and plays them. */
static bool follow(Walker *walker, GError **error) {
    const BookWalk *walk = walker->walk;
    const Rules *rules = walk->rules;
    g_autofree uint64_t *key = g_new(uint64_t, walker->book->keys.words);
    g_autofree uint64_t *next = g_new(uint64_t, rules->words);
    for (guint t = 0; t < walker->turns->len; t++) {
        const Turn *turn = &g_array_index(walker->turns, Turn, t);
        if (!turn->runs_out)
            continue;
        const uint64_t *state = state_set_at(&walker->seen, turn->state);
        bool mirrored = book_key(rules, &walk->design->game, state, key);
        Move move = book_find(walk->known, key);
        if (move == NO_MOVE || !rules_follow(rules, state, oriented(walk, mirrored, move), next))
            return fail_input(error, "the unfinished book has a wrong move or a wrong value, which "
                                     "shows at ply %d; delete it, and derive the book again",
                              walker->ply);
        book_add(walker->book, key, move);
        state_set_add(&walker->seen, next);
    }
    return true;
}

static bool walk_ply(Walker *walker, uint32_t from, uint32_t to, GError **error) {
    const BookWalk *walk = walker->walk;
    g_auto(StateSet) keys = state_set_new(walker->book->keys.words);
    g_array_set_size(walker->turns, 0);
    g_array_set_size(walker->wanted, 0);
    walker->found = 0;
    expand(walker, from, to);
    if (walker->seen.count > MOST_POSITIONS)
        return fail_input(error, "the book would have to consider more than %d positions; %s",
                          MOST_POSITIONS, walk->advice);
    job_progress(walk->job, "deriving the book: %u entries, and %u positions to try at ply %d",
                 walker->book->keys.count, walker->turns->len, walker->ply);
    spread(walker, walker->turns->len, judge);
    list_keys(walker, &keys);
    divide(walker, &keys);
    if (walker->book->keys.count + walker->wanted->len > BOOK_MOST_ENTRIES)
        return fail_input(error, "the book would have more than %d entries; %s", BOOK_MOST_ENTRIES,
                          walk->advice);
    spread(walker, walker->wanted->len, choose);
    if (getenv("TRACE")) fprintf(stderr, "ply %d turns %u keys %u cpu %.0f\n", walker->ply, walker->turns->len, keys.count, (double)clock() / CLOCKS_PER_SEC);
    return follow(walker, error);
}

static bool walk_side(const BookWalk *walk, PlygateSide side, Book *book, GError **error) {
    const Rules *rules = walk->rules;
    const SearchDesign *design = walk->design;
    g_autoptr(GArray) starts = rules->listing->starts(rules);
    g_autoptr(GArray) turns = g_array_new(FALSE, FALSE, sizeof(Turn));
    g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(guint));
    Walker walker = {walk,
                     {design->alpha, design->beta},
                     .everywhere = design->beta - design->alpha > 1,
                     .listed = solution_list(walk->solution) != NULL,
                     .side = side,
                     .book = book,
                     .seen = state_set_new(rules->words),
                     .turns = turns,
                     .wanted = wanted};
    g_assert(walker.listed || (walk->solver->choose && !walker.everywhere));
    for (guint s = 0; s < starts->len; s++)
        if (walker.everywhere || !is_lost(&walker, states_at(rules, starts, s), side))
            state_set_add(&walker.seen, states_at(rules, starts, s));
    bool walked = true;
    for (uint32_t from = 0, to = 0; walked && (to = walker.seen.count) > from; from = to) {
        walked = walk_ply(&walker, from, to, error);
        walker.ply++;
    }
    state_set_clear(&walker.seen);
    g_mutex_clear(&walker.lock);
    return walked;
}

Book *book_walk(const BookWalk *walk, GError **error) {
    g_autoptr(Book) book = book_new(walk->rules);
    PlygateSide plays = walk->promise.plays;
    bool apart = plays == PLYGATE_EITHER && walk->design->beta - walk->design->alpha == 1;
    if (!walk_side(walk, apart ? PLYGATE_FIRST : plays, book, error) ||
        (apart && !walk_side(walk, PLYGATE_SECOND, book, error)))
        return NULL;
    book->value = walk->known->value;
    book->finished = !walk->parts;
    return g_steal_pointer(&book);
}
