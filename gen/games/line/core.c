#include "games/line/core.h"

#include "core/outcome.h"
#include "emit/verilog.h"
#include "games/line/drawing.h"
#include "games/line/explain.h"
#include "games/line/model.h"
#include "games/line/model_text.h"
#include "games/line/optimize.h"
#include "games/line/options.h"
#include "games/line/pairing_proof.h"
#include "games/line/plan.h"
#include "games/line/referee.h"
#include "games/line/spec.h"
#include "games/line/words.h"
#include "hdl/options.h"

static const char *const meanings[] = {
    [GUARANTEE_LEGAL] = "at every live position the move is free, and wins at once where one can",
    [GUARANTEE_WEAK] = "legal, and from the start neither side ends worse than the game's value",
    [GUARANTEE_STRONG] = "legal, and at every live position the move keeps the game's value",
    [GUARANTEE_FASTEST] = "strong, and every won position is won in the fewest plies",
};

static PlygatePromise model_promise(Promise promise) {
    G_STATIC_ASSERT((int)GUARANTEE_FASTEST == (int)PLYGATE_FASTEST);
    return (PlygatePromise){(PlygateGuarantee)promise.guarantee, promise.plays, promise.plies};
}

static GString *model_file(const Core *core) {
    const Strategy *strategy = line_core(core)->strategy;
    PlygateSearch search = strategy->policy ? policy_search(strategy->policy) : (PlygateSearch){0};
    return line_model_text(strategy->board, model_promise(core->promise), strategy->law,
                           strategy->policy ? &search : NULL);
}

static void clear(Core *core) {
    LineCore *line = (LineCore *)core;
    g_clear_pointer(&line->judge, plygate_judge_free);
    strategy_free(line->strategy);
}

static const CoreClass line_class = {.sample = line_sample,
                                     .answer = line_answer,
                                     .accepts = line_accepts,
                                     .condition = line_condition,
                                     .specify = line_specify,
                                     .specify_rules = line_specify_rules,
                                     .prove_more = pairing_prove,
                                     .show = line_show,
                                     .model_file = model_file,
                                     .referee = &line_referee,
                                     .illustrate = line_illustrate,
                                     .explain = line_explain,
                                     .clear = clear};

static void list_rules(Core *core, const Strategy *strategy) {
    json_t *rules = json_array();
    for (int r = 0; r < strategy->law->count; r++) {
        g_autoptr(GString) sentence = g_string_new(NULL);
        say_rule(sentence, strategy, r);
        json_push(rules, json_string(sentence->str));
    }
    json_put(core->facts, "rules", rules);
}

static void describe_law(Core *core, const Strategy *strategy, const char *law, bool searched) {
    const Policy *policy = strategy->policy;
    json_put(core->facts, "law", json_string(law));
    g_string_append(core->notes, "Game: ");
    verilog_append_quoted(core->notes, strategy->board->title);
    if (searched)
        g_string_append(core->notes, ", with the moves that a search has chosen.\n");
    else if (strategy->law)
        g_string_append_printf(core->notes, ", by the %s law of %d rules.\n", law,
                               strategy->law->count);
    else if (strategy->name == LAW_LOOKAHEAD)
        g_string_append(core->notes, ", by lookahead.\n");
    else
        g_string_append_printf(core->notes,
                               ", by %d plies of lookahead and a decision tree of %u nodes.\n",
                               policy->plies, policy->tree->len);
}

static void describe_ports(GString *notes, const Strategy *strategy, bool live_only) {
    const Board *board = strategy->board;
    g_string_append(
        notes,
        "Bit i is cell i, row by row. `mine` belongs to the side to move, whichever went first.\n");
    if (board->gravity)
        g_string_append_printf(notes,
                               "There are %d columns, and row 0 is the top. A stone goes on the "
                               "last row, or above a stone.\n",
                               board->cols);
    if (board->misere)
        g_string_append(notes, "Misere play: whoever completes a line loses.\n");
    if (live_only)
        g_string_append(notes, "An input that is no live position may give any output.\n");
    else
        g_string_append_printf(notes, "On every input `move` is %s, or zero when none is free.\n",
                               strategy->rules->safety);
    if (board->sided)
        g_string_append(notes, "`side` is 1 when the first mover is to move.\n");
    if (board_free_cells(board) < board->cells)
        g_string_append(notes, "`mine` and `theirs` include the initial stones.\n");
    for (int cell = 0; board->names && cell < board->cells; cell++) {
        g_string_append_printf(notes, "%s%d ", cell % 8 ? ", " : "Cells: ", cell);
        verilog_append_quoted(notes, board->names[cell]);
        g_string_append(notes, cell % 8 == 7 || cell + 1 == board->cells ? "\n" : "");
    }
}

/* Without a table, a pairing shows that its side cannot be beaten. */
static void describe_outcome(Core *core, const Strategy *strategy) {
    const bool *paired = strategy->pairing.found;
    if (strategy->table || !(paired[PLYGATE_FIRST] || paired[PLYGATE_SECOND])) {
        outcome_state_solved(core, strategy->table);
    } else if (paired[PLYGATE_FIRST] && paired[PLYGATE_SECOND]) {
        outcome_state(core, OUTCOME_DRAW,
                      "With best play, the game is a draw, as each side has a pairing.");
    } else {
        g_autofree char *text = g_strdup_printf(
            "The %s side has a pairing, and never loses. The game was not solved, so whether "
            "that side can win is not known.",
            side_names[paired[PLYGATE_FIRST]]);
        outcome_state(core, OUTCOME_OPEN, text);
    }
}

static void describe(LineCore *line, const Options *options) {
    Core *core = &line->core;
    const Strategy *strategy = line->strategy;
    Guarantee guarantee = core->promise.guarantee;
    bool searched = option_given(options, &opt_optimize) && line_can_search(line);
    describe_law(core, strategy, option_text(options, &opt_law), searched);
    g_string_append_printf(core->notes, "Guarantee: %s: %s.\n", guarantee_names[guarantee],
                           meanings[guarantee]);
    describe_promise(core->promise, core->notes, core->facts);
    describe_outcome(core, strategy);
    describe_ports(core->notes, strategy, searched && line->assume_legal);
    json_put(core->facts, "cells", json_integer(strategy->board->cells));
    json_put(core->facts, "assume_legal", json_boolean(line->assume_legal));
    if (!searched && strategy->law)
        list_rules(core, strategy);
    if (!searched && strategy->policy && strategy->name == LAW_DERIVED)
        json_put(core->facts, "tree_nodes", json_integer(strategy->policy->tree->len));
}

void line_accept_any_good_move(LineCore *line) {
    Core *core = &line->core;
    line->judge = plygate_judge_for(&line->game, model_promise(core->promise));
    if (!line->judge)
        abort_out_of_memory();
    core->any_good_move = true;
    core->specification = NULL;
    core->table = line->strategy->table;
    core->live_only = line->assume_legal;
    if (core->live_only)
        core->assumption = "the input is a live position";
    core->most_samples = line_most_samples(line);
}

/* Z3 proves of such a law what it promises, with no list of positions. */
static bool holds_by_construction(const Strategy *strategy) {
    return strategy->name >= LAW_THREAT && strategy->promise.plays == PLYGATE_EITHER &&
           strategy->promise.guarantee <= guarantee_by_construction(strategy);
}

Core *line_core_new(const Request *request, Strategy *strategy, const char *module,
                    GError **error) {
    LineCore *line = core_new(&line_class, sizeof *line);
    g_autoptr(Core) core = &line->core;
    line->strategy = strategy;
    line->assume_legal = option_given(request->options, &opt_assume_legal);
    line->game = board_model(strategy->board);
    if (!(core->gates = plan_circuit(request, strategy, error)))
        return NULL;
    core->rules = strategy->rules;
    core->promise = strategy->promise;
    core->table = holds_by_construction(strategy) ? NULL : strategy->table;
    core->specification = strategy->law ? "rtl/line_spec.v" : NULL;
    core->items = strategy->board->cells;
    core->item_bits = 1;
    core->module = g_strdup(module);
    core->most_samples = line_most_samples(line);
    describe(line, request->options);
    core->judges_user = option_given(request->options, &opt_dut);
    if (core->judges_user)
        line_accept_any_good_move(line);
    return g_steal_pointer(&core);
}
