/* A heap game's rules as gates. A state is {turn, board}, and a move is {heap, size to leave}.
 * In a subtraction game, a move's index is {heap, place in the list of amounts}. */
#include "games/heap/move.h"
#include "games/heap/rules.h"
#include "net/arithmetic.h"

static Bus heap_of(const Rules *rules, Bus board, Move heap) {
    int bits = heap_rules(rules)->game.bits;
    return bus_slice(board, (int)heap * bits, bits);
}

/* Whether a > b; with `or_equal`, whether a >= b. */
static Wire exceeds(Net *net, Bus a, Bus b, bool or_equal) {
    g_assert(a.width == b.width);
    Wire so_far = or_equal ? WIRE_1 : WIRE_0;
    for (int k = 0; k < a.width; k++) {
        Wire clear = net_not(net, b.bit[k]);
        if (clear <= WIRE_1) {
            so_far = (clear == WIRE_1 ? net_or : net_and)(net, a.bit[k], so_far);
            continue;
        }
        Wire passed = net_and(net, net_or(net, a.bit[k], clear), so_far);
        so_far = net_or(net, net_and(net, a.bit[k], clear), passed);
    }
    return so_far;
}

/* The size that a move leaves in its heap. */
static Bus size_after(const Rules *rules, Net *net, Bus board, Move move) {
    const HeapRules *heap = heap_rules(rules);
    Move index = move % heap->each;
    if (!heap->game.moves)
        return bus_constant(net, index, heap->game.bits);
    return bus_subtract(net, heap_of(rules, board, move / heap->each),
                        bus_constant(net, heap->amounts.amount[index], heap->game.bits));
}

static Wire is_open(const Rules *rules, Net *net, Bus state) {
    const PlygateHeapGame *game = &heap_rules(rules)->game;
    if (heap_least(rules) > low_bits(game->bits))
        return WIRE_0;
    Bus movable = bus_new(net, game->heaps),
        least = bus_constant(net, heap_least(rules), game->bits);
    for (int heap = 0; heap < game->heaps; heap++)
        movable.bit[heap] = exceeds(net, heap_of(rules, state, heap), least, true);
    return net_any(net, movable);
}

static Wire is_start(const Rules *rules, Net *net, Bus state) {
    return net_not(net, state.bit[rules->input_bits]);
}

static StatusWires status(const Rules *rules, Net *net, Bus state) {
    bool misere = heap_rules(rules)->game.misere;
    StatusWires status = {state.bit[rules->input_bits], bus_new(net, 2)};
    Wire over = net_not(net, is_open(rules, net, state));
    status.result.bit[misere] = net_and(net, over, status.turn);
    status.result.bit[!misere] = net_and(net, over, net_not(net, status.turn));
    return status;
}

/* The width of the field of an index that selects a move on one heap. */
static int choice_bits(const PlygateHeapGame *game) {
    return game->moves ? index_width(game->moves->count) : game->bits;
}

static uint64_t move_index(const Rules *rules, Move move) {
    const HeapRules *heap = heap_rules(rules);
    return (uint64_t)(move / heap->each) << choice_bits(&heap->game) | move % heap->each;
}

/* Whether a subtraction game lets a heap go from `held` stones to `size`. */
static Wire may_leave(const PlygateHeapGame *game, Net *net, Bus held, Bus size) {
    Bus wide_held = bus_resize(net, held, game->bits + 1);
    Bus difference = bus_subtract(net, wide_held, bus_resize(net, size, game->bits + 1));
    Bus taken = bus_slice(difference, 0, game->bits), matches = {0};
    for (int m = 0; m < game->moves->count; m++)
        if (game->moves->amount[m] <= low_bits(game->bits))
            bus_push(net, &matches, bus_equals(net, taken, game->moves->amount[m]));
    Wire allowed = net_any(net, matches);
    return net_and(net, allowed, net_not(net, difference.bit[game->bits]));
}

/* The amount at a place in the list; 0 if there is none, or if no heap can be so large. */
static Bus amount_at(const PlygateHeapGame *game, Net *net, Bus place) {
    Bus amount = bus_new(net, game->bits);
    for (int m = 0; m < game->moves->count && game->moves->amount[m] <= low_bits(game->bits); m++) {
        Wire selected = move_equals(net, place, m);
        for (int k = 0; selected != WIRE_0 && k < game->bits; k++)
            if ((uint64_t)game->moves->amount[m] >> k & 1)
                amount.bit[k] = net_or(net, amount.bit[k], selected);
    }
    return amount;
}

static Transition step(const Rules *rules, Net *net, Bus state, MoveWires move, StepParts parts) {
    const PlygateHeapGame *game = &heap_rules(rules)->game;
    int low = move.indexed ? choice_bits(game) : game->bits;
    g_assert(state.width == rules->input_bits + 1 &&
             move.bits.width == low + index_width(game->heaps));
    Bus size = bus_slice(move.bits, 0, low), held = bus_new(net, game->bits), amount = {0};
    g_autofree Wire *selected = g_new(Wire, game->heaps);
    for (int heap = 0; heap < game->heaps; heap++)
        selected[heap] = move_equals(net, bus_slice(move.bits, low, move.bits.width - low), heap);
    for (int k = 0; k < game->bits; k++) {
        Bus terms = {0};
        for (int heap = 0; heap < game->heaps; heap++)
            if (selected[heap] != WIRE_0)
                bus_push(net, &terms,
                         net_and(net, selected[heap], heap_of(rules, state, heap).bit[k]));
        held.bit[k] = net_any(net, terms);
    }
    Transition result = {0};
    if (!game->moves) {
        result.legal = exceeds(net, held, size, false);
    } else if (move.indexed) {
        amount = amount_at(game, net, size);
        Wire exists = net_any(net, amount);
        result.legal = net_and(net, exists, exceeds(net, held, amount, true));
    } else {
        result.legal = may_leave(game, net, bus_name(net, held, "held"), size);
    }
    if (!step_needs_more(&result, parts))
        return result;
    if (amount.width)
        size = bus_subtract(net, held, amount);
    bus_extend(net, &result.next, state);
    for (int heap = 0; heap < game->heaps; heap++) {
        Bus own = heap_of(rules, result.next, heap);
        for (int k = 0; selected[heap] != WIRE_0 && k < own.width; k++)
            own.bit[k] = net_mux(net, selected[heap], size.bit[k], own.bit[k]);
    }
    result.next.bit[rules->input_bits] = net_not(net, state.bit[rules->input_bits]);
    if (parts & STEP_RESULT)
        *(game->misere ? &result.loses : &result.wins) =
            net_not(net, is_open(rules, net, result.next));
    return result;
}

RulesTransition heap_transition(const PlygateHeapGame *game) {
    return (RulesTransition){.state_bits = game->heaps * game->bits + 1,
                             .move_bits = index_width(game->heaps) + game->bits,
                             .index_bits = index_width(game->heaps) + choice_bits(game),
                             .impartial = true,
                             .index = move_index,
                             .is_start = is_start,
                             .status = status,
                             .step = step};
}

static Bus read_ports(const Rules *rules, Net *net) {
    Bus state = {0};
    bus_extend(net, &state, net_input(net, "board", rules->input_bits));
    bus_push(net, &state, WIRE_0);
    return state;
}

static Bus features(const Rules *rules, Net *net G_GNUC_UNUSED, Bus state) {
    return bus_slice(state, 0, rules->input_bits);
}

static void write_ports(const Rules *rules, Net *net, Bus board, Bus chosen, Wire winning) {
    const HeapRules *heap = heap_rules(rules);
    int width = index_width(heap->game.heaps);
    Bus *words = net_alloc(net, rules->moves * sizeof(Bus)),
        both = bus_new(net, width + heap->game.bits);
    for (Move move = 0; move < rules->moves; move++) {
        Bus word = bus_constant(net, move / heap->each, width);
        bus_extend(net, &word, size_after(rules, net, board, move));
        words[move] = bus_when(net, chosen.bit[move], word);
    }
    for (int k = 0; k < both.width; k++)
        both.bit[k] = net_any(net, bus_column(net, words, (int)rules->moves, k));
    heap_move_output(net, (HeapMove){net_any(net, chosen), bus_slice(both, 0, width),
                                     bus_slice(both, width, heap->game.bits)});
    net_output_bit(net, "winning", winning);
}

static Bus played(const Rules *rules, Net *net, Bus board, Bus outputs) {
    const HeapRules *heap = heap_rules(rules);
    int width = 1 + index_width(heap->game.heaps);
    Bus moves = bus_new(net, (int)rules->moves), size = bus_slice(outputs, width, heap->game.bits);
    for (Move move = 0; move < rules->moves; move++) {
        Wire there =
            bus_equals(net, bus_slice(outputs, 0, width), 2 * (uint64_t)(move / heap->each) + 1);
        moves.bit[move] = net_and(
            net, there, bus_is_zero(net, bus_xor(net, size, size_after(rules, net, board, move))));
    }
    return moves;
}

const RulesGates heap_gates = {.read = read_ports,
                               .is_open = is_open,
                               .features = features,
                               .write = write_ports,
                               .played = played};
