/* A strategy builder needs only its own file and a row in the table. The table here replaces the
 * program's, and its one builder has no reference model, so the contract judges its moves. */
#include "cli/help.h"
#include "support.h"
#include "verify/verify.h"

static Net *take_a_win(const Contract *contract, Arch arch, GError **error) {
    g_autoptr(Policy) policy = policy_new(contract->rules, 1);
    return policy_circuit(contract->rules, policy, arch, error);
}

/* It claims whatever is asked, though it only takes a win when it sees one. */
static Strategy *derive(const Request *request, Game *game G_GNUC_UNUSED,
                        GError **error G_GNUC_UNUSED) {
    static const StrategyClass class = {take_a_win};
    Strategy *strategy = strategy_new(&class, sizeof *strategy, request->plan->promise);
    strategy->title = g_strdup("greed");
    strategy->any_good_move = true;
    return strategy;
}

static const Builder greedy_builder = {"greedy", "take a win", GAMES_LINE | GAMES_MODULE,
                                       .needs_solution = builder_always_solves, .derive = derive};

const Builder *const builder_table[] = {&greedy_builder, NULL};

static ExitStatus verdict_on(const char *words) {
    g_autoptr(Core) core = core_from_words(words);
    g_autoptr(GString) verilog = core_verilog(core), text = g_string_new(NULL);
    g_autoptr(json_t) json = json_object();
    Result result = {text, json, EXIT_HOLDS};
    VerifyPlan plan = {.wanted = 1 << VERIFY_BENCH | 1 << VERIFY_LAW, .seed = 1, .seconds = 300};
    g_assert_true(verify_circuit(&test_job, core->contract, &(CircuitFiles){verilog->str}, &plan,
                                 &result, NULL));
    return result.status;
}

static void its_cores_are_judged(void) {
    g_assert_cmpint(verdict_on("tictactoe --law greedy --guarantee legal --pipeline 1"), ==,
                    EXIT_HOLDS);
    g_assert_cmpint(verdict_on("tictactoe --law greedy --guarantee strong"), ==, EXIT_FAILED);
}

static void help_offers_it(void) {
    g_autoptr(GString) text = g_string_new(NULL);
    help_command(command_table[0], text);
    g_assert_nonnull(strstr(text->str, "take a win"));
    help_completion(text);
    g_assert_nonnull(strstr(text->str, "gen:*:--law:*) offer='greedy'"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/builders/judged", its_cores_are_judged);
    g_test_add_func("/builders/help", help_offers_it);
    return g_test_run();
}
