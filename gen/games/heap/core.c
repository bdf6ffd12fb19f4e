#include "games/heap/core.h"

#include "base/error.h"
#include "core/outcome.h"
#include "games/heap/model_text.h"
#include "games/heap/options.h"
#include "hdl/options.h"
#include "play/match.h"

#include <inttypes.h>

enum { LARGEST_DRAWN_HEAP = 20 }; /* in smallest moves, on a board that --start does not give */

void *heap_core_new(const CoreClass *class, size_t size, const PlygateHeapGame *game) {
    HeapCore *heap = core_new(class, size);
    heap_rules_init(&heap->rules, game->heaps, game->bits, game->misere, game->moves);
    heap->largest = low_bits(game->bits);
    heap->core.rules = &heap->rules.rules;
    heap->core.items = game->heaps;
    heap->core.item_bits = game->bits;
    json_put(heap->core.facts, "heaps", json_integer(game->heaps));
    json_put(heap->core.facts, "bits", json_integer(game->bits));
    return heap;
}

/* Every board is a start. The empty board and the one with just a smallest move in it have
 * different winners, so there is a single winner only if no move fits in a heap. */
void heap_describe_outcome(Core *core, const Options *options) {
    core->judges_user = option_given(options, &opt_dut);
    if (((const HeapCore *)core)->largest < heap_least(core->rules)) {
        g_assert(!heap_game(core)->misere);
        outcome_state(core, OUTCOME_SECOND,
                      "No heap is large enough for a move, so the second side always wins.");
        return;
    }
    g_autofree char *text =
        g_strconcat("Who wins depends on the heaps at the start. ",
                    core->promise.guarantee == GUARANTEE_LEGAL
                        ? "The guarantee is only legal, so the core may be beaten."
                        : "From a lost start, even a strong core loses to a perfect opponent.",
                    NULL);
    outcome_state(core, OUTCOME_OPEN, text);
}

void heap_show(const Core *core, const PortValues *values, PortKind kind, GString *text) {
    int heaps = heap_game(core)->heaps, bits = heap_game(core)->bits;
    g_autofree uint64_t *words = g_new0(uint64_t, heaps);
    const char *separator = "";
    for (int p = 0; p < net_port_count(values->net); p++) {
        const Port *port = net_port(values->net, p);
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

GString *heap_model_file(const Core *core) {
    PlygateSearch search = {.plies = core->promise.plies, .moves = (int)core->rules->moves};
    return heap_model_text(heap_game(core), search.plies ? &search : NULL);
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

static GArray *random_board(const Core *core, const Options *options) {
    GArray *sizes = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)option_number(options, &opt_seed));
    int high =
        (int)MIN(((const HeapCore *)core)->largest, LARGEST_DRAWN_HEAP * heap_least(core->rules));
    for (int heap = 0; heap < heap_game(core)->heaps; heap++)
        g_array_append_vals(sizes, &(uint64_t){g_rand_int_range(random, (high + 1) / 2, high + 1)},
                            1);
    return sizes;
}

bool heap_set_up(const Core *core, const Options *options, uint64_t *state, GString *text,
                 GError **error) {
    const PlygateHeapGame *game = heap_game(core);
    const char *start = option_text(options, &opt_start);
    g_autoptr(GArray) sizes =
        start ? parse_numbers("--start", start, 0, ((const HeapCore *)core)->largest, error)
              : random_board(core, options);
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

void heap_explain(const Core *core, const PortValues *values, GString *text) {
    g_string_append(text, values_get(values, "winning") ? ", which leaves you a lost position."
                          : core->promise.plies         ? ", as it sees no win."
                                                        : ", as no move wins.");
}

bool heaps_fit_to_start(Options *options, GError **error) {
    g_autoptr(GArray) sizes =
        parse_numbers("--start", option_text(options, &opt_start), 0, UINT64_MAX, error);
    if (!sizes)
        return false;
    uint64_t all = 0;
    for (guint i = 0; i < sizes->len; i++)
        all |= g_array_index(sizes, uint64_t, i);
    g_autofree char *heaps = g_strdup_printf("%u", sizes->len),
                    *bits = g_strdup_printf("%u", g_bit_storage(all));
    return (option_given(options, &opt_heaps) || options_set(options, &opt_heaps, heaps, error)) &&
           (option_given(options, &opt_bits) || options_set(options, &opt_bits, bits, error));
}
