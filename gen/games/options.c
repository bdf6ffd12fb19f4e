#include "games/options.h"

#include "base/error.h"
#include "hdl/options.h"
#include "net/net.h"
#include "optimize/abc.h"
#include "plygate/search.h"

static const char *const arch_names[] = {[ARCH_FPGA] = "fpga", [ARCH_AC0] = "ac0"};

const Option opt_arch = {
    .name = "arch",
    .choices = CHOICES(arch_names),
    .help = "two-input gates, or constant depth with any fan-in",
    .fallback = "fpga",
    .not_for = USE_DERIVE | USE_DUT,
};

static const char *const aim_names[] = {[AIM_AREA] = "area", [AIM_SPEED] = "speed"};

const Option opt_optimize = {
    .name = "optimize",
    .choices = CHOICES(aim_names),
    .help = "search for a better circuit, which may choose other moves as good",
    .not_for = USE_DERIVE | USE_DUT,
};

const Option opt_effort = {
    .name = "effort",
    .value = "E",
    .help = "--optimize: how long to search, in proportion",
    .fallback = "4",
    .least = 0,
    .most = 10000,
    .not_for = USE_DERIVE | USE_DUT,
};

const Option opt_levels = {
    .name = "levels",
    .value = "L",
    .help = "--optimize area: the most levels of the target's cells",
    .least = 1,
    .most = 10000,
    .not_for = USE_DERIVE | USE_DUT,
};

const Option opt_walkers = {
    .name = "walkers",
    .value = "N",
    .help = "--optimize: how many searches, which share the processors",
    .fallback = "2",
    .least = 1,
    .most = 256,
    .not_for = USE_DERIVE | USE_DUT,
};

const Option opt_resume = {
    .name = "resume",
    .value = "FILE",
    .help = "--optimize: go on from an earlier result's Verilog",
    .not_for = USE_DERIVE | USE_DUT,
};

const Option opt_assume_legal = {
    .name = "assume-legal",
    .help = "an input that is no live position may give any output",
    .not_for = USE_DERIVE,
};

const Option opt_target = {
    .name = "target",
    .choices = CHOICES(target_names),
    .help = "plain gates; an FPGA family's own LUTs; or gates of two inputs",
    .fallback = "generic",
    .not_for = USE_DERIVE | USE_DUT,
};

const Option opt_pipeline = {
    .name = "pipeline",
    .value = "S",
    .help = "register stages, which add `clk` and a latency of S",
    .fallback = "0",
    .least = 0,
    .most = 64,
    .not_for = USE_DERIVE | USE_PLAY | USE_DUT,
};

const Option opt_name = {
    .name = "name",
    .value = "MODULE",
    .help = "the top module, which also names the files",
    .not_for = USE_DERIVE | USE_PLAY | USE_DUT,
};

const Option opt_all_moves = {
    .name = "all-moves",
    .help = "add the output `good`: a bit for each move that keeps the guarantee",
    .not_for = USE_DERIVE | USE_PLAY | USE_DUT,
};

const Option *const core_options[] = {&opt_arch,     &opt_optimize,     &opt_effort,    &opt_levels,
                                      &opt_walkers,  &opt_assume_legal, &opt_all_moves, &opt_target,
                                      &opt_pipeline, &opt_name,         &opt_resume,    NULL};

const Option opt_guarantee = {
    .name = "guarantee",
    .choices = {guarantee_names, GUARANTEES},
    .help = "what the core must achieve (default: strong, or a named law's best)",
};

const Option opt_plays = {
    .name = "plays",
    .choices = {side_names, PLYGATE_EITHER + 1},
    .help = "the side at whose turns the guarantee binds",
    .fallback = "both",
};

const Option opt_plies = {
    .name = "plies",
    .value = "D",
    .help = "how many moves ahead a lookahead misses no win and allows no avoidable loss",
    .least = 1,
    .most = PLYGATE_MOST_PLIES,
};

bool read_promise(const Options *options, bool lookahead, Guarantee guarantee, Promise *promise,
                  GError **error) {
    bool ahead = option_given(options, &opt_plies);
    *promise = (Promise){
        (Guarantee)option_number_or(options, &opt_guarantee, ahead ? GUARANTEE_LEGAL : guarantee),
        (PlygateSide)option_number(options, &opt_plays),
        (int)option_number_or(options, &opt_plies, 0)};
    if (!lookahead && !option_given(options, &opt_dut))
        return options_forbid(options, OPTIONS(&opt_plies), "this law; it is for --law lookahead",
                              NULL, error);
    if (lookahead && !options_require(options, OPTIONS(&opt_plies), "--law lookahead", error))
        return false;
    if (ahead && promise->guarantee != GUARANTEE_LEGAL)
        return fail_input(error,
                          "--guarantee %s: --plies solves nothing, and so is only legal; --law "
                          "derived has any guarantee",
                          guarantee_names[promise->guarantee]);
    return !ahead || options_forbid(options, OPTIONS(&opt_plays),
                                    "--plies, which binds at both sides' turns", NULL, error);
}

void describe_promise(Promise promise, GString *notes, json_t *facts) {
    json_put(facts, "guarantee", json_string(guarantee_names[promise.guarantee]));
    if (promise.plays != PLYGATE_EITHER) {
        g_string_append_printf(notes, "That binds only at the %s side's turns.\n",
                               side_names[promise.plays]);
        json_put(facts, "plays", json_string(side_names[promise.plays]));
    }
    if (promise.plies) {
        g_string_append_printf(
            notes,
            "It looks %d %s ahead: it misses no win within that, and allows no "
            "loss within it that\nit could avoid. Beyond that it may be beaten.\n",
            promise.plies, promise.plies > 1 ? "plies" : "ply");
        json_put(facts, "plies", json_integer(promise.plies));
    }
}
