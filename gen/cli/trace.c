#include "cli/plan.h"

static bool takes(const GameType *type) {
    return type->trace != NULL;
}

static bool run(const Invocation *call, Result *result, GError **error) {
    g_auto(Plan) plan = {0};
    if (!plan_read_game(call, "a controller to trace", &plan, error))
        return false;
    if (!call->operands[1])
        return fail_input(error,
                          "too few arguments; usage: plygate trace nim HEAPS, such as 3,4,6");
    g_autofree char *position = g_strjoinv(" ", call->operands + 1);
    return plan.game.type->trace(&plan, position, result, error);
}

const Command trace_command = {
    .name = "trace",
    .operands = "nim HEAPS [options]",
    .summary = "show each clock cycle of Nim's controller on one board",
    .example = "plygate trace nim 3,4,6",
    .least = 1,
    .most = G_MAXINT,
    .options = OPTIONS(&opt_bits, &opt_schedule),
    .takes = takes,
    .run = run,
};
