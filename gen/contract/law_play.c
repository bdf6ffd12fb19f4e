/* The `law` check of a solved game, and its counterexamples. */
#include "base/bits.h"
#include "contract/describe.h"
#include "contract/faults.h"
#include "contract/play_faults.h"
#include "solve/grade.h"
#include "solve/position_list.h"

#include <inttypes.h>

typedef struct {
    const PositionList *list;
    const PlayerUnderTest *tested;
    Check *check;
    Promise promise;
} Case;

/* The replay marks the allowed moves where the outputs can. */
static void add_replay(const Case *c, const Visit *visit, MoveConstraint constraint) {
    const Rules *rules = c->list->rules;
    const uint64_t *state = states_at(rules, visit->states, 0);
    g_autoptr(PortValues) values = c->tested->values_at(c->tested->self, state);
    g_autofree uint64_t *marks = g_new0(uint64_t, words_for(rules->output_bits));
    c->check->replay_allows = rules->listing->mark != NULL;
    for (size_t m = 0; rules->listing->mark && m < visit->moves.moves; m++)
        if (constraint_met(constraint, visit_after(visit, m)))
            rules->listing->mark(rules, state, visit->moves.move[m], marks);
    if (rules->listing->mark)
        values_set_row(values, rules->outputs, marks);
    if (!c->check->replay)
        c->check->replay = cases_new(c->tested->ports);
    cases_add(c->check->replay, values);
}

/* `in_game` names a fault that only a whole game reveals, or is MISPLAYS if there is none. */
static void show_position(const Case *c, const uint64_t *state, uint32_t entry,
                          MoveConstraint constraint, Misplay in_game) {
    const Rules *rules = c->list->rules;
    g_auto(Visit) visit = visit_one(c->list, state, entry);
    g_autoptr(PortValues) values = c->tested->values_at(c->tested->self, state);
    g_autoptr(GString) text = g_string_new(NULL);
    json_t *allowed = play_say_allowed(c->list, &visit, constraint, text);
    add_replay(c, &visit, constraint);
    check_witness(c->check, values, NULL, NULL);
    check_explain(c->check, text->str);
    json_put(c->check->counterexample, "position", rules->notation->position_json(rules, state));
    json_put(c->check->counterexample, "allowed", allowed);
    if (play_faults_at(c->list, c->promise, c->tested, &visit, c->check) && in_game != MISPLAYS)
        play_fault_add(c->list, c->tested, in_game, &visit, constraint, c->check);
}

/* The entry of each state of a game. */
static GArray *entries_along(const PositionList *list, const PlayLine *game, uint32_t entry) {
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (guint ply = 0; ply < play_line_length(game); ply++) {
        g_auto(Visit) visit = visit_one(list, play_line_state(game, ply), entry);
        g_array_append_val(entries, entry);
        entry = visit.reached[expansion_find(&visit.moves, 0, play_line_move(game, ply))];
    }
    return g_array_append_val(entries, entry);
}

/* Shows the position at which the core goes wrong, and gives its ply. That is where it gives up the
 * value; or, in a game that keeps a win and never ends, where the win first comes no nearer. A game
 * in which the core has no legal move ends there. */
static guint show_mistake(const Case *c, const PlayLine *game, uint32_t start, PlygateSide side) {
    const PositionList *list = c->list;
    g_autoptr(GArray) along = entries_along(list, game, start);
    const uint32_t *entry = &g_array_index(along, uint32_t, 0);
    guint length = play_line_length(game);
    Value owed = evaluated_for(list_evaluate(list, start), side);
    bool stalls = game->endless && evaluated_for(list_evaluate(list, entry[length]), side) >= owed;
    for (guint ply = 0;; ply++) {
        g_assert(ply <= length);
        Evaluation from = list_evaluate(list, entry[ply]);
        if (from.turn != side)
            continue;
        MoveConstraint constraint = stalls ? constraint_guarantee(from, GUARANTEE_FASTEST, owed)
                                           : constraint_value(from, owed);
        if (ply == length || !constraint_met(constraint, list_evaluate(list, entry[ply + 1]))) {
            show_position(c, play_line_state(game, ply), entry[ply],
                          stalls ? constraint : constraint_guarantee(from, GUARANTEE_WEAK, owed),
                          stalls ? MISPLAY_ENDLESS_WIN : MISPLAY_LOST_VALUE);
            return ply;
        }
        g_auto(Visit) visit = visit_one(list, play_line_state(game, ply), entry[ply]);
        add_replay(c, &visit, constraint);
    }
}

static void show_game(const Case *c, const PlayLine *game, uint32_t start, PlygateSide side) {
    enum { MOST_DRAWN_PLIES = 256 };
    const Rules *rules = c->list->rules;
    guint mistake = show_mistake(c, game, start, side);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "That is move %u of this game, in which the core is %s (%s): ", mistake + 1,
                    side_names[side], rules->side_name[side]);
    play_line_say(game, text);
    g_string_append_c(text, '\n');
    if (c->list->starts > 1 || list_class_size(c->list, 0) > 1) {
        g_string_append(text, "    It begins at\n");
        rules->notation->draw(rules, play_line_state(game, 0), false, text);
    }
    for (guint ply = 0; ply < MIN(play_line_length(game), MOST_DRAWN_PLIES); ply++) {
        const uint64_t *state = play_line_state(game, ply);
        g_string_append_printf(text, "    %u. %s plays ", ply + 1,
                               rules->side_name[rules_status(rules, state).turn]);
        rules->notation->say_move(rules, state, play_line_move(game, ply), text);
        g_string_append(text, ply == mistake ? ", the mistake\n" : "\n");
        rules->notation->draw(rules, play_line_state(game, ply + 1), false, text);
    }
    check_explain(c->check, text->str);
    json_put(c->check->counterexample, "start",
             rules->notation->position_json(rules, play_line_state(game, 0)));
    json_put(c->check->counterexample, "game", play_line_json(game));
    json_put(c->check->counterexample, "side", json_string(side_names[side]));
}

/* Reports `fastest` only if it was requested, because users' scripts test for `strong`. */
static const char *held_name(int held, Promise promise) {
    return held ? guarantee_names[MIN(held - 1, (int)MAX(promise.guarantee, GUARANTEE_STRONG))]
                : "none";
}

static void report_side(const SideGrade *as, PlygateSide side, Promise promise, json_t *found,
                        GString *text) {
    json_t *record = record_json(as->record);
    uint64_t games[VALUES];
    json_put(record, "guarantee", json_string(held_name(as->held, promise)));
    json_put(found, side == PLYGATE_FIRST ? "as_first" : "as_second", record);
    g_string_append_printf(text, "As %s: %s", side_names[side], held_name(as->held, promise));
    if (as->record && record_count(as->record, games))
        g_string_append_printf(
            text, "; of its games %" PRIu64 " won, %" PRIu64 " drawn, %" PRIu64 " lost",
            games[VALUE_WON], games[VALUE_DRAWN], games[VALUE_LOST]);
    g_string_append(text, ".\n");
}

static void report_grade(const Grade *grade, Promise promise, Check *check) {
    const char *held = held_name(grade_held(grade), promise);
    uint64_t illegal = grade_faults(grade, FAULT_ILLEGAL).count;
    uint64_t losing = grade_faults(grade, FAULT_VALUE_LOSING).count;
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    "Its guarantee is: %s. Live positions%s: %" PRIu64
                    ". With an illegal move or a missed win: %" PRIu64
                    ". With a move that loses value: %" PRIu64 ".\n",
                    held, promise.plays == PLYGATE_EITHER ? "" : " at its turns", check->cases,
                    illegal, losing);
    json_decref(check->found);
    check->found = json_pack("{s:s, s:I, s:I, s:I}", "guarantee", held, "live_positions",
                             (json_int_t)check->cases, "illegal_positions", (json_int_t)illegal,
                             "value_losing_positions", (json_int_t)losing);
    for (int side = PLYGATE_FIRST; side >= PLYGATE_SECOND; side--)
        if (promise_binds(promise, side))
            report_side(&grade->as[side], side, promise, check->found, text);
    json_put(check->found, "text", json_take_string(g_string_free(text, FALSE)));
}

static void show_faults(const Case *c, Faults faults, Guarantee guarantee, const char *what) {
    check_conclude(c->check, CHECK_FAILED, "%s at %" PRIu64 " live positions", what, faults.count);
    show_position(c, faults.state, faults.entry,
                  constraint_guarantee(list_evaluate(c->list, faults.entry), guarantee, VALUE_LOST),
                  MISPLAYS);
}

static void show_failure(const Case *c, const Grade *grade, Promise promise) {
    Guarantee guarantee = promise.guarantee;
    Faults short_sighted = grade_faults(grade, FAULT_SHORTSIGHTED);
    const char *name = guarantee_names[guarantee];
    PlygateSide side = guarantee == GUARANTEE_LEGAL ? PLYGATE_EITHER : grade_shortfall(grade);
    PlygateSide staller = grade->as[PLYGATE_FIRST].stall ? PLYGATE_FIRST : PLYGATE_SECOND;
    Faults illegal = grade_faults(grade, FAULT_ILLEGAL), slow = grade_faults(grade, FAULT_SLOW);
    Faults losing = grade_faults(grade, FAULT_VALUE_LOSING);
    if (side != PLYGATE_EITHER) {
        check_conclude(c->check, CHECK_FAILED,
                       "not %s: as %s it can end worse than the game's value", name,
                       side_names[side]);
        show_game(c, grade->as[side].shortfall, grade->as[side].start, side);
    } else if (illegal.count) {
        show_faults(c, illegal, GUARANTEE_LEGAL, "not legal: no legal move, or a missed win,");
    } else if (short_sighted.count) {
        check_conclude(c->check, CHECK_FAILED,
                       "it misses a win or allows a loss within %d plies at %" PRIu64
                       " live positions",
                       promise.plies, short_sighted.count);
        show_position(
            c, short_sighted.state, short_sighted.entry,
            constraint_lookahead(list_evaluate(c->list, short_sighted.entry), promise.plies),
            MISPLAYS);
    } else if (guarantee >= GUARANTEE_STRONG && losing.count) {
        show_faults(c, losing, GUARANTEE_STRONG, "not strong: it loses value");
    } else if (guarantee >= GUARANTEE_STRONG && grade->as[staller].stall) {
        check_conclude(c->check, CHECK_FAILED, "not %s: as %s it can keep a win and never end it",
                       name, side_names[staller]);
        show_game(c, grade->as[staller].stall, grade->as[staller].stall_start, staller);
    } else if (guarantee == GUARANTEE_FASTEST && slow.count) {
        show_faults(c, slow, GUARANTEE_FASTEST, "not fastest: it delays a win");
    } else {
        check_conclude(c->check, CHECK_UNDECIDED, "its games pass through too many positions");
    }
}

/* Qualifies the guarantee, so that `proved` is not read as "never loses". */
static char *say_shown(const Solution *solution, const Grade *grade, Promise promise) {
    g_autofree char *name = promise_name(promise);
    PlygateSide loser = outcome_losing_side(solution, promise);
    if (promise.guarantee > GUARANTEE_LEGAL)
        return loser == PLYGATE_EITHER ? g_steal_pointer(&name)
                                       : g_strdup_printf("%s, but the game is lost for the %s side",
                                                         name, side_names[loser]);
    for (int side = PLYGATE_FIRST; side >= PLYGATE_SECOND; side--) {
        const PlayLine *game = grade->as[side].shortfall;
        if (game &&
            rules_status(game->rules, play_line_state(game, play_line_length(game))).outcome ==
                outcome_won_by(other_side(side)))
            return g_strdup_printf("%s only: it can be beaten as %s", name, side_names[side]);
    }
    return g_strconcat(
        name, grade_shortfall(grade) == PLYGATE_EITHER ? "" : " only: it can let a won game slip",
        NULL);
}

static char *judge_play(const Solution *solution, Promise promise, const PlayerUnderTest *tested,
                        Check *check) {
    const PositionList *list = solution_list(solution);
    g_assert(list);
    g_auto(Grade) grade = {0};
    g_autoptr(GError) cause = NULL;
    if (!grade_player(check->job, list, tested->player, promise, &grade, &cause)) {
        check_conclude(check, CHECK_UNDECIDED, "%s", cause->message);
        return NULL;
    }
    check->cases = grade.as[0].positions + grade.as[1].positions;
    report_grade(&grade, promise, check);
    if (grade_keeps(&grade, promise))
        return say_shown(solution, &grade, promise);
    show_failure(&(Case){list, tested, check, promise}, &grade, promise);
    if (faults_are_wanted(check))
        play_faults_survey(list, promise, tested, check);
    return NULL;
}

char *law_judge_play(const Solution *solution, Promise promise, const PlayerUnderTest *tested,
                     Check *check) {
    char *shown = judge_play(solution, promise, tested, check);
    faults_conclude(check);
    return shown;
}

typedef struct {
    const Net *net;
    const Rules *rules;
} Circuit;

static PortValues *circuit_values(const void *self, const uint64_t *state) {
    const Circuit *circuit = self;
    return values_at_state(circuit->net, circuit->rules, state);
}

char *law_prove_by_play(const Solution *solution, Promise promise, const Net *circuit,
                        Check *check) {
    const Rules *rules = solution_list(solution)->rules;
    g_auto(CircuitPlayer) player = circuit_player_new(rules, circuit);
    Circuit self = {circuit, rules};
    PlayerUnderTest tested = {circuit_player(&player), circuit, circuit_values, &self,
                              player.probe};
    return judge_play(solution, promise, &tested, check);
}
