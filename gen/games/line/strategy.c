#include "games/line/strategy.h"

#include "base/error.h"
#include "games/line/circuit.h"
#include "games/line/law.h"
#include "games/line/learn/learn.h"
#include "solve/solve.h"
#include "synth/teach.h"

/* Two plies take the wins and blocks off the tree, which leaves it a quarter of its nodes. */
enum { PLIES_UNDER_A_TREE = 2 };

/* Past this a game is refused before any listing. Lines end games early, so the bound is loose. */
static const double most_arrangements = 4.0 * LIST_MOST_POSITIONS;

Strategy *strategy_new(Job *job, Board *board, LawName name, Promise promise) {
    Strategy *strategy = g_new(Strategy, 1);
    *strategy = (Strategy){.board = board, .name = name, .promise = promise};
    job_progress(job, "finding the symmetries");
    strategy->symmetry = symmetry_find(board);
    strategy->bitboard = bitboard_new(board, strategy->symmetry);
    strategy->rules = line_rules_new(board, strategy->bitboard);
    return strategy;
}

void strategy_free(Strategy *strategy) {
    g_clear_pointer(&strategy->law, law_free);
    g_clear_pointer(&strategy->policy, policy_free);
    g_clear_pointer(&strategy->solution, solution_free);
    g_clear_pointer(&strategy->table, table_free);
    rules_free(strategy->rules);
    g_clear_pointer(&strategy->bitboard, bitboard_free);
    g_free(strategy->symmetry);
    board_free(strategy->board);
    g_free(strategy);
}

double board_arrangements(const Board *board) {
    /* shapes[k]: the sets of k cells that may be taken. Each stack adds from none to all of its
     * free cells; a stack is a column, or without gravity one cell. */
    double shapes[PLYGATE_MOST_CELLS + 1] = {1}, colourings = 1, all = 1;
    int stacks = board->gravity ? board->cols : board->cells, stones[2] = {0};
    for (int stack = 0; stack < stacks; stack++) {
        int height = 0;
        for (int cell = stack; cell < board->cells; cell += stacks)
            height += board_starts_free(board, cell);
        for (int k = board->turns; k > 0; k--)
            for (int added = 1; added <= MIN(height, k); added++)
                shapes[k] += shapes[k - added];
    }
    for (int ply = 0; ply < board->turns; ply++) {
        colourings *= (double)(ply + 1) / ++stones[board->mover[ply]];
        all += shapes[ply + 1] * colourings;
    }
    return all;
}

bool board_suits_patterns(const Board *board) {
    return board_is_plain(board) && board_free_cells(board) <= SOLUTION_MOST_PLACES;
}

bool strategy_solve_advising(Job *job, Strategy *strategy, const char *advice, GError **error) {
    const Board *board = strategy->board;
    if (strategy->table)
        return true;
    if (!strategy->bitboard)
        return fail_input(error, "%s has %d free cells, and a game is solved up to %d; %s",
                          board->title, board_free_cells(board), BITBOARD_MOST_PLACES, advice);
    if (board_arrangements(board) > most_arrangements)
        return fail_input(error,
                          "%s is too large to solve: its stones can stand in %.3g ways, and the "
                          "limit is %.0f; %s",
                          board->title, board_arrangements(board), most_arrangements, advice);
    return (strategy->table = solve(job, strategy->rules, advice, error)) != NULL;
}

bool strategy_solve(Job *job, Strategy *strategy, GError **error) {
    const char *advice = board_is_plain(strategy->board)
                             ? "--law lookahead, --law threat and --law pairing still apply"
                             : "--law lookahead still applies";
    return strategy_solve_advising(job, strategy, advice, error);
}

/* NULL if the pattern learner gives up. */
static PlygateLaw *learn_patterns(Job *job, Strategy *strategy) {
    Guarantee guarantee = strategy->promise.guarantee;
    g_autoptr(Measures) measures = measures_new(strategy->bitboard);
    strategy->ordering =
        order_measures(job, strategy->solution, measures, guarantee, strategy->without);
    return learn_law(job, strategy->solution, measures, &strategy->ordering, guarantee);
}

PlygateLaw *strategy_other_law(Job *job, const Strategy *strategy, unsigned without) {
    Strategy other = *strategy;
    other.without |= without;
    return learn_patterns(job, &other);
}

static bool derive(Job *job, Strategy *strategy, GError **error) {
    if (board_suits_patterns(strategy->board)) {
        strategy->solution = solution_new(strategy->table, strategy->promise.plays);
        if ((strategy->law = learn_patterns(job, strategy)))
            return true;
        g_clear_pointer(&strategy->solution, solution_free);
    }
    strategy->policy =
        teach_policy(job, strategy->table, strategy->promise, PLIES_UNDER_A_TREE, error);
    return strategy->policy != NULL;
}

bool strategy_make_law(Job *job, Strategy *strategy, GError **error) {
    const Board *board = strategy->board;
    switch (strategy->name) {
    case LAW_DERIVED:
        return derive(job, strategy, error);
    case LAW_LOOKAHEAD:
        strategy->policy = policy_new(strategy->rules, strategy->promise.plies);
        return true;
    case LAW_PAIRING:
        if (!pairing_find(job, board, &strategy->pairing, error))
            return false;
        strategy->law = pairing_law(board, &strategy->pairing);
        return true;
    default:
        strategy->law = law_of_five_rules(
            board, strategy->name == LAW_FIVE_RULE_FORCING ? PLYGATE_FORCING : PLYGATE_PREVENT);
        return true;
    }
}

Net *strategy_circuit(const Strategy *strategy, Arch arch, GError **error) {
    return strategy->law ? line_circuit(strategy->board, strategy->law, arch)
                         : policy_circuit(strategy->rules, strategy->policy, arch, error);
}

/* If neither side can be beaten, the game is a draw and a pairing is weak. */
Guarantee guarantee_by_construction(const Strategy *strategy) {
    return strategy->pairing.found[PLYGATE_SECOND] && strategy->pairing.found[PLYGATE_FIRST]
               ? GUARANTEE_WEAK
               : GUARANTEE_LEGAL;
}
