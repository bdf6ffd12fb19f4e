/* The library's search and judge against a naive minimax, on random small games; and the files
 * that carry them. */
#include "games/heap/model_text.h"
#include "games/line/model_text.h"
#include "plygate/model.h"

/* A win in k plies scores WIN - k, a loss the negative, and anything else 0. */
enum { WIN = 100, ILLEGAL = -WIN - 1, MOST_CELLS = 9, MOST_MOVES = 32, GAMES = 150 };

typedef struct {
    uint32_t mine, theirs;
    PlygateSide side;
} Stones;

static bool has(uint32_t set, int cell) {
    return set >> cell & 1;
}

static int below(GRand *random, int end) {
    return g_rand_int_range(random, 0, end);
}

static Board *random_board(GRand *random) {
    static const int shapes[][2] = {{2, 3}, {3, 2}, {1, 7}, {2, 4}, {4, 2}, {3, 3}};
    bool gravity = g_rand_boolean(random), sided = g_rand_boolean(random);
    const int *shape = shapes[below(random, gravity ? 6 : 3)];
    g_autoptr(Board) board = board_new("random", shape[0] * shape[1]);
    board->cols = shape[1];
    board->gravity = gravity;
    board->misere = below(random, 3) == 0;
    for (int lines = 2 + below(random, 8); lines > 0; lines--) {
        bool member[MOST_CELLS] = {false};
        for (int i = 3 + below(random, 2); i > 0; i--)
            member[below(random, board->cells)] = true;
        board_add_line(board, sided ? (PlygateSide)below(random, 3) : PLYGATE_EITHER, member);
    }
    if (below(random, 3) == 0)
        board->owner[below(random, board->cells)] = (PlygateSide)below(random, 2);
    if (below(random, 3) == 0)
        board->turns = 1 + below(random, board->cells);
    bool limits_opening = below(random, 3) == 0, scheduled = below(random, 3) == 0;
    for (int i = 1; i < board->cells; i++) {
        board->opening[i] = !limits_opening || g_rand_boolean(random);
        board->mover[i] = scheduled ? (PlygateSide)below(random, 2) : board->mover[i];
    }
    return board_finish(board, "random", NULL) ? g_steal_pointer(&board) : random_board(random);
}

static int ply_of(const Board *board, Stones stones) {
    int ply = 0;
    for (int cell = 0; cell < board->cells; cell++)
        ply += board_starts_free(board, cell) && has(stones.mine | stones.theirs, cell);
    return ply;
}

static bool is_legal(const Board *board, Stones stones, int cell) {
    uint32_t taken = stones.mine | stones.theirs;
    for (int under = cell + board->cols; board->gravity && under < board->cells;
         under += board->cols)
        if (!has(taken, under))
            return false;
    return !has(taken, cell) &&
           (board->opening[cell] || !board_limits_opening(board) || ply_of(board, stones) > 0);
}

static bool completes(const Board *board, Stones stones, int cell) {
    const PlygateLines *lines = &board->lines[stones.side];
    for (int l = 0; l < lines->count; l++) {
        uint32_t line = 0;
        for (int i = 0; i < lines->line[l].length; i++)
            line |= 1U << lines->line[l].cells[i];
        if ((line & ~stones.mine) == 1U << cell)
            return true;
    }
    return false;
}

static Stones after(const Board *board, Stones stones, int cell) {
    int ply = ply_of(board, stones);
    stones.mine |= 1U << cell;
    if (ply + 1 < board->turns && board->mover[ply + 1] == board->mover[ply])
        return stones;
    return (Stones){stones.theirs, stones.mine, other_side(stones.side)};
}

/* The score of a move, from the best score of the moves that follow it. */
static int back_up(int best, bool same_side) {
    if (best == ILLEGAL)
        return 0;
    best -= (best > 0) - (best < 0);
    return same_side ? best : -best;
}

static int line_score(const Board *board, Stones stones, int cell, int plies) {
    if (!is_legal(board, stones, cell))
        return ILLEGAL;
    if (plies == 0)
        return 0;
    if (completes(board, stones, cell))
        return board->misere ? 1 - WIN : WIN - 1;
    if (board->turns < board_free_cells(board) && ply_of(board, stones) + 1 >= board->turns)
        return 0;
    Stones next = after(board, stones, cell);
    int best = ILLEGAL;
    for (int reply = 0; reply < board->cells; reply++) {
        int score = line_score(board, next, reply, plies - 1);
        best = MAX(best, score);
    }
    return back_up(best, next.side == stones.side);
}

/* The legal moves of the best score. Unless `soonest` all wins are alike, and unless `latest` all
 * losses; but a win at once always comes first. */
static uint32_t best_moves(const int *score, int moves, bool soonest, bool latest) {
    uint32_t set = 0;
    int best = ILLEGAL;
    for (int move = 0; move < moves; move++) {
        int worth = score[move];
        if (worth == ILLEGAL)
            continue;
        if (worth > 0 ? !soonest && worth < WIN - 1 : !latest)
            worth = (worth > 0) - (worth < 0);
        set = worth > best ? 0 : set;
        best = MAX(best, worth);
        set |= (uint32_t)(worth == best) << move;
    }
    return set;
}

static uint32_t best_cells(const Board *board, Stones stones, int plies, bool soonest,
                           bool latest) {
    int score[MOST_CELLS];
    for (int cell = 0; cell < board->cells; cell++)
        score[cell] = line_score(board, stones, cell, plies);
    return best_moves(score, board->cells, soonest, latest);
}

static PlygatePosition position_of(Stones stones) {
    PlygatePosition position = {.side = stones.side};
    for (int cell = 0; cell < 32; cell++) {
        position.mine[cell] = has(stones.mine, cell);
        position.theirs[cell] = has(stones.theirs, cell);
    }
    return position;
}

/* Takes `text`, and checks that it is refused when cut short. */
static PlygateModel *open_written(GRand *random, GString *text) {
    const char *cause = NULL;
    g_autofree char *cut = g_strndup(text->str, below(random, (int)text->len - 1));
    g_assert_null(plygate_model_from_text(cut, &cause));
    PlygateModel *model = plygate_model_from_text(text->str, &cause);
    g_assert_cmpstr(cause, ==, NULL);
    g_string_free(text, true);
    return model;
}

static gpointer key_of(Stones stones) {
    return GUINT_TO_POINTER((stones.mine << MOST_CELLS | stones.theirs) * 2 + stones.side);
}

static void add_live(const Board *board, Stones stones, GHashTable *live) {
    if (ply_of(board, stones) == board->turns || !g_hash_table_add(live, key_of(stones)))
        return;
    for (int cell = 0; cell < board->cells; cell++)
        if (is_legal(board, stones, cell) && !completes(board, stones, cell))
            add_live(board, after(board, stones, cell), live);
}

static uint32_t expected_cells(const Board *board, PlygatePromise promise, Stones stones,
                               bool live) {
    uint32_t cells = 0, taken = stones.mine | stones.theirs;
    if (!live) {
        for (int cell = 0; cell < board->cells; cell++)
            if (!board->gravity || cell >= board->cells - board->cols ||
                has(taken, cell + board->cols))
                cells |= 1U << cell;
        return cells & ~taken;
    }
    cells = best_cells(board, stones, 0, false, false);
    if (promise.plays == other_side(stones.side))
        return cells;
    if (!board->misere)
        cells &= best_cells(board, stones, 1, false, false);
    cells &= best_cells(board, stones, promise.plies, true, false);
    if (promise.guarantee >= PLYGATE_STRONG)
        cells &=
            best_cells(board, stones, board->cells, promise.guarantee == PLYGATE_FASTEST, false);
    return cells;
}

static uint32_t judged_cells(PlygateJudge *judge, int cells, Stones stones, bool live) {
    PlygatePosition position = position_of(stones);
    bool allowed[32];
    uint32_t set = 0;
    g_assert_cmpint(plygate_judge_moves(judge, &position, allowed), ==, live);
    for (int cell = 0; cell < cells; cell++)
        set |= (uint32_t)allowed[cell] << cell;
    return set;
}

static void judge_every_position(GRand *random, const Board *board, PlygatePromise promise) {
    PlygateLineGame game = board_model(board);
    PlygateJudge *judge = plygate_judge_for(&game, promise);
    PlygateModel *model = open_written(random, line_model_text(board, promise, NULL, NULL));
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    Stones start = {.side = PLYGATE_FIRST};
    for (int cell = 0; cell < board->cells; cell++) {
        start.mine |= (board->owner[cell] == PLYGATE_FIRST) << cell;
        start.theirs |= (board->owner[cell] == PLYGATE_SECOND) << cell;
    }
    add_live(board, start, reached);
    uint32_t all = (1U << board->cells) - 1;
    for (uint32_t code = 0; code < 2U << 2 * board->cells; code++) {
        Stones stones = {code >> 1 & all, code >> 1 >> board->cells, (PlygateSide)(code & 1)};
        if (stones.mine & stones.theirs && code % 101)
            continue;
        bool live = g_hash_table_contains(reached, key_of(stones));
        uint32_t expected = expected_cells(board, promise, stones, live);
        g_assert_cmphex(judged_cells(judge, board->cells, stones, live), ==, expected);
        uint32_t move = 1U << below(random, board->cells);
        if (live)
            g_assert_cmpint(
                plygate_model_line_allows(model, &stones.mine, &stones.theirs, stones.side, &move),
                ==, (expected & move) != 0);
    }
    plygate_model_close(model);
    plygate_judge_free(judge);
}

static void judges_as_minimax(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 2 * GAMES; i++) {
        g_autoptr(Board) board = random_board(random);
        PlygatePromise promise = {.guarantee = (PlygateGuarantee)(i % 4), .plays = PLYGATE_EITHER};
        if (below(random, 4) == 0)
            promise.plays = (PlygateSide)below(random, 2);
        if (promise.guarantee == PLYGATE_LEGAL || below(random, 4) == 0)
            promise.plies = below(random, 5);
        judge_every_position(random, board, promise);
    }
}

/* Connect Four on 5 columns and 4 rows is a draw, which an opening at the edge throws away. */
static void judges_connect_four(void) {
    g_autoptr(Board) small = board_grid(4, 5, 4, NULL), full = board_grid(6, 7, 4, NULL);
    small->gravity = full->gravity = true;
    PlygatePromise promise = {.guarantee = PLYGATE_FASTEST, .plays = PLYGATE_EITHER};
    PlygateLineGame game = board_model(small);
    PlygateJudge *judge = plygate_judge_for(&game, promise);
    g_assert_cmphex(judged_cells(judge, 20, (Stones){.side = PLYGATE_EITHER}, true), ==, 7U << 16);
    plygate_judge_free(judge);
    game = board_model(full);
    g_assert_null(plygate_judge_for(&game, promise));
}

static void shuffle(GRand *random, int *order, int moves) {
    for (int i = 0; i < moves; i++) {
        order[i] = i;
        int other = below(random, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
}

static int first_in_order(const PlygateSearch *search, uint32_t candidates) {
    for (int i = 0; i < search->moves; i++)
        if (has(candidates, search->order[i]))
            return search->order[i];
    return -1;
}

static int expected_search(const Board *board, const PlygateSearch *search, Stones stones) {
    uint32_t cells = best_cells(board, stones, search->plies, true, true), candidates = 0;
    int n = board->cells, cell_of[MOST_CELLS] = {0};
    for (int cell = 0; cell < n; cell++)
        if (has(cells, cell)) {
            candidates |= 1U << cell % search->moves;
            cell_of[cell % search->moves] = cell;
        }
    uint64_t vacant = ~(stones.mine | stones.theirs) & ((1U << n) - 1);
    uint64_t features = stones.mine | stones.theirs << n | vacant << 2 * n |
                        (uint64_t)(2 * candidates + stones.side) << 3 * n;
    int move = first_in_order(search, candidates), at = 0;
    while (search->nodes && search->node[at].feature >= 0)
        at = features >> search->node[at].feature & 1 ? search->node[at].yes : search->node[at].no;
    if (search->nodes && has(candidates, search->node[at].yes))
        move = search->node[at].yes;
    return move < 0 ? -1 : cell_of[move];
}

static void searches_lines_as_minimax(void) {
    enum { NODES = 15, INPUTS = 200 };
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int i = 0; i < GAMES; i++) {
        g_autoptr(Board) board = random_board(random);
        PlygateLineGame game = board_model(board);
        int order[MOST_CELLS], moves = board->gravity ? board->cols : board->cells;
        PlygateNode node[NODES];
        shuffle(random, order, moves);
        for (int n = 0; n < NODES; n++)
            node[n] = n < NODES / 2 ? (PlygateNode){below(random, 3 * board->cells + 1 + moves),
                                                    2 * n + 1, 2 * n + 2}
                                    : (PlygateNode){.feature = -1, .yes = below(random, moves)};
        PlygateSearch search = {
            .plies = i % 5, .moves = moves, .order = order, .nodes = i % 2 * NODES, .node = node};
        PlygateModel *model =
            open_written(random, line_model_text(board, (PlygatePromise){0}, NULL, &search));
        for (int input = 0; input < INPUTS; input++) {
            Stones stones = {.side = board->sided ? (PlygateSide)below(random, 2) : PLYGATE_FIRST};
            for (int cell = 0, rarity = 2 + input % 8; cell < board->cells; cell++) {
                stones.mine |= (below(random, rarity) == 0) << cell;
                stones.theirs |= (below(random, rarity) == 0) << cell;
            }
            PlygatePosition position = position_of(stones);
            int cell = expected_search(board, &search, stones);
            g_assert_cmpint(plygate_line_search(&game, &search, &position), ==, cell);
            g_assert_cmpint(
                plygate_model_line_move(model, &stones.mine, &stones.theirs, stones.side), ==,
                cell);
        }
        plygate_model_close(model);
    }
}

static int heap_moves(const PlygateHeapGame *game) {
    return game->heaps * (game->moves ? game->moves->count : (1 << game->bits) - 1);
}

/* `board` is packed as on the port. */
static PlygateHeapMove heap_move(const PlygateHeapGame *game, uint32_t board, int move) {
    int each = heap_moves(game) / game->heaps, heap = move / each;
    int size = (int)(board >> heap * game->bits) % (1 << game->bits);
    int left = game->moves ? size - (int)game->moves->amount[move % each] : move % each;
    return (PlygateHeapMove){.valid = left >= 0 && left < size, .heap = heap, .size = left};
}

static int heap_score(const PlygateHeapGame *game, uint32_t board, int number, int plies) {
    PlygateHeapMove move = heap_move(game, board, number);
    if (!move.valid || plies == 0)
        return move.valid ? 0 : ILLEGAL;
    board &= ~(((1U << game->bits) - 1) << move.heap * game->bits);
    board |= (uint32_t)move.size << move.heap * game->bits;
    int best = ILLEGAL;
    for (int reply = 0; reply < heap_moves(game); reply++) {
        int score = heap_score(game, board, reply, plies - 1);
        best = MAX(best, score);
    }
    if (best == ILLEGAL)
        return game->misere ? 1 - WIN : WIN - 1;
    return back_up(best, false);
}

static void check_heaps(PlygateModel *model, const PlygateHeapGame *game,
                        const PlygateSearch *search, uint32_t board) {
    int score[MOST_MOVES];
    for (int move = 0; move < search->moves; move++)
        score[move] = heap_score(game, board, move, search->plies);
    int first = first_in_order(search, best_moves(score, search->moves, true, true));
    PlygateHeapMove expected = first < 0 ? (PlygateHeapMove){0} : heap_move(game, board, first);
    PlygateHeapMove got = plygate_model_heap_move(model, &board);
    g_assert_cmpint(got.valid, ==, expected.valid);
    g_assert_cmpuint(got.heap, ==, expected.heap);
    g_assert_cmpuint(got.size, ==, expected.size);
    g_assert_cmpint(plygate_model_heap_winning(model, &board), ==, first >= 0 && score[first] > 0);
    g_assert_cmpint(plygate_model_heap_allows(model, &board, (PlygateHeapMove){0}), ==, first < 0);
    uint32_t allowed = best_moves(score, search->moves, true, false);
    for (int number = 0; number < search->moves; number++) {
        PlygateHeapMove move = heap_move(game, board, number);
        move.valid = true;
        g_assert_cmpint(plygate_model_heap_allows(model, &board, move), ==, has(allowed, number));
    }
}

static void searches_heaps_as_minimax(void) {
    static const PlygateMoves amounts = {.count = 3, .amount = {2, 3, 5}};
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int i = 0; i < 60; i++) {
        PlygateHeapGame game = {.heaps = 1 + i % 3,
                                .bits = 4 - i % 3,
                                .misere = i & 1,
                                .moves = i & 2 ? &amounts : NULL};
        int order[MOST_MOVES];
        PlygateSearch search = {.plies = i % 5, .moves = heap_moves(&game), .order = order};
        shuffle(random, order, search.moves);
        PlygateModel *model = open_written(random, heap_model_text(&game, &search));
        for (uint32_t board = 0; board < 1U << game.heaps * game.bits; board++)
            check_heaps(model, &game, &search, board);
        plygate_model_close(model);
    }
}

static void refuses_bad_files(void) {
    static const char line[] =
        "plygate-model 2 cells 2 turns 2 sided 1 cols 2 gravity 1 misere 0 "
        "mover 2 1 1 guarantee 3 plays 2 plies 0 start 2 1 2 1 lines 0 lines 0 "
        "rules 0 search 1 plies 1 order 2 1 0 nodes 3 8 1 2 -1 0 -1 1 end";
    static const char heap[] = "plygate-model 2 heaps 1 bits 2 misere 1 moves 1 2 "
                               "search 1 plies 2 order 1 0 nodes 0 end";
    static const struct {
        const char *text, *good, *bad, *cause;
    } faults[] = {
        {line, "cols 2", "cols 0", "range"},
        {line, "cols 2", "cols 3", "whole rows"},
        {line, "mover 2 1 1", "mover 1 1", "each turn"},
        {line, "mover 2 1 1", "mover 2 1 2", "range"},
        {line, "mover 2 1 1", "mover 2 0 1", "range"},
        {line, "guarantee 3", "guarantee 4", "range"},
        {line, "plies 1", "plies 257", "range"},
        {line, "order 2 1 0", "order 2 1 1", "twice"},
        {line, "order 2 1 0", "order 2 2 0", "range"},
        {line, "order 2 1 0", "order 1 0", "as many moves"},
        {line, "8 1 2", "9 1 2", "range"},
        {line, "8 1 2", "8 0 2", "range"},
        {line, "8 1 2", "8 1 3", "range"},
        {line, "-1 1", "-1 2", "range"},
        {line, "-1 1", "0 2 2", "range"},
        {line, "model 2", "model 1", "out of place"},
        {heap, "nodes 0", "nodes 1 -1 0", "range"},
        {heap, "heaps 1", "heaps 1025", "too many moves"},
        {heap, "bits 2 misere 1 moves 1 2", "bits 64 misere 1 moves 0", "too many moves"},
        {heap, "search 1 plies 2 order 1 0 nodes 0", "search 0", "needs a search"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        const char *cause = NULL;
        g_autoptr(GString) text = g_string_new(faults[i].text);
        PlygateModel *model = plygate_model_from_text(text->str, &cause);
        g_assert_nonnull(model);
        plygate_model_close(model);
        g_assert_cmpuint(g_string_replace(text, faults[i].good, faults[i].bad, 1), ==, 1);
        g_assert_null(plygate_model_from_text(text->str, &cause));
        g_assert_nonnull(strstr(cause, faults[i].cause));
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/model-search/judge", judges_as_minimax);
    g_test_add_func("/model-search/connect-four", judges_connect_four);
    g_test_add_func("/model-search/lines", searches_lines_as_minimax);
    g_test_add_func("/model-search/heaps", searches_heaps_as_minimax);
    g_test_add_func("/model-search/bad-files", refuses_bad_files);
    return g_test_run();
}
