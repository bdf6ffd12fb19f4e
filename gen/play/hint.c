#include "play/hint.h"

#include "base/bits.h"
#include "rules/probe.h"
#include "solve/solve.h"
#include "solve/state_set.h"
#include "solve/table_check.h"
#include "solve/visit.h"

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

/* The entry of a position's class, or NO_STATE. */
static uint32_t find_entry(const Table *table, const uint64_t *state) {
    const Rules *rules = table->rules;
    g_autofree uint64_t *images = g_new(uint64_t, (size_t)rules->symmetries * rules->words);
    g_auto(StateSet) orbit = state_set_new(rules->words);
    for (int i = rules_orbit(rules, state, images); i-- > 0;)
        state_set_add(&orbit, images + (size_t)i * rules->words);
    for (uint32_t entry = 0; entry < table->entries; entry++)
        if (state_set_find(&orbit, table_state(table, entry)) != NO_STATE)
            return entry;
    return NO_STATE;
}

/* The first move that keeps the value: the soonest win, or the latest loss. */
static Move best_move(const Table *table, const uint64_t *state, uint32_t entry) {
    g_auto(Visit) visit = visit_one(table, state, entry);
    Label label = table->label[entry];
    size_t place = 0;
    for (;; place++) {
        g_assert(place < visit.moves.moves);
        uint32_t reached = visit.reached[place];
        if (table->label[reached].outcome == label.outcome &&
            (label.outcome == OUTCOME_DRAW || table->rank[reached] + 1 == table->rank[entry]))
            return visit.moves.move[place];
    }
}

static void say_best_move(const Rules *rules, const Table *table, const uint64_t *state,
                          uint32_t entry, GString *text) {
    const RulesNotation *notation = rules->notation;
    Value value = table_value(table, entry, table_turn(table, entry));
    uint32_t plies = table->rank[entry];
    g_string_append(text, "Hint, from the solved game: ");
    (notation->say_typed ? notation->say_typed
                         : notation->say_move)(rules, state, best_move(table, state, entry), text);
    if (value == VALUE_DRAWN)
        g_string_append(text, ". With best play it is a draw.\n");
    else
        g_string_append_printf(text, ". With best play you %s in %u move%s.\n",
                               value == VALUE_WON ? "win" : "still lose", plies,
                               plies == 1 ? "" : "s, counting both sides'");
}

static void say_cores_move(const Core *core, const uint64_t *state, GString *text) {
    const Rules *rules = core->game->rules;
    g_autoptr(PortValues) values = values_at_state(core->circuit.gates, rules, state);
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
    uint32_t entry = core->game->table ? find_entry(core->game->table, state) : NO_STATE;
    if (entry != NO_STATE) {
        say_best_move(rules, core->game->table, state, entry, text);
        return true;
    }
    Subgame rest = subgame_from(rules, state);
    g_autoptr(Table) table =
        rules->listing ? list_positions(NULL, &rest.rules,
                                        MIN((Move)MOST_POSITIONS, MOST_MOVES_TRIED / rules->moves))
                       : NULL;
    if (!table) {
        say_cores_move(core, state, text);
        return true;
    }
    solve_table(table);
    if (!table_check(table, error))
        return false;
    say_best_move(rules, table, state, 0, text);
    return true;
}
