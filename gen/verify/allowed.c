/* Checks the emitted file against a behavioural Verilog specification of the game's rules, which
 * the core was not built from. Yosys turns the specification into a netlist. If the game was
 * solved, that netlist is solved separately and the core is evaluated at each of its positions.
 * Otherwise ABC proves the core's guarantee.
 *
 * A specification has the ports of a rules module (see rules/netlist.h), and also these:
 *
 *     output opening     the state at which play begins
 *     output question    the core's inputs at `state`
 *     input  answer      the core's outputs
 *     output valid, chosen    whether they name a move at `state`, and which
 *
 * A user's rules module is its own specification. It is read again, without its symmetries. */
#include "base/bits.h"
#include "base/error.h"
#include "contract/law.h"
#include "contract/obligations.h"
#include "contract/source.h"
#include "emit/verilog.h"
#include "net/eval.h"
#include "net/instance.h"
#include "rules/netlist.h"
#include "solve/solve.h"
#include "verify/context.h"
#include "verify/sat.h"

#include <inttypes.h>

static void append_source(GString *text, const Contract *contract) {
    source_append_instance(text, contract, "state", "move");
    g_string_append(
        text,
        "    assign {turn, result, legal, next} = {rules_turn, rules_result, rules_legal, "
        "rules_next};\n"
        "    assign {assumed, opening, question, chosen, valid} = {1'b1, state, state, answer};\n");
}

static GString *specification_text(const Contract *contract,
                                   const RulesSpecification *specification) {
    const Rules *rules = contract->rules;
    int state = specification->state_bits, move = index_width((int)specification->moves);
    const struct {
        const char *direction, *name;
        int width;
    } ports[] = {
        {"input", "state", state},
        {"input", "move", move},
        {"output", "turn", 1},
        {"output", "result", 2},
        {"output", "legal", 1},
        {"output", "next", state},
        {"output", "assumed", 1},
        {"output", "opening", state},
        {"output", "question", rules->input_bits},
        {"input", "answer", rules->output_bits},
        {"output", "valid", 1},
        {"output", "chosen", move},
    };
    GString *text = g_string_new(NULL);
    verilog_open(text, "The game's rules, and their mapping to the core's ports.");
    g_string_append(text, "module plygate_rules (");
    for (size_t p = 0; p < G_N_ELEMENTS(ports); p++)
        g_string_append_printf(text, "%s\n    %s wire [%d:0] %s", p ? "," : "", ports[p].direction,
                               ports[p].width - 1, ports[p].name);
    g_string_append_printf(text, "\n);\n%s", specification->body->str);
    for (size_t p = 0; !contract->game->source.path && p < G_N_ELEMENTS(ports); p++)
        g_string_append_printf(text, "%s\n        .%s(%s)", p ? "," : "", ports[p].name,
                               ports[p].name);
    if (contract->game->source.path)
        append_source(text, contract);
    else
        g_string_append(text, "\n    );\n");
    verilog_close(text);
    return text;
}

static Net *read_specification(const VerifyContext *context,
                               const RulesSpecification *specification, GError **error) {
    const Runner *runner = &context->runner;
    g_autoptr(GString) text = specification_text(context->contract, specification);
    job_progress(runner->job, "Yosys is building %s", specification->file);
    if (!runner_write(runner, "plygate-rules.v", text->str, -1, error))
        return NULL;
    if (context->rules)
        return context_read_rules(context, error);
    g_autofree char *file = g_path_get_basename(specification->file);
    g_autofree char *reading =
        g_strdup_printf("read_verilog -defer lookup.v %s plygate-rules.v\n", file);
    return runner_unpack(runner, specification->file, error) &&
                   runner_unpack(runner, "rtl/lookup.v", error) &&
                   tool_run_yosys(runner, reading, "formal/rules.ys", error)
               ? context_read_aiger(context, "rules.aag", error)
               : NULL;
}

/* Wraps the circuit so that it reads the specification's state and outputs its move numbers. The
 * output `question` shows the circuit's own inputs. */
static Net *adapt(const Rules *rules, const Net *circuit, const Net *module) {
    Net *net = net_new(ARCH_FPGA);
    Bus state = net_input(net, "state", net_find_port(module, "state")->bus.width), both = {0};
    Bus question = net_instance_ports(net, module, PORTS("state"), state, PORTS("question"));
    bus_extend(net, &both, state);
    bus_extend(net, &both,
               net_instance_ports(net, circuit, rules->inputs, question, rules->outputs));
    Bus move =
        net_instance_ports(net, module, PORTS("state", "answer"), both, PORTS("valid", "chosen"));
    net_output_bit(net, "valid", move.bit[0]);
    net_output(net, "move", bus_slice(move, 1, move.width - 1));
    net_output(net, "question", question);
    if (net_find_port(circuit, "winning"))
        net_output(net, "winning",
                   net_instance_ports(net, circuit, rules->inputs, question, PORTS("winning")));
    net_sweep(net);
    return net;
}

typedef struct {
    const VerifyContext *context;
    const char *file;
    NetlistRules *netlist;
    const Net *adapted;
    Check *check;
    bool same_states;
} Comparison;

/* `at` has the port `state`. The failure is shown on the core's own ports. */
static void show_failure(const Comparison *c, const PortValues *at, const char *fault) {
    const Rules *rules = c->context->contract->rules;
    g_autoptr(PortValues) adapted = values_new(c->adapted), own = values_new(c->context->circuit);
    g_autofree uint64_t *inputs = g_new0(uint64_t, words_for(rules->input_bits));
    values_take(adapted, at);
    values_evaluate(adapted);
    values_get_row(adapted, PORTS("question"), inputs);
    values_set_row(own, rules->inputs, inputs);
    values_evaluate(own);
    check_conclude(c->check, CHECK_FAILED, "by %s, %s", c->file, fault);
    check_witness(c->check, own, NULL, NULL);
}

static bool explain_miter(const Comparison *c, const Miter *miter, GError **error) {
    g_autoptr(PortValues) values = values_new(miter->net);
    if (!sat_witness(&c->context->runner, values, error))
        return false;
    for (guint k = 0; k < miter->statements->len; k++)
        if (values_bit(values, net_find_port(miter->net, "broken"), (int)k)) {
            g_autofree char *fault =
                g_strconcat("it is false that ", miter->statements->pdata[k], NULL);
            show_failure(c, values, fault);
            return true;
        }
    return fail_undecided(error, "ABC's counterexample shows no fault");
}

/* Marks the check as failed if an obligation does not hold. */
static bool prove_obligations(const Comparison *c, Obligations owed, GError **error) {
    const Runner *runner = &c->context->runner;
    g_auto(Miter) miter = {0};
    job_progress(runner->job, "unrolling %s", c->file);
    if (!miter_build(&c->netlist->rules, c->adapted, owed, runner->deadline, &miter, error))
        return false;
    g_autoptr(Net) any = net_new(ARCH_FPGA);
    Bus state = net_input(any, "state", c->netlist->state_bits);
    net_output_bit(
        any, "broken",
        net_any(any, net_instance_ports(any, miter.net, PORTS("state"), state, PORTS("broken"))));
    bool broken = false;
    if (!sat_solve_net(runner, any, &broken, error))
        return false;
    c->check->cases += broken ? 0 : miter.statements->len;
    return !broken || explain_miter(c, &miter, error);
}

static bool prove_by_abc(const Comparison *c, GError **error) {
    Promise promise = c->context->contract->promise;
    Obligations owed = {
        .legal = true, .win_plies = MAX(promise.plies, 1), .loss_plies = promise.plies};
    c->netlist->may_be_stuck = c->context->rules && netlist_rules_can_be_stuck(c->netlist);
    if (!prove_obligations(c, owed, error))
        return false;
    g_autofree char *name = promise_name(promise);
    if (c->check->status != CHECK_FAILED)
        check_conclude(c->check, CHECK_PROVED, "%s, by the rules in %s", name, c->file);
    return true;
}

static GArray *opening_of(const NetlistRules *netlist) {
    GArray *starts = g_array_set_size(rules_new_states(&netlist->rules), 1);
    g_autoptr(PortValues) values = values_new(netlist->module);
    values_evaluate(values);
    values_get_row(values, PORTS("opening"), states_at(&netlist->rules, starts, 0));
    return starts;
}

/* The two independent descriptions of the rules must give the same game. */
static bool same_game(const Solution *own, const Solution *specified, GError **error) {
    g_auto(Census) a = list_census(solution_list(own)), b = list_census(solution_list(specified));
    return (a.positions == b.positions && a.outcome == b.outcome &&
            a.longest_win == b.longest_win && memcmp(a.live, b.live, sizeof a.live) == 0) ||
           fail_undecided(error,
                          "the rules give %" PRIu64 " positions and %s gives %" PRIu64
                          ", or their values differ",
                          a.positions, solution_list(specified)->rules->title, b.positions);
}

static bool prove_by_play(const Comparison *c, GError **error) {
    const Contract *contract = c->context->contract;
    netlist_rules_prepare(c->netlist, c->same_states
                                          ? contract->rules->listing->starts(contract->rules)
                                          : opening_of(c->netlist));
    g_autoptr(Solution) solution =
        solve(c->check->job, &c->netlist->rules, "`law` still applies", error);
    if (!solution || !same_game(contract->solution, solution, error))
        return false;
    Check played = contract_check(contract, c->check->name, c->check->job, c->check->deadline);
    played.show = NULL;
    g_autofree char *shown = law_prove_by_play(solution, contract->promise, c->adapted, &played);
    c->check->cases = played.cases;
    if (played.status == CHECK_FAILED) {
        PortValues last = cases_at(played.replay, played.replay->count - 1);
        show_failure(c, &last, played.detail);
    } else if (shown) {
        g_autofree char *name = promise_name(contract->promise);
        check_conclude(c->check, CHECK_PROVED, "%s in the game of %s, solved on its own", name,
                       c->file);
    } else {
        check_conclude(c->check, CHECK_UNDECIDED, "%s", played.detail);
    }
    check_clear(&played);
    return true;
}

bool check_allowed_moves(const VerifyContext *context, Check *check, GError **error) {
    const Contract *contract = context->contract;
    g_autoptr(GString) body = g_string_new(NULL);
    RulesSpecification specification = {.body = body};
    g_autofree char *own = contract->game->source.path
                               ? g_filename_display_basename(contract->game->source.path)
                               : NULL;
    if (own)
        specification = (RulesSpecification){own, body, contract->rules->input_bits,
                                             contract->rules->moves, true};
    else
        contract->game->class->specify_rules(contract, &specification);
    g_autoptr(Net) module = read_specification(context, &specification, error);
    if (!module)
        return false;
    g_auto(NetlistRules) netlist = {0};
    netlist_rules_init(&netlist, specification.file, module, specification.moves);
    g_autoptr(Net) adapted = adapt(contract->rules, context->circuit, module);
    Comparison comparison = {context, specification.file,       &netlist, adapted,
                             check,   specification.same_states};
    /* Only a rules module says what the outputs must be on every input. */
    if (own && !contract->live_only &&
        !prove_obligations(&comparison, (Obligations){.safe = true}, error))
        return false;
    return check->status == CHECK_FAILED ||
           (contract->solution ? prove_by_play : prove_by_abc)(&comparison, error);
}
