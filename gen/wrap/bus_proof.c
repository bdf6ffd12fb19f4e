#include "base/builtin.h"
#include "base/error.h"
#include "wrap/checks.h"
#include "wrap/referee.h"

#define RULE "rule_"

enum { INDUCTION_STEPS = 4, SEARCH_STEPS = 12 };

/* Reads MODULE_PART.v as plygate_dut, and its rules as the top. The `free` instances in it lose
 * their insides, so that they may give anything at any time. */
static GString *reading(const Contract *contract, const char *part, const char *library,
                        const char *free, const char *defines) {
    const char *module = contract->module;
    GString *script = g_string_new(NULL);
    g_string_printf(script,
                    "read_verilog -lib %s_%s.v\nread_verilog %s_%s.v\n"
                    "rename %s_%s plygate_dut\nread_verilog %s %s_rules.v\n"
                    "select -set free_instances %s\n%s",
                    module, library, module, part, module, part, defines, part, free,
                    builtin_text("formal/wrapper_rules.ys"));
    return script;
}

/* Any rules that only a search core has come last in the file. */
static int count_rules(const char *resource, bool searches) {
    const char *text = builtin_text(resource);
    const char *end = searches ? NULL : strstr(text, "`ifndef SEARCHES");
    int rules = 0;
    for (const char *at = text; (at = strstr(at, "assign " RULE)) && (!end || at < end); at++)
        rules++;
    return rules;
}

/* Names the rule that is first low in Yosys's waveform, which is WaveJSON. */
static bool name_broken_rule(const Runner *runner, Check *check, GError **error) {
    g_autoptr(json_t) waves = runner_read_json(runner, "broken.json", error);
    if (!waves)
        return false;
    const char *broken = NULL;
    size_t index = 0, earliest = SIZE_MAX;
    const json_t *signal = NULL;
    json_array_foreach (json_object_get(waves, "signal"), index, signal) {
        const char *name = json_text_at(signal, "name"), *wave = json_text_at(signal, "wave");
        const char *low = g_str_has_prefix(name, RULE) ? strchr(wave, '0') : NULL;
        if (low && (size_t)(low - wave) < earliest) {
            earliest = (size_t)(low - wave);
            broken = name + strlen(RULE);
        }
    }
    if (!broken)
        return fail_undecided(error, "Yosys's counterexample breaks no rule");
    g_autofree char *words = g_strdelimit(g_strdup(broken), "_", ' ');
    check_conclude(check, CHECK_FAILED, "in clock %zu it breaks the rule: %s", earliest, words);
    return true;
}

/* A failed induction shows nothing, so a fault is then sought from the reset on. With
 * `searches`, the file has further rules, and an invariant that makes them inductive. */
static bool prove(VerifyContext *context, const char *part, const GString *script, bool searches,
                  const char *claim, Check *check, GError **error) {
    const Runner *runner = &context->runner;
    g_autofree char *resource = g_strdup_printf("formal/%s_rules.v", part);
    g_autofree char *induction =
        g_strdup_printf("%ssat -set assumed 1 -prove holds 1%s -tempinduct -maxsteps %d -verify\n",
                        script->str, searches ? " -prove invariant 1" : "", INDUCTION_STEPS);
    g_autofree char *search =
        g_strdup_printf("%ssat -set assumed 1 -prove holds 1 -tempinduct-baseonly -maxsteps %d "
                        "-show-ports -dump_json broken.json -dump_vcd %s_failure.vcd\n",
                        script->str, SEARCH_STEPS, part);
    int status = 0;
    job_progress(runner->job, "Yosys is proving the rules of %s_%s", context->contract->module,
                 part);
    if (!runner_unpack(runner, resource, error) ||
        !tool_try_yosys(runner, induction, NULL, &status, error))
        return false;
    if (status == 0) {
        check->cases = (uint64_t)count_rules(resource, searches);
        check_conclude(check, CHECK_PROVED, "%s", claim);
        return true;
    }
    if (!runner_write(runner, "broken.json", "", 0, error) ||
        !tool_run_yosys(runner, search, NULL, error))
        return false;
    g_autofree char *found = runner_read(runner, "broken.json", NULL, error);
    if (found && !*found)
        return fail_undecided(error, "the induction fails, but no rule is broken within %d clocks",
                              SEARCH_STEPS);
    return found && name_broken_rule(runner, check, error);
}

bool prove_engine(VerifyContext *context, Check *check, GError **error) {
    g_autoptr(Referee) referee = referee_new(context->contract, error);
    if (!referee)
        return false;
    bool searches = referee_player_searches(context->contract);
    g_autofree char *defines =
        g_strdup_printf("-DSTATE_BITS=%d -DMOVE_BITS=%d%s", referee->state_bits, referee->move_bits,
                        searches ? " -DSEARCHES" : "");
    g_autoptr(GString) script = reading(context->contract, "engine", "referee",
                                        "plygate_dut/referee plygate_dut/player", defines);
    g_autofree char *claim = g_strconcat(
        "by induction: it makes only legal moves, and an illegal one changes nothing",
        searches ? "; it holds the position for a search of any length, and waits for its end" : "",
        NULL);
    return prove(context, "engine", script, searches, claim, check, error);
}

bool prove_bus(const BusKind *bus, VerifyContext *context, Check *check, GError **error) {
    g_autoptr(GString) script = reading(context->contract, bus->name, "engine",
                                        "plygate_dut/registers plygate_dut/engine", "");
    g_autofree char *claim = g_strdup_printf(
        "by induction: it keeps to %s, and each transfer reaches its register once", bus->title);
    return prove(context, bus->name, script, false, claim, check, error);
}
