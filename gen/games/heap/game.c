#include "games/heap/game.h"

#include "base/numbers.h"
#include "contract/describe.h"
#include "games/heap/model_text.h"
#include "games/heap/move.h"

#include <inttypes.h>

enum { LARGEST_DRAWN_HEAP = 20 }; /* in smallest moves, on a board that --start does not give */

void *heap_game_new(const GameClass *class, size_t size, const PlygateHeapGame *model) {
    g_assert(size >= sizeof(HeapGame));
    HeapGame *heap = g_malloc0(size);
    heap_rules_init(&heap->rules, model->heaps, model->bits, model->misere, model->moves);
    heap->base = (Game){class, &heap->rules.rules, .items = model->heaps, .item_bits = model->bits};
    heap->largest = low_bits(model->bits);
    heap->about.notes = g_string_new(NULL);
    heap->about.facts = json_pack("{s:i, s:i}", "heaps", model->heaps, "bits", model->bits);
    return heap;
}

void heap_clear(Game *game) {
    HeapGame *heap = (HeapGame *)game;
    g_string_free(heap->about.notes, TRUE);
    json_decref(heap->about.facts);
}

bool heap_check_plan(const Plan *plan, GError **error) {
    return !plan->dut || !plan->promise.plies ||
           fail_input(error, "--plies: your own core of a heap game is held to perfect play");
}

void heap_declare_ports(const Game *game, Net *net) {
    net_input(net, "board", game->rules->input_bits);
    heap_move_declare(net, game->items, game->item_bits);
    net_declare(net, PORT_OUTPUT, "winning", SCALAR);
}

/* Every board is a start. The empty board and the board that holds one smallest move have different
 * winners, so there is a single winner only if no move fits in a heap. */
static void describe_winner(const Contract *contract, Report *report) {
    if (((const HeapGame *)contract->game)->largest < heap_least(contract->rules)) {
        g_assert(!heap_game(contract)->misere);
        describe_outcome(report, OUTCOME_SECOND,
                         "No heap is large enough for a move, so the second side always wins.");
        return;
    }
    g_autofree char *text =
        g_strconcat("Who wins depends on the heaps at the start. ",
                    contract->promise.guarantee == GUARANTEE_LEGAL
                        ? "The guarantee is only legal, so the core may be beaten."
                        : "From a lost start, even a strong core loses to a perfect opponent.",
                    NULL);
    describe_outcome(report, OUTCOME_OPEN, text);
}

void heap_describe(const Plan *plan G_GNUC_UNUSED, const Contract *contract, Report *report) {
    const Report *about = &((const HeapGame *)contract->game)->about;
    g_string_append(report->notes, about->notes->str);
    json_object_update(report->facts, about->facts);
    bool by_rules = contract->game->class == &heap_lookahead_class;
    if (by_rules) {
        if (heap_game(contract)->misere)
            g_string_append(report->notes, "Misere play: whoever moves last loses.\n");
        g_string_append(report->notes, "`winning` says whether it sees a win.\n");
    }
    /* The parts of Nim's controller do not play whole moves, and so have no guarantee of play. */
    if (by_rules || (contract->game->class->accepts && net_find_port(contract->ports, "size")))
        describe_promise(contract->promise, report);
    describe_winner(contract, report);
}

void heap_show(const Contract *contract, const PortValues *values, PortKind kind, GString *text) {
    int heaps = heap_game(contract)->heaps, bits = heap_game(contract)->bits;
    g_autofree uint64_t *words = g_new0(uint64_t, heaps);
    const char *separator = "";
    net_foreach_port (values->net, port) {
        if (port->kind != kind || strcmp(port->name, "clk") == 0 ||
            g_str_has_suffix(port->name, "_c"))
            continue;
        bool row = g_regex_match_simple("^(board|previous|work)", port->name, 0, 0);
        values_get_words(values, port->name, row ? bits : port->bus.width, words);
        g_string_append_printf(text, "%s%s", separator, port->name);
        for (int i = 0; i < (row ? heaps : 1); i++)
            g_string_append_printf(text, "%c%" PRIu64, i ? ',' : '=', words[i]);
        separator = " ";
    }
    g_string_append_c(text, '\n');
}

GString *heap_model_file(const Contract *contract) {
    PlygateSearch search = {.plies = contract->promise.plies, .moves = (int)contract->rules->moves};
    return heap_model_text(heap_game(contract),
                           contract->game->class == &heap_lookahead_class ? &search : NULL);
}

static void say_rules(const PlygateHeapGame *game, GString *text) {
    int count = game->moves ? game->moves->count : 0;
    g_string_append_printf(text, "A move takes %s", count ? "" : "any number of");
    for (int m = 0; m < count; m++)
        g_string_append_printf(text, "%s%u",
                               m == 0          ? ""
                               : m + 1 < count ? ", "
                                               : " or ",
                               game->moves->amount[m]);
    g_string_append_printf(text, " stones from one heap. Whoever moves last %s.\n",
                           game->misere ? "loses" : "wins");
}

static GArray *random_board(const HeapGame *game, uint32_t seed) {
    GArray *sizes = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    int high = (int)MIN(game->largest, LARGEST_DRAWN_HEAP * heap_least(game->base.rules));
    for (int heap = 0; heap < game->base.items; heap++)
        g_array_append_vals(sizes, &(uint64_t){g_rand_int_range(random, (high + 1) / 2, high + 1)},
                            1);
    return sizes;
}

bool heap_set_up(const Game *base, const Plan *plan, uint64_t *state, GString *text,
                 GError **error) {
    const HeapGame *own = (const HeapGame *)base;
    const PlygateHeapGame *game = &own->rules.game;
    const char *start = plan->start;
    g_autoptr(GArray) sizes = start ? parse_numbers("--start", start, 0, own->largest, error)
                                    : random_board(own, plan->seed);
    if (!sizes)
        return false;
    if (sizes->len != (guint)game->heaps)
        return fail_input(error, "--start '%s': %u heaps; the core has %d", start, sizes->len,
                          game->heaps);
    for (size_t heap = 0; heap < sizes->len; heap++)
        bits_put_field(state, heap * game->bits, game->bits, g_array_index(sizes, uint64_t, heap));
    say_rules(game, text);
    return true;
}

void heap_explain(const Contract *contract, const PortValues *values, GString *text) {
    /* A search core does not know the value of a move from its book. */
    bool has_book = contract->most_cycles && contract->promise.guarantee > GUARANTEE_LEGAL;
    g_string_append(text, values_get(values, "winning") ? ", which leaves you a lost position."
                          : has_book                    ? "."
                          : contract->game->class == &heap_lookahead_class ? ", as it sees no win."
                                                                           : ", as no move wins.");
}
