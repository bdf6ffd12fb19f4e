#include "contract/describe.h"

#include "emit/verilog.h"

#include <inttypes.h>

void describe_outcome(Report *report, Outcome value, const char *sentences) {
    g_auto(GStrv) each = g_strsplit(sentences, ". ", -1);
    g_autofree char *lines = g_strjoinv(".\n", each);
    g_string_append_printf(report->notes, "Outcome: %s\n", lines);
    json_put(report->facts, "value",
             value == OUTCOME_OPEN ? json_null() : json_string(outcome_names[value]));
    json_put(report->facts, "outcome", json_string(sentences));
}

PlygateSide outcome_losing_side(const Solution *solution, Promise promise) {
    Outcome value = solution->class->start_values(solution).value;
    for (PlygateSide side = PLYGATE_SECOND; side <= PLYGATE_FIRST; side++)
        if (promise_binds(promise, side) && value == outcome_won_by(other_side(side)))
            return side;
    return PLYGATE_EITHER;
}

static void say_winner(StartValues starts, GString *text) {
    if (starts.value == OUTCOME_OPEN) {
        g_string_append_printf(text,
                               "Who wins depends on the start. With best play, the first side wins "
                               "from %" PRIu64 " of the %" PRIu64 " starts, the second side from "
                               "%" PRIu64 ", and neither from %" PRIu64 ".",
                               starts.ending[OUTCOME_FIRST], starts.all,
                               starts.ending[OUTCOME_SECOND], starts.ending[OUTCOME_DRAW]);
        return;
    }
    if (starts.value == OUTCOME_DRAW)
        g_string_append(text, "With best play, the game is a draw");
    else
        g_string_append_printf(text, "With best play, the %s side wins",
                               outcome_names[starts.value]);
    if (starts.all > 1)
        g_string_append_printf(text, " from all %" PRIu64 " starts", starts.all);
    g_string_append_c(text, '.');
}

static void say_losses(const Solution *solution, StartValues starts, Promise promise,
                       GString *text) {
    const char *guarantee = guarantee_names[promise.guarantee];
    PlygateSide loser = outcome_losing_side(solution, promise);
    bool some_lost = (promise_binds(promise, PLYGATE_FIRST) && starts.ending[OUTCOME_SECOND] > 0) ||
                     (promise_binds(promise, PLYGATE_SECOND) && starts.ending[OUTCOME_FIRST] > 0);
    if (loser != PLYGATE_EITHER)
        g_string_append_printf(text, " As %s, even a %s core loses to a perfect opponent.",
                               side_names[loser], guarantee);
    else if (some_lost)
        g_string_append_printf(
            text, " From a lost start, even a %s core loses to a perfect opponent.", guarantee);
}

void describe_solved_outcome(const Contract *contract, Report *report) {
    const Solution *solution = contract->game->solution;
    g_autoptr(GString) text = g_string_new(NULL);
    StartValues starts = solution ? solution->class->start_values(solution) : (StartValues){0};
    if (solution)
        say_winner(starts, text);
    else
        g_string_append(text, "The game was not solved, so who wins it is not known.");
    if (contract->promise.guarantee == GUARANTEE_LEGAL)
        g_string_append(text, " The guarantee is only legal, so the core may be beaten.");
    else if (solution)
        say_losses(solution, starts, contract->promise, text);
    describe_outcome(report, starts.value, text->str);
}

void describe_promise(Promise promise, Report *report) {
    json_put(report->facts, "guarantee", json_string(guarantee_names[promise.guarantee]));
    if (promise.plays != PLYGATE_EITHER) {
        g_string_append_printf(report->notes, "The guarantee covers only the %s side's turns.\n",
                               side_names[promise.plays]);
        json_put(report->facts, "plays", json_string(side_names[promise.plays]));
    }
    if (promise.plies) {
        g_string_append_printf(
            report->notes,
            "It looks %d %s ahead. Within that depth it misses no win and allows "
            "no avoidable loss.\nIt may be beaten by deeper play.\n",
            promise.plies, promise.plies > 1 ? "plies" : "ply");
        json_put(report->facts, "plies", json_integer(promise.plies));
    }
}

void describe_strategy(const Plan *plan, const Contract *contract, Report *report) {
    Guarantee guarantee = contract->promise.guarantee;
    const Policy *policy = contract_policy(contract);
    bool searched = contract->any_good_move && plan->circuit.optimize;
    g_string_append(report->notes, "Game: ");
    verilog_append_quoted(report->notes, contract->rules->title);
    if (contract->strategy)
        g_string_append_printf(report->notes, ", by %s",
                               searched ? "the moves that a search has chosen"
                                        : contract->strategy->title);
    g_string_append_printf(report->notes, ".\nGuarantee: %s: %s.\n", guarantee_names[guarantee],
                           guarantee_meanings[guarantee]);
    describe_promise(contract->promise, report);
    json_put(report->facts, "assume_legal", json_boolean(plan->assume_legal));
    if (!searched && policy && !contract->promise.plies)
        json_put(report->facts, "tree_nodes", json_integer(policy->tree->len));
}
