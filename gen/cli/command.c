#include "cli/command.h"

const Option opt_output = {"output", "DIR", "the folder to write", .letter = 'o'};
const Option opt_force = {
    "force",
    .help =
        "replace output files that were edited or that plygate did not write, but never an input"};
const Option opt_timeout = {"timeout", "SECONDS",
                            "the time allowed to each check, or to a run of other tools; if given, "
                            "it also limits the solving of a game",
                            "600"};
const Option opt_max_depth = {"max-depth", "D", "exit 1 if the depth is greater", .most = INT32_MAX,
                              .not_for = USE_DUT};
const Option opt_help = {"help", .help = "print this help", .letter = 'h'};

extern const Command gen_command, verify_command, derive_command, fpga_command, depth_command,
    play_command, trace_command, sweep_command, check_command, doctor_command;

const Command *const command_table[] = {
    &gen_command,  &verify_command, &derive_command, &fpga_command,  &depth_command,
    &play_command, &trace_command,  &sweep_command,  &check_command, &doctor_command,
    NULL};

static void merge_command(const Option ***list, const Command *command) {
    if (command->uses)
        option_list_merge(list, game_options, command->uses);
    option_list_merge(list, command->options, 0);
    if (option_listed(command->options, &opt_output) ||
        option_listed(command->options, &opt_certificate))
        option_list_merge(list, OPTIONS(&opt_force), 0);
    option_list_merge(list, OPTIONS(&opt_json, &opt_help), command->uses);
}

const Option **command_options(const Command *command) {
    const Option **list = NULL;
    for (const Command *const *row = command_table; *row; row++)
        if (!command || *row == command)
            merge_command(&list, *row);
    return list;
}

bool command_limit_derivation(const Invocation *call, GError **error) {
    if (!call->command->uses || !option_given(call->options, &opt_timeout))
        return true;
    double seconds = 0;
    if (!option_seconds(call->options, &opt_timeout, &seconds, error))
        return false;
    job_set_deadline(call->job, deadline_after(seconds));
    return true;
}
