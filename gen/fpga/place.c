#include "fpga/place.h"

#include "base/error.h"

static json_t *run_nextpnr(const Placer *placer, const char *const *more, GError **error) {
    const Runner *runner = placer->runner;
    const Device *device = placer->device;
    g_autofree char *chip = g_strconcat("--", device->chip, NULL);
    g_autofree char *mhz = g_strdup_printf("%d", placer->mhz);
    g_autoptr(GString) pins = device_pins(device);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "nextpnr-ice40", chip, "--package", device->package, "--json",
                            "design.json", "--report", "placed.json", "--timing-allow-fail", NULL);
    if (placer->mhz)
        g_strv_builder_add_many(builder, "--freq", mhz, NULL);
    if (device->mhz)
        g_strv_builder_add_many(builder, "--pcf", "design.pcf", NULL);
    g_strv_builder_addv(builder, (const char **)more);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    int status = 0;
    if (!runner_write(runner, "design.pcf", pins->str, -1, error) ||
        !tool_run(runner, (const char *const *)argv, "nextpnr.log", &status, error))
        return NULL;
    if (status == 0)
        return runner_read_json(runner, "placed.json", error);
    g_autofree char *line = tool_complaint(runner, "nextpnr.log");
    if (g_regex_match_simple("(unable|failed) to (place|route|find)", line, G_REGEX_CASELESS, 0))
        fail_check(error, "the design does not fit the %s: %.300s", device->title, line);
    else
        fail_undecided(error, "nextpnr-ice40 exited with %d: %.300s", status, line);
    return NULL;
}

static bool read_usage(json_t *report, const char *cell, Usage *usage, GError **error) {
    return json_unpack(report, "{s:{s:{s:I, s:I}}}", "utilization", cell, "used", &usage->used,
                       "available", &usage->available) == 0 ||
           fail_undecided(error, "nextpnr's report has no count of %s", cell);
}

bool place_count_cells(const Placer *placer, Usage *logic_cells, Usage *block_rams,
                       GError **error) {
    job_progress(placer->runner->job, "nextpnr is packing the cells");
    g_autoptr(json_t) report = run_nextpnr(placer, ARGV("--pack-only"), error);
    return report && read_usage(report, "ICESTORM_LC", logic_cells, error) &&
           read_usage(report, "ICESTORM_RAM", block_rams, error);
}

bool place_and_route(const Placer *placer, int seed, double *mhz, GError **error) {
    g_autofree char *number = g_strdup_printf("%d", seed), *file = g_strdup_printf("%d.asc", seed);
    job_progress(placer->runner->job, "nextpnr is placing and routing, with seed %d", seed);
    g_autoptr(json_t) report = run_nextpnr(placer, ARGV("--seed", number, "--asc", file), error);
    const json_t *clock = json_object_iter_value(json_object_iter(json_object_get(report, "fmax")));
    *mhz = json_number_value(json_object_get(clock, "achieved"));
    return report && (*mhz > 0 || fail_undecided(error, "nextpnr's report has no clock"));
}

bool place_pack(const Placer *placer, int seed, GError **error) {
    g_autofree char *file = g_strdup_printf("%d.asc", seed);
    return tool_run(placer->runner, ARGV("icepack", file, "design.bin"), "icepack.log", NULL,
                    error);
}
