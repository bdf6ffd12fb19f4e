#include "games/state/core.h"

#include "core/outcome.h"
#include "emit/verilog.h"
#include "hdl/options.h"
#include "solve/summary.h"

enum { LAW_DERIVED, LAW_LOOKAHEAD };

static const char *const law_names[] = {[LAW_DERIVED] = "derived", [LAW_LOOKAHEAD] = "lookahead"};

const Option opt_state_law = {
    .name = "law",
    .choices = CHOICES(law_names),
    .help = "rules modules and graphs: solve the game, or search --plies",
    .fallback = "derived",
    .not_for = USE_DUT,
};

bool state_read_promise(const Options *options, Promise *promise, GError **error) {
    return read_promise(options, option_number(options, &opt_state_law) == LAW_LOOKAHEAD,
                        GUARANTEE_STRONG, promise, error);
}

void *state_core_new(const CoreClass *class, size_t size, const Request *request, Rules *rules,
                     Table *table, Promise promise) {
    StateCore *state = core_new(class, size);
    state->core.rules = state->rules = rules;
    state->core.table = state->table = table;
    state->core.promise = promise;
    state->core.module = game_file_module(request->argument, "game");
    state->assume_legal = option_given(request->options, &opt_assume_legal);
    state->tester = g_new(StateTester, 1);
    *state->tester = (StateTester){.moves = expansion_new(rules->words)};
    state->core.judges_user = option_given(request->options, &opt_dut);
    if (state->core.judges_user)
        state_accept_any_good_move(state);
    return state;
}

void state_clear(Core *core) {
    StateCore *state = (StateCore *)core;
    plygate_model_close(state->tester->model);
    g_clear_pointer(&state->tester->starts, g_array_unref);
    expansion_clear(&state->tester->moves);
    g_free(state->tester);
    g_clear_pointer(&state->policy, policy_free);
    g_clear_pointer(&state->table, table_free);
    rules_free(state->rules);
}

void state_accept_any_good_move(StateCore *state) {
    state->core.any_good_move = true;
    state->core.specification = NULL;
    state->core.live_only = state->assume_legal;
    if (state->assume_legal)
        state->core.assumption = "the input is a live position";
}

void state_core_describe(StateCore *state, const Request *request, const char *law) {
    static const char *const meanings[] = {
        [GUARANTEE_LEGAL] =
            "at every live position the move is legal, and wins at once where one can",
        [GUARANTEE_WEAK] = "legal, and from each start the core never ends worse than its value",
        [GUARANTEE_STRONG] =
            "legal; at every live position the move keeps the value, and a won game ends",
        [GUARANTEE_FASTEST] = "strong, and every won position is won in the fewest plies",
    };
    Core *core = &state->core;
    Guarantee guarantee = core->promise.guarantee;
    bool searched = option_given(request->options, &opt_optimize) && state_can_search(state);
    g_string_append(core->notes, "Game: ");
    verilog_append_quoted(core->notes, core->rules->title);
    g_string_append_printf(core->notes, ", by %s.\nGuarantee: %s: %s.\n",
                           searched ? "the moves that a search has chosen" : law,
                           guarantee_names[guarantee], meanings[guarantee]);
    describe_promise(core->promise, core->notes, core->facts);
    outcome_state_solved(core, state->table);
    g_string_append(
        core->notes,
        "`valid` is 1 exactly when play goes on at `state` and some move is legal. `move` is then\n"
        "legal, and otherwise zero.\n");
    if (searched && state->assume_legal)
        g_string_append(
            core->notes,
            "That holds only at live positions: any other input may give any output.\n");
    if (!searched && state->policy && !core->promise.plies)
        json_put(core->facts, "tree_nodes", json_integer(state->policy->tree->len));
    json_put(core->facts, "law", json_string(option_text(request->options, &opt_state_law)));
    json_put(core->facts, "state_bits", json_integer(core->rules->input_bits));
    json_put(core->facts, "move_bits", json_integer(core->rules->output_bits - 1));
    json_put(core->facts, "assume_legal", json_boolean(state->assume_legal));
}

bool state_summarise(const Request *request, const Core *core, Result *result, GError **error) {
    json_object_update(result->json, core->facts);
    if (!core->table)
        return true;
    result_say(result, "\nRecord of its circuit, against every opponent\n");
    return summary_grade(request->job, core->table, core->promise, core->gates, result, error);
}
