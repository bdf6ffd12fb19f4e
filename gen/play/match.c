#include "play/match.h"

#include "base/bits.h"
#include "base/error.h"
#include "play/hint.h"
#include "rules/probe.h"
#include "solve/state_set.h"

typedef struct {
    const Core *core;
    const Rules *rules;
    const Terminal *terminal;
    uint64_t *state, *next;
    GArray *history; /* the state before each of the person's moves */
} Match;

typedef enum { TURN_MOVED, TURN_QUIT, TURN_FAILED } TurnEnd;

/* Goes back to before the person's last move. The core keeps no state, so that is all. */
static void undo(const Match *match) {
    const Rules *rules = match->rules;
    GString *said = match->terminal->said;
    if (match->history->len == 0) {
        g_string_append(said, "You have made no move to take back.\n");
        return;
    }
    words_copy(match->state, states_at(rules, match->history, match->history->len - 1),
               rules->words);
    g_array_set_size(match->history, match->history->len - 1);
    g_string_append(said, "Your last move is taken back, with any reply to it.\n");
    rules->notation->draw(rules, match->state, true, said);
}

static TurnEnd ask_person(const Match *match, GError **error) {
    const Rules *rules = match->rules;
    GString *said = match->terminal->said;
    for (rules->notation->draw(rules, match->state, true, said);;) {
        g_string_append(said, "Your move");
        if (rules->prompt)
            g_string_append_printf(said, " (%s)", rules->prompt);
        g_string_append(said, ": ");
        g_autofree char *typed = match->terminal->ask(said);
        if (!typed || g_ascii_strcasecmp(typed, "quit") == 0) {
            g_string_append(said, "\nThe game is left unfinished.\n");
            return TURN_QUIT;
        }
        /* A move comes first, as a cell or a node may be named "hint" or "undo". */
        const char *complaint =
            rules->notation->follow_person(rules, match->state, typed, match->next);
        if (!complaint) {
            g_array_append_vals(match->history, match->state, 1);
            return TURN_MOVED;
        }
        if (g_ascii_strcasecmp(typed, "undo") == 0)
            undo(match);
        else if (g_ascii_strcasecmp(typed, "hint") != 0)
            g_string_append_printf(said, "%s, or hint, undo or quit.\n", complaint);
        else if (!hint_say(match->core, match->state, said, error))
            return TURN_FAILED;
    }
}

static bool ask_core(const Match *match, GError **error) {
    const Rules *rules = match->rules;
    g_autoptr(PortValues) values = core_answer_at(match->core, match->state);
    g_autofree uint64_t *outputs = g_new0(uint64_t, words_for(rules->output_bits));
    g_autoptr(GString) text = g_string_new("The core ");
    values_get_row(values, rules->outputs, outputs);
    if (!rules->notation->follow_core(rules, match->state, outputs, match->next, text))
        return fail_check(error, "the core makes no legal move");
    if (match->core->game->class->explain)
        match->core->game->class->explain(match->core->contract, values, text);
    else
        g_string_append_c(text, '.');
    g_string_append_printf(match->terminal->said, "%s\n", text->str);
    return true;
}

static bool set_up(const Match *match, const Plan *plan, PlygateSide person, GError **error) {
    const Contract *contract = match->core->contract;
    const Rules *rules = match->rules;
    g_autofree char *promise = promise_name(contract->promise);
    if (!promise_binds(contract->promise, other_side(person)))
        return fail_input(error, "--second: with --plays second that is the core's side");
    g_string_append_printf(match->terminal->said,
                           "You are %s, against %s whose guarantee is %s.\n"
                           "In place of a move you may type hint, undo or quit.\n",
                           rules->side_name[person],
                           contract->most_cycles ? "the exact model of a search core" : "a netlist",
                           promise);
    if (contract->game->class->set_up)
        return contract->game->class->set_up(contract->game, plan, match->state,
                                             match->terminal->said, error);
    g_autoptr(GArray) starts = rules->listing->starts(rules);
    words_copy(match->state, states_at(rules, starts, 0), rules->words);
    return true;
}

bool play_match(const Core *core, const Plan *plan, const Terminal *terminal, GError **error) {
    const Rules *rules = core->game->rules;
    g_autofree uint64_t *states = g_new0(uint64_t, (size_t)2 * rules->words);
    g_autoptr(GArray) history = rules_new_states(rules);
    Match match = {.core = core,
                   .rules = rules,
                   .terminal = terminal,
                   .state = states,
                   .next = states + rules->words,
                   .history = history};
    PlygateSide person = plan->core_starts || core->contract->promise.plays == PLYGATE_FIRST
                             ? PLYGATE_SECOND
                             : PLYGATE_FIRST;
    if (!set_up(&match, plan, person, error))
        return false;
    Status status = rules_status(rules, match.state);
    if (status.outcome == OUTCOME_OPEN && status.turn != person)
        rules->notation->draw(rules, match.state, false, terminal->said);
    g_auto(StateSet) run = state_set_new(rules->words); /* since the person's last move */
    for (; status.outcome == OUTCOME_OPEN; status = rules_status(rules, match.state)) {
        if (status.turn == person) {
            state_set_reset(&run);
        } else if (state_set_find(&run, match.state) == NO_STATE) {
            state_set_add(&run, match.state);
        } else {
            g_string_append(terminal->said, "The core has come back to a position with no move of "
                                            "yours between, and would go on for ever.\n");
            status.outcome = OUTCOME_DRAW;
            break;
        }
        TurnEnd end = status.turn == person     ? ask_person(&match, error)
                      : ask_core(&match, error) ? TURN_MOVED
                                                : TURN_FAILED;
        if (end != TURN_MOVED)
            return end == TURN_QUIT;
        words_copy(match.state, match.next, rules->words);
    }
    static const char *const ends[] = {
        [VALUE_LOST] = "The core wins.", [VALUE_DRAWN] = "It is a draw.", [VALUE_WON] = "You win."};
    rules->notation->draw(rules, match.state, false, terminal->said);
    g_string_append_printf(terminal->said, "%s\n", ends[value_for(person, status.outcome)]);
    return true;
}
