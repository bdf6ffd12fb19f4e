#include "base/error.h"
#include "wrap/checks.h"
#include "wrap/engine.h"
#include "wrap/template.h"

#include <inttypes.h>

enum { MOST_UNOPTIMISED_CYCLES = 20000 }; /* of a move; beyond it, optimising the C++ pays */

static bool write_bench(const BusKind *bus, const VerifyContext *context, const Referee *referee,
                        GError **error) {
    const Contract *contract = context->contract;
    g_autofree char *ports = bus_port_lines(bus), *connections = bus_connection_lines(bus);
    g_autoptr(GString) rules = g_string_new(NULL);
    contract->game->class->referee->specify(contract, referee, rules);
    g_autoptr(GString) bench = template_open("sim/bus_games.v.in", referee);
    template_fill(bench, "BUS", "%s", bus->name);
    template_fill(bench, "PORTS", "%s", ports);
    template_fill(bench, "CONNECTIONS", "%s", connections);
    template_fill(bench, "GOOD_PORT", "%s", referee_player_has_good(contract) ? ", .good()" : "");
    template_fill(bench, "RULES", "%s", rules->str);
    return runner_write(&context->runner, "plygate-games.v", bench->str, -1, error);
}

/* What sim/bus_games.cpp has to know of this core. */
static bool write_settings(const BusKind *bus, const VerifyContext *context, const Referee *referee,
                           GError **error) {
    const Contract *contract = context->contract;
    g_autofree char *macro = g_ascii_strup(contract->module, -1);
    g_autofree char *bus_macro = g_ascii_strup(bus->name, -1);
    g_autofree char *text = g_strdup_printf(
        "#define %s_READ(base, offset) ((void)(base), bus_read(offset))\n"
        "#define %s_WRITE(base, offset, value) ((void)(base), bus_write(offset, value, 15))\n"
        "#include \"%s.h\"\n"
        "#define CALL(name) %s_##name\n#define MAP(name) %s_##name\n#define ON_%s\n"
        "const uint64_t most_clocks = %" PRIu64 ";\n"
        "const bool keeps_start_value = %d, keeps_every_value = %d, scans = %d, searches = %d;\n",
        macro, macro, contract->module, contract->module, macro, bus_macro,
        engine_most_clocks(contract, referee), contract->promise.guarantee >= GUARANTEE_WEAK,
        contract->promise.guarantee >= GUARANTEE_STRONG, engine_scans(contract, referee),
        referee_player_searches(contract));
    return runner_write(&context->runner, "plygate-games.h", text, -1, error);
}

static bool build(const BusKind *bus, const VerifyContext *context, const char *folder,
                  GError **error) {
    const Runner *runner = &context->runner;
    const Contract *contract = context->contract;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "verilator", "--cc", "--exe", "--prefix", "Vgames", "--Mdir",
                            folder, "--top-module", "plygate_games", "--output-split-cfuncs", "500",
                            "--unroll-count", "8192", "-Wno-fatal", "-Wno-lint", "-Wno-style",
                            "+1364-2005ext+v", "plygate-games.v", "bus_games.cpp", NULL);
    if (referee_player_searches(contract))
        g_strv_builder_add(words, "-DPLYGATE_SEARCHES");
    for (const char *const *part = ARGV(bus->name, "engine", "referee"); *part; part++) {
        g_autofree char *name = g_strdup_printf("%s_%s.v", contract->module, *part);
        g_strv_builder_add(words, name);
    }
    for (const char *const *file = contract->game->class->referee->files; file && *file; file++) {
        g_autofree char *name = g_path_get_basename(*file);
        if (!runner_unpack(runner, *file, error))
            return false;
        g_strv_builder_add(words, name);
    }
    for (const char *const *file =
             ARGV("sim/bus_games.cpp", "sim/bus_judge.hpp", "sim/bus_master.hpp");
         *file; file++)
        if (!runner_unpack(runner, *file, error))
            return false;
    g_auto(GStrv) argv = g_strv_builder_end(words);
    g_autofree char *jobs = g_strdup_printf("-j%u", g_get_num_processors());
    job_progress(runner->job, "Verilator is compiling %s_%s", contract->module, bus->name);
    return context_compile(context, (const char *const *)argv, "games-verilator.log", error) &&
           tool_run(runner,
                    ARGV("make", "-C", folder, "-f", "Vgames.mk", jobs, "CURDIR=.",
                         "OPT_GLOBAL=-O0",
                         contract->most_cycles > MOST_UNOPTIMISED_CYCLES ? "OPT_FAST=-O1"
                                                                         : "OPT_FAST=-O0"),
                    "games-make.log", NULL, error);
}

static bool conclude(const json_t *verdict, bool searches, Check *check, GError **error) {
    const char *fault = NULL;
    json_int_t games = 0, moves = 0, refused = 0, resets = 0, valued = 0;
    if (json_unpack((json_t *)verdict, "{s:s, s:I, s:I, s:I, s:I, s:I}", "fault", &fault, "games",
                    &games, "moves", &moves, "refused", &refused, "resets", &resets, "valued",
                    &valued) != 0)
        return fail_undecided(error, "the simulation gave no verdict");
    check->cases = (uint64_t)games;
    g_autofree char *scale = g_strdup_printf(
        "; %lld games began near their end, and %lld were played to it; %lld searches finished, "
        "and %lld were interrupted",
        json_integer_at(verdict, "late"), json_integer_at(verdict, "ended"),
        json_integer_at(verdict, "searched"), json_integer_at(verdict, "interrupted"));
    if (*fault)
        check_conclude(check, CHECK_FAILED, "game %lld: %s", games, fault);
    else
        check_conclude(check, CHECK_PASSED,
                       "against the written rules: %lld moves, %lld more refused, %lld resets; "
                       "%lld replies held to the game's value%s",
                       moves, refused, resets, valued, searches ? scale : "");
    return true;
}

bool play_over_bus(const BusKind *bus, VerifyContext *context, Check *check, GError **error) {
    const Runner *runner = &context->runner;
    g_autoptr(Referee) referee = referee_new(context->contract, error);
    g_autofree char *folder = g_strconcat("verilated-", bus->name, NULL);
    if (!referee || !write_bench(bus, context, referee, error) ||
        !write_settings(bus, context, referee, error) || !build(bus, context, folder, error))
        return false;
    g_autofree char *program = g_build_filename(runner->folder, folder, "Vgames", NULL);
    g_autofree char *seed = g_strdup_printf("%u", context->seed);
    g_autofree char *file = g_strdup_printf("games-%s.json", bus->name);
    g_autofree char *path = g_strconcat(FROM_SIMULATION, file, NULL);
    job_progress(runner->job, "Verilator is playing games over %s", bus->title);
    if (!context_simulate(context, ARGV(program, seed, path), "games.log", NULL, error))
        return false;
    g_autoptr(json_t) verdict = runner_read_json(runner, file, error);
    return verdict && conclude(verdict, referee_player_searches(context->contract), check, error);
}
