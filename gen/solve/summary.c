#include "solve/summary.h"

#include "solve/position_list.h"

#include <inttypes.h>

static json_t *count_json(uint64_t count) {
    return json_integer((json_int_t)count);
}

void summary_begin(Result *result) {
    static const char *const unknown[] = {
        "value",       "positions", "starts",    "levels",
        "longest_win", "as_first",  "as_second", "value_losing_positions"};
    for (size_t i = 0; i < G_N_ELEMENTS(unknown); i++)
        json_put(result->json, unknown[i], json_null());
}

static void show_levels(const Census *census, Result *result) {
    json_t *levels = json_array();
    for (guint k = 0; k < census->levels->len; k++) {
        enum { MOST_SHOWN = 64 };
        uint64_t added = g_array_index(census->levels, uint64_t, k);
        bool last = k + 1 == census->levels->len;
        json_push(levels, count_json(added));
        if (k >= MOST_SHOWN && !last) {
            result_say(result, "%s", k == MOST_SHOWN ? "  ...\n" : "");
            continue;
        }
        result_say(result, "  Level %u adds %" PRIu64, k, added);
        if (last)
            result_say(result, ": a fixed point.\n");
        else if (census->alternates)
            result_say(result, ", won in %u move%s.\n", k + 1, k ? "s" : "");
        else
            result_say(result, ", won in %u or %u plies.\n", 2 * k + 1, 2 * k + 2);
    }
    json_put(result->json, "levels", levels);
}

/* The winner hurries and the loser delays. A draw is followed to its end, or until it repeats. */
static PlayLine *best_line(const PositionList *list, uint32_t entry) {
    const Rules *rules = list->rules;
    PlayLine *line = play_line_new(rules, list_state(list, entry));
    g_autoptr(GHashTable) met = g_hash_table_new(NULL, NULL);
    while (list_evaluate(list, entry).live) {
        if (!g_hash_table_add(met, GUINT_TO_POINTER(entry))) {
            line->endless = true;
            break;
        }
        g_auto(Visit) visit = visit_one(list, play_line_state(line, play_line_length(line)), entry);
        Evaluation from = visit_before(&visit, 0);
        size_t m = 0;
        while (
            visit_after(&visit, m).outcome != from.outcome ||
            (from.outcome != OUTCOME_DRAW && visit_after(&visit, m).distance + 1 != from.distance))
            m++;
        play_line_extend(line, expansion_next(&visit.moves, m));
        entry = visit.reached[m];
    }
    return line;
}

/* From the start whose win takes longest; or, where all are drawn, from the first. */
static void show_best_line(const PositionList *list, const Census *census, Result *result) {
    enum { MOST_SHOWN_PLIES = 200 };
    const Rules *rules = list->rules;
    uint32_t start = 0;
    while (census->longest_win >= 0 && (list_evaluate(list, start).outcome == OUTCOME_DRAW ||
                                        list_evaluate(list, start).distance != census->longest_win))
        start++;
    g_autoptr(PlayLine) line = best_line(list, start);
    json_put(result->json, "best_line", play_line_json(line));
    json_put(result->json, "best_line_start",
             rules->notation->position_json(rules, list_state(list, start)));
    if (census->longest_win >= 0)
        result_say(result, "  The longest forced win from a start takes %" PRId64 " %s.\n",
                   census->longest_win, census->longest_win == 1 ? "ply" : "plies");
    if (play_line_length(line) == 0 || play_line_length(line) > MOST_SHOWN_PLIES)
        return;
    result_say(result, "  A best line of play: ");
    play_line_say(line, result->text);
    result_say(result, "%s%s\n", line->endless ? " and so on for ever" : "",
               census->starts > 1 ? ", from" : ".");
    if (census->starts > 1)
        rules->notation->draw(rules, list_state(list, start), false, result->text);
}

void summary_positions(const PositionList *list, Result *result) {
    g_auto(Census) census = list_census(list);
    const uint64_t *live = census.live;
    json_t *json = result->json;
    result_say(result, "\nPre-images\n  %" PRIu64 " positions", census.positions);
    if (census.starts > 1)
        result_say(result, ", from %" PRIu64 " starts", census.starts);
    result_say(result,
               "; unfinished, for the mover: %" PRIu64 " won, %" PRIu64 " drawn, %" PRIu64
               " lost.\n",
               live[VALUE_WON], live[VALUE_DRAWN], live[VALUE_LOST]);
    for (int side = PLYGATE_FIRST; side >= PLYGATE_SECOND; side--)
        if (!census.moves[side])
            result_say(result, "  The %s side never gets to move.\n", side_names[side]);
    show_levels(&census, result);
    json_put(json, "positions", count_json(census.positions));
    json_put(json, "positions_up_to_symmetry", count_json(list->entries));
    json_put(json, "starts", count_json(census.starts));
    json_put(json, "live",
             json_pack("{s:o, s:o, s:o}", "won", count_json(live[VALUE_WON]), "drawn",
                       count_json(live[VALUE_DRAWN]), "lost", count_json(live[VALUE_LOST])));
    json_put(json, "longest_win",
             census.longest_win < 0 ? json_null() : json_integer(census.longest_win));
    summary_value(census.outcome, "", result);
    show_best_line(list, &census, result);
}

void summary_value(Outcome outcome, const char *reason, Result *result) {
    static const char *const values[] = {[OUTCOME_OPEN] = "of different values at different starts",
                                         [OUTCOME_FIRST] = "a win for the first side",
                                         [OUTCOME_SECOND] = "a win for the second side",
                                         [OUTCOME_DRAW] = "a draw"};
    result_say(result, "  The game is %s%s.\n", values[outcome], reason);
    json_put(result->json, "value",
             outcome == OUTCOME_OPEN ? json_null() : json_string(outcome_names[outcome]));
}

void summary_record(const Record *record, PlygateSide side, Result *result) {
    uint64_t games[VALUES];
    if (!record || !record_count(record, games)) {
        result_say(result, "  As %s: too many games to %s.\n", side_names[side],
                   record ? "count" : "play");
        return;
    }
    json_put(result->json, side == PLYGATE_FIRST ? "as_first" : "as_second", record_json(record));
    result_say(result,
               "  As %s: %" PRIu64 " games; %" PRIu64 " won, %" PRIu64 " drawn, %" PRIu64 " lost",
               side_names[side], games[VALUE_WON] + games[VALUE_DRAWN] + games[VALUE_LOST],
               games[VALUE_WON], games[VALUE_DRAWN], games[VALUE_LOST]);
    if (games[VALUE_LOST] && record->starts->len == 1) {
        g_autoptr(PlayLine) loss = record_worst_game(record, 0);
        result_say(result, ", such as ");
        play_line_say(loss, result->text);
        json_put(result->json, side == PLYGATE_FIRST ? "loss_as_first" : "loss_as_second",
                 play_line_json(loss));
    }
    result_say(result, ".\n");
}

bool summary_grade(Job *job, const PositionList *list, Promise promise, const Net *circuit,
                   Result *result, GError **error) {
    g_auto(CircuitPlayer) player = circuit_player_new(list->rules, circuit);
    g_auto(Grade) grade = {0};
    if (!grade_player(job, list, circuit_player(&player), promise, &grade, error))
        return false;
    for (int side = PLYGATE_FIRST; side >= PLYGATE_SECOND; side--)
        if (promise_binds(promise, side))
            summary_record(grade.as[side].record, side, result);
    uint64_t losing = grade_faults(&grade, FAULT_VALUE_LOSING).count;
    g_autofree char *name = promise_name(promise);
    result_say(result, "  It loses value at %" PRIu64 " live positions.\n", losing);
    json_put(result->json, "value_losing_positions", count_json(losing));
    if (grade_keeps(&grade, promise)) {
        result_say(result, "  Guarantee: %s.\n", name);
        return true;
    }
    bool undecided = grade.as[0].undecided || grade.as[1].undecided;
    result_say(result,
               undecided ? "  Its games pass through too many positions to decide `%s`.\n"
                         : "  It does not have the guarantee `%s`.\n",
               name);
    json_put(result->json, "guarantee", json_null());
    result->status = undecided ? EXIT_UNDECIDED : EXIT_FAILED;
    return true;
}
