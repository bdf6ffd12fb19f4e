#include "play/hint.h"

#include "base/bits.h"
#include "rules/probe.h"
#include "solve/solve.h"

/* What a hint solves while a person waits: about a second's work. */
enum { MOST_POSITIONS = 1 << 18, MOST_MOVES_TRIED = 1 << 23 };

/* The rest of a game: the same moves, from one position. It has no symmetries, as those of the
 * whole game need not keep that position. */
typedef struct {
    Rules rules;
    const Rules *whole;
    const uint64_t *start;
} Subgame;

static GArray *subgame_starts(const Rules *rules) {
    return g_array_append_vals(rules_new_states(rules), ((const Subgame *)rules)->start, 1);
}

static void subgame_expand(const Rules *rules, const uint64_t *states, size_t count,
                           Expansion *into) {
    const Rules *whole = ((const Subgame *)rules)->whole;
    whole->listing->expand(whole, states, count, into);
}

/* For the message of the table's checker. */
static json_t *subgame_position_json(const Rules *rules, const uint64_t *state) {
    const Rules *whole = ((const Subgame *)rules)->whole;
    return whole->notation->position_json(whole, state);
}

static Subgame subgame_from(const Rules *whole, const uint64_t *start) {
    static const RulesListing listing = {.starts = subgame_starts, .expand = subgame_expand};
    static const RulesNotation notation = {.position_json = subgame_position_json};
    return (Subgame){.rules = {.title = whole->title,
                               .words = whole->words,
                               .moves = whole->moves,
                               .symmetries = 1,
                               .listing = &listing,
                               .notation = &notation},
                     .whole = whole,
                     .start = start};
}

/* Names the soonest win, a draw or the latest loss. Returns false if the state is not solved. */
static bool say_best_move(const Rules *rules, const Solution *solution, const uint64_t *state,
                          GString *text) {
    const RulesNotation *notation = rules->notation;
    Evaluation known;
    if (!solution || !solution->class->evaluate(solution, state, &known) ||
        known.distance == DISTANCE_UNKNOWN)
        return false;
    Value value = evaluated_for(known, known.turn);
    uint32_t plies = known.distance;
    /* A lookahead that stops just short of the loss allows only the moves that delay it most. */
    Promise best = value == VALUE_LOST
                       ? (Promise){.guarantee = GUARANTEE_LEGAL, .plies = (int)plies - 1}
                       : (Promise){.guarantee = GUARANTEE_FASTEST};
    g_autoptr(GArray) moves = solution->class->allowed_moves(solution, state, best);
    g_string_append(text, "Hint, from the solved game: ");
    (notation->say_typed ? notation->say_typed
                         : notation->say_move)(rules, state, g_array_index(moves, Move, 0), text);
    if (value == VALUE_DRAWN)
        g_string_append(text, ". With best play it is a draw.\n");
    else
        g_string_append_printf(text, ". With best play you %s in %u move%s.\n",
                               value == VALUE_WON ? "win" : "still lose", plies,
                               plies == 1 ? "" : "s, counting both sides'");
    return true;
}

static void say_cores_move(const Core *core, const uint64_t *state, GString *text) {
    const Rules *rules = core->game->rules;
    g_autoptr(PortValues) values = core_answer_at(core, state);
    g_autofree uint64_t *outputs = g_new0(uint64_t, words_for(rules->output_bits));
    g_autofree uint64_t *next = g_new0(uint64_t, rules->words);
    g_autoptr(GString) move = g_string_new(NULL);
    values_get_row(values, rules->outputs, outputs);
    if (!rules->notation->follow_core(rules, state, outputs, next, move)) {
        g_string_append(text, "No hint: the game is too large to solve here, and the core has no "
                              "move for your side.\n");
        return;
    }
    g_string_append_printf(text,
                           "Hint, from the core alone, as the game is too large to solve here: in "
                           "your place it %s.%s\n",
                           move->str,
                           promise_binds(core->contract->promise, rules_status(rules, state).turn)
                               ? ""
                               : " Its guarantee does not cover your side.");
}

bool hint_say(const Core *core, const uint64_t *state, GString *text, GError **error) {
    const Rules *rules = core->game->rules;
    if (say_best_move(rules, core->game->solution, state, text))
        return true;
    Subgame rest = subgame_from(rules, state);
    g_autoptr(Solution) solution = NULL;
    uint64_t most = MIN((Move)MOST_POSITIONS, MOST_MOVES_TRIED / MAX(rules->moves, 1));
    if (rules->listing && !solve_if_small(&rest.rules, most, &solution, error))
        return false;
    if (!say_best_move(rules, solution, state, text))
        say_cores_move(core, state, text);
    return true;
}
