#include "cli/plan.h"

static bool takes(const GameType *type) {
    return type->sweep != NULL;
}

static bool run(const Invocation *call, Result *result, GError **error) {
    g_auto(Plan) plan = {0};
    if (!plan_read_game(call, "depth bounds", &plan, error) ||
        !options_require(call->options, OPTIONS(&opt_output), "sweep", error) ||
        !check_output(call, error))
        return false;
    g_autoptr(GArray) files = plan.game.type->sweep(&(Request){call->job, &plan}, result, error);
    return files && write_output(call, files, result, error);
}

const Command sweep_command = {
    .name = "sweep",
    .operands = "nim [--heaps MOST, by default 256] [--bits B, by default 8] -o DIR",
    .summary = "plot Nim's depth and gate count against the number of heaps",
    .example = "plygate sweep nim --heaps 256 --bits 8 -o out",
    .least = 1,
    .most = 1,
    .options = OPTIONS(&opt_heaps, &opt_bits, &opt_output),
    .takes = takes,
    .run = run,
};
