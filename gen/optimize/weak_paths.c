/* The games are played out with the network as it is. The positions on these paths are covered:
 * each gets a row, which allows the good moves to other covered positions. A few other good moves
 * are tried as detours. Where the network already does well in all that follows one, that is
 * covered too, so that the search may change its move. */
#include "optimize/weak_paths.h"

#include "optimize/game_relation.h"
#include "solve/state_set.h"

enum { BATCH = STRETCH_BLOCKS * BLOCK_ROWS, POSITION_WORK = 500, DETOUR_PERMILLE = 150 };

typedef struct {
    uint32_t entry;
    uint32_t first, detours, end; /* in `links`: the moves that are played, and then the detours */
    bool main;                    /* it was first met without a detour */
    bool unsound;                 /* the network fails here, or later */
    bool covered;
} Position;

/* The games of one side, from the starts that have one value for it. */
typedef struct {
    const GameRelation *relation;
    const PositionList *list;
    const Luts *luts;
    Simulator *simulator;
    Rng *rng;
    PlygateSide side;
    Value owed;
    StateSet states;
    GArray *positions, *links; /* of Position, by state; and of uint32_t, the number of a state */
    uint32_t starts;
} Games;

static Position *position_at(const Games *games, uint32_t number) {
    return &g_array_index(games->positions, Position, number);
}

static uint32_t link_at(const Games *games, uint32_t place) {
    return g_array_index(games->links, uint32_t, place);
}

static void reach(Games *games, const uint64_t *state, uint32_t entry, bool main) {
    if (!list_evaluate(games->list, entry).live)
        return;
    uint32_t number = state_set_add(&games->states, state);
    if (number == games->positions->len)
        g_array_append_vals(games->positions, &(Position){entry, .main = main}, 1);
    g_array_append_val(games->links, number);
}

static Visit visit_numbers(const Games *games, const uint32_t *numbers, uint32_t count) {
    GArray *states = rules_new_states(games->list->rules),
           *entries = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < count; i++) {
        g_array_append_vals(states, state_set_at(&games->states, numbers[i]), 1);
        g_array_append_val(entries, position_at(games, numbers[i])->entry);
    }
    return visit_positions(games->list, states, entries);
}

/* The network's move at each position. The caller frees them. */
static Move *ask_network(const Games *games, const Visit *visit) {
    const Rules *rules = games->list->rules;
    int words = words_for(rules->input_bits);
    g_auto(Signals) inputs = signals_new(rules->input_bits, blocks_for(visit->states->len));
    g_autofree uint64_t *bits = g_new0(uint64_t, (size_t)words * visit->states->len);
    for (size_t row = 0; row < visit->states->len; row++) {
        rules->encode(rules, states_at(rules, visit->states, row), bits + row * words);
        for (int w = 0; w < words; w++)
            for (uint64_t rest = bits[row * words + w]; rest; rest &= rest - 1)
                signal_set(signal_at(inputs, 64 * w + __builtin_ctzll(rest)), row, true);
    }
    simulator_run(games->simulator, games->luts, inputs, 0, blocks_for(visit->states->len));
    Move *moves = g_new(Move, visit->states->len);
    for (size_t row = 0; row < visit->states->len; row++) {
        uint64_t outputs[PLYGATE_MOST_CELLS / 64] = {0};
        for (int k = 0; k < rules->output_bits; k++)
            outputs[k / 64] |= (uint64_t)signal_bit(games->simulator->outputs[k], row) << k % 64;
        moves[row] = rules->listing->decode(rules, states_at(rules, visit->states, row), outputs);
    }
    return moves;
}

static MoveConstraint constraint_at(const Games *games, uint32_t entry) {
    return constraint_guarantee(list_evaluate(games->list, entry), GUARANTEE_WEAK, games->owed);
}

/* Links a position to those that may follow it. */
static void follow(Games *games, uint32_t number, const Visit *visit, size_t index, Move answer) {
    Position own = *position_at(games, number);
    const Expansion *moves = &visit->moves;
    bool to_move = list_evaluate(games->list, own.entry).turn == games->side;
    MoveConstraint constraint = constraint_at(games, own.entry);
    own.first = games->links->len;
    own.unsound = to_move;
    for (size_t m = moves->first[index]; m < moves->first[index + 1]; m++)
        if (!to_move ||
            (moves->move[m] == answer && constraint_met(constraint, visit_after(visit, m)))) {
            reach(games, expansion_next(moves, m), visit->reached[m], own.main);
            own.unsound = false;
        }
    own.detours = games->links->len;
    for (size_t m = moves->first[index]; to_move && own.main && m < moves->first[index + 1]; m++)
        if (constraint_met(constraint, visit_after(visit, m)) &&
            rng_permille(games->rng, DETOUR_PERMILLE))
            reach(games, expansion_next(moves, m), visit->reached[m], false);
    own.end = games->links->len;
    *position_at(games, number) = own;
}

static void play_out(Games *games) {
    const PositionList *list = games->list;
    const Rules *rules = list->rules;
    g_autofree uint64_t *images = g_new(uint64_t, (size_t)rules->symmetries * rules->words);
    for (uint32_t start = 0; start < list->starts; start++)
        if (evaluated_for(list_evaluate(list, start), games->side) == games->owed)
            for (size_t s = 0, count = list_class(list, start, images); s < count; s++)
                reach(games, images + s * rules->words, start, true);
    games->starts = games->positions->len;
    for (uint32_t first = 0, count = 0, numbers[BATCH]; first < games->positions->len;
         first += count) {
        for (count = 0; count < MIN(BATCH, games->positions->len - first); count++)
            numbers[count] = first + count;
        g_auto(Visit) visit = visit_numbers(games, numbers, count);
        g_autofree Move *answers = ask_network(games, &visit);
        for (uint32_t i = 0; i < count; i++)
            follow(games, first + i, &visit, i, answers[i]);
    }
}

/* Most links lead to later positions, so a few passes backwards reach the fixed point. */
static void spread_unsound(const Games *games) {
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t number = games->positions->len; number-- > 0;) {
            Position *own = position_at(games, number);
            for (uint32_t link = own->first; !own->unsound && link < own->detours; link++)
                changed |= own->unsound = position_at(games, link_at(games, link))->unsound;
        }
    }
}

/* Gives the covered positions at which the network is to move. A network that fails the guarantee
 * is covered up to where it fails, and so is wrong on that row. */
static GArray *cover(const Games *games) {
    g_autoptr(GArray) covered = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    GArray *turns = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t number = 0; number < games->starts; number++) {
        position_at(games, number)->covered = true;
        g_array_append_val(covered, number);
    }
    for (guint at = 0; at < covered->len; at++) {
        const Position *own = position_at(games, g_array_index(covered, uint32_t, at));
        if (list_evaluate(games->list, own->entry).turn == games->side)
            g_array_append_val(turns, g_array_index(covered, uint32_t, at));
        for (uint32_t link = own->first; link < own->end; link++) {
            uint32_t number = link_at(games, link);
            Position *next = position_at(games, number);
            if (next->covered || (link >= own->detours && next->unsound))
                continue;
            next->covered = true;
            g_array_append_val(covered, number);
        }
    }
    return turns;
}

static bool is_covered(const Games *games, const uint64_t *state, uint32_t entry) {
    if (!list_evaluate(games->list, entry).live)
        return true;
    uint32_t number = state_set_find(&games->states, state);
    return number != NO_STATE && position_at(games, number)->covered;
}

static void add_rows(const Games *games, const GArray *turns, GArray *gathered, GArray *keys) {
    const Rules *rules = games->list->rules;
    for (uint32_t first = 0; first < turns->len; first += BATCH) {
        g_auto(Visit) visit = visit_numbers(games, &g_array_index(turns, uint32_t, first),
                                            MIN(BATCH, turns->len - first));
        g_autofree bool *allowed = g_new(bool, visit.moves.moves);
        for (size_t i = 0; i < visit.states->len; i++) {
            MoveConstraint constraint = constraint_at(games, visit_entry(&visit, i));
            visit_mark(&visit, i, constraint, allowed);
            for (size_t m = visit.moves.first[i]; m < visit.moves.first[i + 1]; m++)
                allowed[m] = allowed[m] &&
                             is_covered(games, expansion_next(&visit.moves, m), visit.reached[m]);
            game_rows_add(games->relation, gathered, &visit, i, allowed);
            uint32_t key = words_hash(states_at(rules, visit.states, i), rules->words);
            if (keys->len < gathered->len)
                g_array_append_val(keys, key);
        }
    }
}

PathRows weak_paths(const Relation *relation, const Luts *luts, Rng *rng) {
    const GameRelation *own = (const GameRelation *)relation;
    const PositionList *list = own->scope.list;
    g_autoptr(Simulator) simulator = simulator_new(luts);
    g_autoptr(GArray) gathered = game_rows_new(own);
    PathRows paths = {.keys = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    for (int side = PLYGATE_FIRST; side >= PLYGATE_SECOND; side--)
        for (Value owed = VALUE_WON; owed > VALUE_LOST && promise_binds(own->scope.promise, side);
             owed--) {
            Games games = {own,
                           list,
                           luts,
                           simulator,
                           rng,
                           side,
                           owed,
                           state_set_new(list->rules->words),
                           g_array_new(FALSE, FALSE, sizeof(Position)),
                           g_array_new(FALSE, FALSE, sizeof(uint32_t))};
            play_out(&games);
            spread_unsound(&games);
            g_autoptr(GArray) turns = cover(&games);
            add_rows(&games, turns, gathered, paths.keys);
            paths.work += POSITION_WORK * ((int64_t)games.positions->len + 100);
            state_set_clear(&games.states);
            g_array_unref(games.positions);
            g_array_unref(games.links);
        }
    paths.rows = game_rows_end(own, gathered, 0);
    return paths;
}
