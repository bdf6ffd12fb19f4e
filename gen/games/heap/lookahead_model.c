/* The reference model and the specification of a heap game's lookahead. */
#include "games/heap/game.h"
#include "games/heap/ports.h"
#include "net/bus.h"
#include "solve/solve.h"

/* Every other board has only a few moves left in it, so that the search sees its end. */
static bool sample(const Contract *contract, const Sampling *sampling, PortValues *values) {
    const PlygateHeapGame *game = heap_game(contract);
    g_autofree uint64_t *board = g_new(uint64_t, game->heaps);
    heaps_sample(sampling, game->heaps, game->bits, board);
    for (int heap = 0; sampling->index % 2 && heap < game->heaps; heap++)
        board[heap] =
            g_rand_int_range(sampling->random, 0, game->heaps) > contract->promise.plies
                ? 0
                : board[heap] % (heap_least(contract->rules) * (contract->promise.plies + 2));
    values_set_words(values, "board", game->bits, board);
    return true;
}

static bool answer(const Contract *contract, PortValues *values) {
    const PlygateHeapGame *game = heap_game(contract);
    PlygateSearch search = {.plies = contract->promise.plies, .moves = (int)contract->rules->moves};
    g_autofree uint64_t *board = g_new(uint64_t, game->heaps);
    bool winning = false;
    values_get_words(values, "board", game->bits, board);
    heaps_set_move(values, plygate_heap_search(game, &search, board, &winning));
    heaps_set_winning(values, winning);
    return true;
}

static void specify_rules(const Contract *contract, RulesSpecification *specification) {
    const PlygateHeapGame *game = heap_game(contract);
    int amounts = game->moves ? game->moves->count : 0;
    int index_bits = !amounts ? game->bits : amounts > 1 ? index_width(amounts) : 0;
    specification->file = "rtl/heap_rules.v";
    specification->state_bits = game->heaps * game->bits + 1;
    specification->moves = (Move)game->heaps << index_bits;
    g_string_append_printf(
        specification->body,
        "    plygate_heap_rules #(.N(%d), .B(%d), .MISERE(%d), .AMOUNTS(%d), .AMOUNT({32'd1",
        game->heaps, game->bits, game->misere, amounts);
    for (int m = amounts - 1; m >= 0; m--)
        g_string_append_printf(specification->body, ",\n        32'd%u", game->moves->amount[m]);
    g_string_append(specification->body, "})) spec (");
}

static size_t most_samples(const Contract *contract) {
    enum { STEPS = 1 << 27 };
    size_t samples = STEPS;
    for (int ply = 0; ply < contract->promise.plies; ply++)
        samples /= contract->rules->moves;
    return samples + 1;
}

/* For the book of a search core. */
static bool solve_heaps(Game *game, const Request *request, const char *advice, GError **error) {
    if (!game->rules->listing)
        return fail_input(error,
                          "a board of %d bits is too large for a book, which takes up to %d. --law "
                          "derived plays perfectly at any size; %s",
                          game->rules->input_bits, HEAP_MOST_LISTED_BITS, advice);
    return (game->solution = solve(request->job, game->rules, advice, error)) != NULL;
}

const GameClass heap_lookahead_class = {HEAP_CLASS,
                                        .solve = solve_heaps,
                                        .declare_ports = heap_declare_ports,
                                        .sample = sample,
                                        .answer = answer,
                                        .most_samples = most_samples,
                                        .specify_rules = specify_rules,
                                        .search = heap_search_game,
                                        .clear = heap_clear};
