#include "search/book_derive.h"

#include "search/book_store.h"
#include "search/book_walk.h"
#include "solve/position_list.h"

static const BookWindow to_win = {0, 1}, to_draw = {-1, 0};

/* The solution of a game that was not listed. It knows only the value of the one start. */
typedef struct {
    Solution base;
    Outcome value;
} StartSolution;

static bool evaluate(const Solution *solution G_GNUC_UNUSED, const uint64_t *state G_GNUC_UNUSED,
                     Evaluation *known G_GNUC_UNUSED) {
    return false;
}

static StartValues start_values(const Solution *solution) {
    StartValues starts = {1, .value = ((const StartSolution *)solution)->value};
    starts.ending[starts.value] = 1;
    return starts;
}

static void destroy(Solution *solution) {
    g_free(solution);
}

static Solution *start_solution(Outcome value) {
    static const SolutionClass class = {evaluate, .start_values = start_values, .destroy = destroy};
    StartSolution *solution = g_new(StartSolution, 1);
    *solution = (StartSolution){{&class}, value};
    return &solution->base;
}

bool book_needs_list(const Plan *plan, const SearchGame *search) {
    Guarantee guarantee = plan->promise.guarantee;
    return guarantee > GUARANTEE_LEGAL &&
           (!search->pruned || (search->book_solver && guarantee > GUARANTEE_WEAK));
}

typedef struct {
    const Request *request;
    Game *game;
    SearchDesign *design;
    BookStore store;
    BookSolver *solver; /* NULL until it is needed */
} Derivation;

static void derivation_clear(Derivation *derivation) {
    book_store_clear(&derivation->store);
    g_clear_pointer(&derivation->solver, book_solver_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Derivation, derivation_clear)

static BookSolver *solver_of(Derivation *derivation) {
    const SearchGame *search = &derivation->design->game;
    if (!derivation->solver)
        derivation->solver = (search->pruned ? search->book_solver : book_plain_solver)(
            derivation->game->rules, derivation->design);
    return derivation->solver;
}

static Outcome solve_start(Derivation *derivation, const uint64_t *start) {
    BookSolver *solver = solver_of(derivation);
    job_progress(derivation->request->job, "solving the game: can the first side win?");
    if (solver->reaches(solver, start, to_win))
        return OUTCOME_FIRST;
    job_progress(derivation->request->job, "solving the game: can the first side draw?");
    return solver->reaches(solver, start, to_draw) ? OUTCOME_DRAW : OUTCOME_SECOND;
}

/* Whether the checker will confirm the value that a stored book claims. It does so for a draw only
 * if it checks both sides, and for a win only if the entries are the winner's. */
static bool certifies_value(const Derivation *derivation, const uint64_t *start) {
    const Book *book = derivation->store.book;
    if (book->value == OUTCOME_OPEN || book->keys.count == 0 || book->edited)
        return false;
    if (book->value == OUTCOME_DRAW)
        return derivation->request->plan->promise.plays == PLYGATE_EITHER;
    g_autofree uint64_t *key = g_new(uint64_t, book->keys.words);
    book_key(derivation->game->rules, &derivation->design->game, start, key);
    int plies = 0;
    for (int w = 0; w < book->keys.words; w++)
        plies += bits_count(state_set_at(&book->keys, 0)[w]) - bits_count(key[w]);
    return book->value == (plies % 2 ? OUTCOME_SECOND : OUTCOME_FIRST);
}

static bool find_value(Derivation *derivation, GError **error) {
    Game *game = derivation->game;
    Book *book = derivation->store.book;
    if (!game->solution) {
        g_autoptr(GArray) starts = game->rules->listing->starts(game->rules);
        g_assert(starts->len == 1);
        const uint64_t *start = states_at(game->rules, starts, 0);
        game->solution = start_solution(
            certifies_value(derivation, start) ? book->value : solve_start(derivation, start));
    }
    Outcome value = game->solution->class->start_values(game->solution).value;
    if (book->value != OUTCOME_OPEN && book->value != value)
        return fail_input(error,
                          "%s: the book is damaged: it says `value %s`, and the game's is `%s`. "
                          "Restore it, or delete it and derive it again",
                          derivation->store.path, outcome_names[book->value], outcome_names[value]);
    book->value = value;
    return true;
}

static bool choose_window(Derivation *derivation, GError **error) {
    const Plan *plan = derivation->request->plan;
    const Solution *solution = derivation->game->solution;
    StartValues starts = solution->class->start_values(solution);
    bool strong = plan->promise.guarantee > GUARANTEE_WEAK, wins = false;
    for (PlygateSide side = PLYGATE_SECOND; side <= PLYGATE_FIRST; side++)
        wins |= promise_binds(plan->promise, side) && starts.ending[outcome_won_by(side)];
    derivation->design->alpha = strong || starts.ending[OUTCOME_DRAW] ? -1 : 0;
    derivation->design->beta = strong || wins ? 1 : 0;
    if (derivation->design->alpha < derivation->design->beta)
        return true;
    return fail_input(error,
                      "--plays %s: that side loses %s against best play, so no book can help it. "
                      "This wins as the other side:\n"
                      "  %s --law search --cycles %u --guarantee weak --plays %s",
                      side_names[plan->promise.plays], derivation->game->rules->title, plan->retry,
                      plan->cycles, side_names[other_side(plan->promise.plays)]);
}

/* The walk replaces what is known with just the entries that play reaches, in their fixed order. */
static bool walk(Derivation *derivation, GError **error) {
    const Plan *plan = derivation->request->plan;
    BookStore *store = &derivation->store;
    g_autofree char *advice = g_strdup_printf(
        "raise --cycles from %u%s, or leave out --guarantee:\n  %s --law search", plan->cycles,
        plan->promise.guarantee > GUARANTEE_WEAK ? ", ask for --guarantee weak" : "", plan->retry);
    book_store_checkpoint(store);
    g_autoptr(Book) book =
        book_walk(&(BookWalk){derivation->request->job, derivation->game->rules, derivation->design,
                              solver_of(derivation), solution_list(derivation->game->solution),
                              plan->promise, plan->book.part, plan->book.parts, store->book,
                              book_store_checkpoint, store, advice},
                  error);
    if (!book)
        return false;
    if (book->finished) {
        book_free(store->book);
        store->book = g_steal_pointer(&book);
    }
    return true;
}

static bool check_game(const Plan *plan, const Game *game, const SearchGame *search,
                       GError **error) {
    return !search->pruned || search->book_solver ||
           fail_input(error,
                      "--guarantee %s: a book for a line game of this kind needs a board of up to "
                      "64 squares, and %s has %d. This plays without a book:\n  %s --law search",
                      guarantee_names[plan->promise.guarantee], game->rules->title, game->items,
                      plan->retry);
}

Book *book_derive(const Request *request, Game *game, SearchDesign *design, GString **text,
                  GError **error) {
    g_auto(Derivation) derivation = {request, game, design};
    BookStore *store = &derivation.store;
    if (!check_game(request->plan, game, &design->game, error) ||
        !book_store_open(store, request, game, error))
        return NULL;
    bool finished = store->book->finished;
    if (!finished && !book_store_save(store, error))
        return NULL;
    if (!find_value(&derivation, error) || !choose_window(&derivation, error) ||
        (!finished && !walk(&derivation, error))) {
        book_store_discard(store);
        return NULL;
    }
    if (!finished && !book_store_save(store, error))
        return NULL;
    *text = book_text(store->book, game, request->plan->book.header, store->digest);
    return g_steal_pointer(&store->book);
}
