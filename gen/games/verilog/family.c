/* The row of rules modules in the table of games. */
#include "base/text.h"
#include "games/certificate.h"
#include "games/state/core.h"
#include "games/state/model_text.h"
#include "games/verilog/referee.h"
#include "games/verilog/starts.h"
#include "games/verilog/symmetry.h"
#include "hdl/options.h"
#include "play/match.h"
#include "solve/solve.h"
#include "solve/summary.h"
#include "synth/teach.h"

/* Lookahead needs starts only to play from. */
enum { MOST_STARTS = 1 << 24, MOST_UNSOLVED_STARTS = 1 << 18 };

typedef struct {
    StateCore state;
    char *text; /* of the file */
} ModuleCore;

static void free_rules(Rules *base) {
    ModuleRules *rules = (ModuleRules *)base;
    netlist_rules_clear(&rules->netlist);
    module_free(rules->module);
    g_free(rules->title);
    g_free(rules->move_image);
    g_free(rules);
}

static Rules *read_rules(const Request *request, bool to_solve, GError **error) {
    Module *module = module_read(request->job, request->argument, request->options, error);
    if (!module)
        return NULL;
    ModuleRules *rules = g_new0(ModuleRules, 1);
    NetlistRules *netlist = &rules->netlist;
    rules->module = module;
    rules->title = g_utf8_make_valid(module->top, -1);
    netlist_rules_init(netlist, rules->title, module->net, (Move)1 << module->move_bits);
    netlist->rules.notation = &module_notation;
    netlist->rules.free = free_rules;
    g_autoptr(Rules) base = &netlist->rules;
    GArray *starts =
        module_starts(request->job, module, to_solve ? MOST_STARTS : MOST_UNSOLVED_STARTS,
                      &rules->all_starts, error);
    if (!starts)
        return NULL;
    netlist_rules_prepare(netlist, starts);
    if (to_solve && !rules->all_starts) {
        fail_input(error,
                   "%s has more than %d starts, which is the limit for solving; a lookahead with "
                   "--plies D still applies",
                   module->path, MOST_STARTS);
        return NULL;
    }
    return !to_solve || symmetry_declare(rules, error) ? g_steal_pointer(&base) : NULL;
}

static GString *model_file(const Core *core) {
    const ModuleRules *rules = (const ModuleRules *)core->rules;
    ModulePlay play = {policy_search(((const StateCore *)core)->policy), core->rules->folds.count,
                       core->rules->folds.move_image};
    return module_model_text(rules->module->net, rules->all_starts ? rules->netlist.starts : NULL,
                             core->promise, play);
}

static bool set_up(const Core *core, const Options *options, uint64_t *state,
                   GString *text G_GNUC_UNUSED, GError **error) {
    const Rules *rules = core->rules;
    memcpy(state, netlist_rules(rules)->starts->data, rules_state_bytes(rules));
    return !option_given(options, &opt_start) ||
           module_parse_state(rules, option_text(options, &opt_start), state, error);
}

static void clear(Core *core) {
    g_free(((ModuleCore *)core)->text);
    state_clear(core);
}

/* A user's core needs no law, and lookahead without plies is the cheapest. */
static Policy *make_policy(const Request *request, StateCore *state, GError **error) {
    ModuleRules *rules = (ModuleRules *)state->rules;
    Promise promise = state->core.promise;
    rules->netlist.may_be_stuck = netlist_rules_can_be_stuck(&rules->netlist);
    if (option_given(request->options, &opt_dut) || promise.plies)
        return policy_new(state->rules, state->core.any_good_move ? 0 : promise.plies);
    if (!teach_fits(state->table, promise, error))
        return NULL;
    symmetry_find_folds(request->job, rules, state->table);
    return teach_smallest(request->job, state->table, promise, 0, error);
}

static char *law_words(const Core *core, const Policy *policy) {
    if (core->promise.plies)
        return g_strdup("lookahead");
    return g_strdup_printf("%d %s of lookahead and a decision tree of %u nodes%s", policy->plies,
                           policy->plies == 1 ? "ply" : "plies", policy->tree->len,
                           core->rules->folds.count ? ", on the folded state" : "");
}

/* The reference model has to list the game itself to judge a user's core. */
static bool model_can_judge(const StateCore *state, GError **error) {
    if (!state->table)
        return !state->assume_legal ||
               fail_input(error, "--assume-legal: with --plies the game is not listed, so no "
                                 "position is known to be live");
    g_auto(Census) census = table_census(state->table);
    return census.positions <= STATE_MOST_JUDGED ||
           fail_input(
               error,
               "--dut: your own core is judged in games of up to %d positions; --plies takes any",
               STATE_MOST_JUDGED);
}

/* How many states the model answers in a few seconds. It looks at a state's moves all at once. */
static size_t most_samples(const Rules *rules, int plies) {
    size_t samples = 1 << 19;
    for (int ply = 1; ply < plies; ply++)
        samples /= rules->moves;
    return samples + 1;
}

/* Takes the rules and the table. */
static Core *core_of(const Request *request, Rules *rules, Table *table, Promise promise,
                     GError **error) {
    static const CoreClass class = {STATE_CLASS, .model_file = model_file, .set_up = set_up,
                                    .referee = &module_referee, .clear = clear};
    ModuleCore *own = state_core_new(&class, sizeof *own, request, rules, table, promise);
    g_autoptr(Core) core = &own->state.core;
    const Module *module = rules_module(rules);
    if (!g_file_get_contents(module->path, &own->text, NULL, error))
        return NULL;
    size_t mark =
        g_str_has_prefix(own->text, TEXT_BYTE_ORDER_MARK) ? strlen(TEXT_BYTE_ORDER_MARK) : 0;
    core->source = (RulesSource){module->path, own->text + mark, game_file_is(module->path, ".sv"),
                                 module->instance, module->modules};
    if ((core->any_good_move && !model_can_judge(&own->state, error)) ||
        !(own->state.policy = make_policy(request, &own->state, error)))
        return NULL;
    core->most_samples = most_samples(rules, MAX(own->state.policy->plies, promise.plies));
    job_progress(request->job, "building the circuit");
    if (!(core->gates = policy_circuit(rules, own->state.policy,
                                       (Arch)option_number(request->options, &opt_arch), error)))
        return NULL;
    g_autofree char *law = law_words(core, own->state.policy);
    state_core_describe(&own->state, request, law);
    return g_steal_pointer(&core);
}

/* Sets the table, unless the promise needs none. */
static Rules *read_game(const Request *request, Promise *promise, Table **table, GError **error) {
    g_autoptr(Rules) rules = state_read_promise(request->options, promise, error)
                                 ? read_rules(request, !promise->plies, error)
                                 : NULL;
    if (!rules || !certificate_fits(request, rules, error) ||
        (!promise->plies && !(*table = symmetry_solve(request->job, (ModuleRules *)rules, error))))
        return NULL;
    return g_steal_pointer(&rules);
}

static Core *build(const Request *request, GError **error) {
    Promise promise;
    Table *table = NULL;
    Rules *rules = read_game(request, &promise, &table, error);
    return rules ? core_of(request, rules, table, promise, error) : NULL;
}

static bool derive(const Request *request, Result *result, GError **error) {
    Promise promise;
    Table *solved = NULL;
    g_autoptr(Rules) rules = read_game(request, &promise, &solved, error);
    g_autoptr(Table) table = solved;
    if (!rules)
        return false;
    result_say(result, "Rules of %s\n  %d bits of state, %d of move; %d %s.\n", rules->title,
               rules->input_bits, rules->output_bits - 1, rules->symmetries,
               rules->symmetries > 1 ? "symmetries" : "symmetry");
    json_put(result->json, "game", json_string(rules->title));
    json_put(result->json, "symmetries", json_integer(rules->symmetries));
    summary_begin(result);
    if (table)
        summary_table(table, result);
    if (table && !certificate_write(request, table, NULL, result, error))
        return false;
    if (!state_core_is_asked_about(request->options))
        return true;
    g_autoptr(Core) core =
        core_of(request, g_steal_pointer(&rules), g_steal_pointer(&table), promise, error);
    if (!core)
        return false;
    result_say(result, "\nThe %s law\n", option_text(request->options, &opt_state_law));
    policy_say(((StateCore *)core)->policy, result->text);
    return state_summarise(request, core, result, error);
}

static bool is_verilog(const char *argument) {
    return game_file_is(argument, ".v") || game_file_is(argument, ".sv");
}

const Game module_game = {
    .name = "RULES.v",
    .usage = "[--rules-top NAME] [--rules-param NAME=VALUE]: a rules module, in a .v or .sv file",
    .options = OPTIONS(&opt_rules_top, &opt_rules_param, STATE_OPTIONS),
    .recognise = is_verilog,
    .build = build,
    .derive = derive,
    .optimize = state_optimize,
};
