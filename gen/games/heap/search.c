/* A heap game for the search core. It has no evaluation: only the end of the game counts. */
#include "games/heap/game.h"
#include "games/heap/move.h"
#include "net/arithmetic.h"
#include "search/step.h"

static int choice_bits(const Rules *rules) {
    return rules->transition.index_bits - index_width(heap_rules(rules)->game.heaps);
}

static StepWires build(const Rules *rules, const SearchGame *search, Net *net, Bus node, Bus index,
                       Wire winning) {
    const PlygateHeapGame *game = &heap_rules(rules)->game;
    Bus board = net_input(net, "board", rules->input_bits);
    StepWires wires = step_from_transition(rules, search, net, node, index);
    wires.position = bus_resize(net, board, node.width);
    Bus heap = bus_slice(bus_resize(net, index, rules->transition.index_bits), choice_bits(rules),
                         index_width(game->heaps));
    Bus size = game->moves ? bus_new(net, game->bits) : bus_slice(index, 0, game->bits);
    for (int h = 0; game->moves && h < game->heaps; h++) {
        Bus left = bus_slice(wires.next, h * game->bits, game->bits);
        size = bus_or(net, size, bus_when(net, bus_equals(net, heap, h), left));
    }
    heap = bus_when(net, wires.legal, heap);
    heap_move_output(net, (HeapMove){wires.legal, heap, bus_when(net, wires.legal, size)});
    net_output_bit(net, "winning", winning);
    return wires;
}

SearchGame heap_search_game(const Game *game) {
    return (SearchGame){.moves = (Move)game->items << choice_bits(game->rules),
                        .depth = SEARCH_DEFAULT_DEPTH,
                        .build = build};
}
