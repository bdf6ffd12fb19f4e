#include "search/book_walk.h"

#include "base/error.h"
#include "base/parallel.h"
#include "solve/position_list.h"

enum { MOST_POSITIONS = 1 << 25, SUBTREES_IN_A_PART = 4, BATCH = 1024 };

/* A breadth-first walk through the games of one side. */
typedef struct {
    const BookWalk *walk;
    BookWindow window;
    PlygateSide side;
    bool divided; /* it has passed the ply at which the parts divide */
    Book *book;
    StateSet seen;
    GArray *entries; /* of uint32_t: where the list has each of those */

    /* Of the present ply. */
    GArray *turns;  /* of Turn */
    GArray *wanted; /* of guint: the turns whose entries are to be found */
    GMutex lock;    /* guards `known` and `found` */
    guint found;
} Walker;

/* A live position with the core to move. */
typedef struct {
    uint32_t state;
    bool runs_out;
} Turn;

static void spread(const Walker *walker, size_t count, void (*task)(void *, size_t)) {
    if (walker->walk->solver->choose)
        parallel_for(count, task, (void *)walker);
    else
        for (size_t index = 0; index < count; index++)
            task((void *)walker, index);
}

static void show_progress(const Walker *walker) {
    job_progress(walker->walk->job, "deriving the book: %u entries, and %u of the next %u",
                 walker->book->keys.count, walker->found, walker->wanted->len);
}

static void reach(Walker *walker, const uint64_t *state, uint32_t entry) {
    if (state_set_add(&walker->seen, state) == walker->entries->len)
        g_array_append_val(walker->entries, entry);
}

static void reach_by(Walker *walker, const Visit *visit, size_t move) {
    reach(walker, expansion_next(&visit->moves, move), visit->list ? visit->reached[move] : 0);
}

/* Without a list, the visit has only its moves. */
static Visit visit_seen(const Walker *walker, uint32_t from, uint32_t count) {
    const Rules *rules = walker->walk->rules;
    const uint64_t *states = state_set_at(&walker->seen, from);
    if (walker->walk->list)
        return visit_positions(
            walker->walk->list, g_array_append_vals(rules_new_states(rules), states, count),
            g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                                &g_array_index(walker->entries, uint32_t, from), count));
    Visit visit = {.moves = expansion_new(rules->words)};
    rules->listing->expand(rules, states, count, &visit.moves);
    return visit;
}

/* Follows the opponent's moves, and collects the core's turns. */
static void expand(Walker *walker, uint32_t from, uint32_t to) {
    for (; from < to && walker->seen.count <= MOST_POSITIONS; from += BATCH) {
        g_auto(Visit) visit = visit_seen(walker, from, MIN(BATCH, to - from));
        const Expansion *moves = &visit.moves;
        for (uint32_t i = 0; i < moves->count; i++)
            if (moves->status[i].turn != walker->side)
                for (uint32_t m = moves->first[i]; m < moves->first[i + 1]; m++)
                    reach_by(walker, &visit, m);
            else if (moves->first[i] < moves->first[i + 1])
                g_array_append_vals(walker->turns, &(Turn){from + i}, 1);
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
static Move listed_move(const Walker *walker, uint32_t state) {
    g_auto(Visit) visit = visit_seen(walker, state, 1);
    MoveConstraint best =
        constraint_guarantee(visit_before(&visit, 0), GUARANTEE_FASTEST, VALUE_LOST);
    size_t m = 0;
    while (!constraint_met(best, visit_after(&visit, m)))
        m++;
    g_assert(m < visit.moves.moves);
    return visit.moves.move[m];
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
    Move move = walk->list ? listed_move(walker, turn->state)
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
    for (guint t = 0; t < walker->turns->len; t++) {
        const Turn *turn = &g_array_index(walker->turns, Turn, t);
        if (!turn->runs_out)
            continue;
        const uint64_t *state = state_set_at(&walker->seen, turn->state);
        bool mirrored = book_key(rules, &walk->design->game, state, key);
        Move move = book_find(walk->known, key);
        g_auto(Visit) visit = visit_seen(walker, turn->state, 1);
        ptrdiff_t place =
            move == NO_MOVE ? -1 : expansion_find(&visit.moves, 0, oriented(walk, mirrored, move));
        if (place < 0)
            return fail_input(error, "the unfinished book has a wrong move; delete it, and derive "
                                     "the book again");
        book_add(walker->book, key, move);
        reach_by(walker, &visit, (size_t)place);
    }
    return true;
}

/* Finds the entries for the collected turns. */
static bool take_turns(Walker *walker, GError **error) {
    const BookWalk *walk = walker->walk;
    g_auto(StateSet) keys = state_set_new(walker->book->keys.words);
    g_array_set_size(walker->wanted, 0);
    walker->found = 0;
    job_progress(walk->job, "deriving the book: %u entries, and %u positions to try",
                 walker->book->keys.count, walker->turns->len);
    spread(walker, walker->turns->len, judge);
    list_keys(walker, &keys);
    divide(walker, &keys);
    if (walker->book->keys.count + walker->wanted->len > BOOK_MOST_ENTRIES)
        return fail_input(error, "the book would have more than %d entries; %s", BOOK_MOST_ENTRIES,
                          walk->advice);
    spread(walker, walker->wanted->len, choose);
    bool followed = follow(walker, error);
    g_array_set_size(walker->turns, 0);
    return followed;
}

static void reach_starts(Walker *walker) {
    const BookWalk *walk = walker->walk;
    const Rules *rules = walk->rules;
    if (!walk->list) {
        g_autoptr(GArray) starts = rules->listing->starts(rules);
        if (value_for(walker->side, walk->known->value) != VALUE_LOST)
            reach(walker, states_at(rules, starts, 0), 0);
        return;
    }
    g_autofree uint64_t *images = g_new(uint64_t, (size_t)rules->symmetries * rules->words);
    for (uint32_t entry = 0; entry < walk->list->starts; entry++)
        if (evaluated_for(list_evaluate(walk->list, entry), walker->side) != VALUE_LOST)
            for (size_t i = list_class(walk->list, entry, images); i-- > 0;)
                reach(walker, images + i * rules->words, entry);
}

static bool walk_games(Walker *walker, GError **error) {
    reach_starts(walker);
    for (uint32_t from = 0, to = 0; (to = walker->seen.count) > from; from = to) {
        expand(walker, from, to);
        if (walker->seen.count > MOST_POSITIONS)
            return fail_input(error, "the book's games would pass through over %d positions; %s",
                              MOST_POSITIONS, walker->walk->advice);
        if (!take_turns(walker, error))
            return false;
    }
    return true;
}

/* With the window (-1, 1), a proof is not part of the one before it. So this tries every position
 * that is not lost. */
static bool walk_list(Walker *walker, GError **error) {
    const PositionList *list = walker->walk->list;
    for (size_t batch = 0; batch < list_batches(list); batch++) {
        g_auto(Visit) visit = list_visit(list, batch, walker->side);
        state_set_reset(&walker->seen);
        g_array_set_size(walker->entries, 0);
        for (guint i = 0; i < visit.states->len; i++)
            if (evaluated_for(visit_before(&visit, i), walker->side) != VALUE_LOST) {
                g_array_append_vals(walker->turns, &(Turn){walker->seen.count}, 1);
                reach(walker, states_at(list->rules, visit.states, i), visit_entry(&visit, i));
            }
        walker->divided = false;
        if (!take_turns(walker, error))
            return false;
    }
    return true;
}

static bool walk_side(const BookWalk *walk, PlygateSide side, Book *book, GError **error) {
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) turns = g_array_new(FALSE, FALSE, sizeof(Turn));
    g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(guint));
    Walker walker = {walk,
                     {walk->design->alpha, walk->design->beta},
                     side,
                     .book = book,
                     .seen = state_set_new(walk->rules->words),
                     .entries = entries,
                     .turns = turns,
                     .wanted = wanted};
    bool wide = walker.window.beta - walker.window.alpha > 1;
    g_assert(walk->list || (walk->solver->choose && !wide));
    g_mutex_init(&walker.lock);
    bool walked = (wide ? walk_list : walk_games)(&walker, error);
    state_set_clear(&walker.seen);
    g_mutex_clear(&walker.lock);
    return walked;
}

Book *book_walk(const BookWalk *walk, GError **error) {
    g_autoptr(Book) book = book_new(walk->rules);
    for (int side = PLYGATE_FIRST; side >= PLYGATE_SECOND; side--)
        if (promise_binds(walk->promise, side) && !walk_side(walk, side, book, error))
            return NULL;
    book->value = walk->known->value;
    book->finished = !walk->parts;
    return g_steal_pointer(&book);
}
