#include "emit/formats.h"
#include "emit/plot.h"
#include "games/nim/paper/paper.h"
#include "net/depth.h"

static const NimCircuit circuits[] = {NIM_POLICY, NIM_READOUT, NIM_RESTORE, NIM_TICK, NIM_DIRECT};

typedef struct {
    Chart charts[2]; /* depth and gates */
    GString *table;
    Result *result;
} Sweep;

static void measure(Sweep *sweep, int series, int point, int bits) {
    NimShape shape = {sweep->charts[0].x[point], bits, circuits[series]};
    const char *name = nim_circuit_names[shape.circuit];
    int bound = nim_depth_bound(shape.circuit);
    g_autoptr(Net) net = nim_build(&shape, bound ? ARCH_AC0 : ARCH_FPGA);
    g_auto(Depth) depth = depth_measure(net);
    sweep->charts[0].series[series].name = sweep->charts[1].series[series].name = name;
    sweep->charts[0].series[series].bound = bound;
    sweep->charts[0].series[series].y[point] = depth.depth;
    sweep->charts[1].series[series].y[point] = (double)depth.gates;
    json_t *row = json_pack("{s:s, s:i, s:i, s:s, s:I, s:i}", "circuit", name, "heaps", shape.heaps,
                            "bits", bits, "model", depth_model(net), "gates",
                            (json_int_t)depth.gates, "depth", depth.depth);
    g_string_append_printf(sweep->table, "%s,%d,%d,%s,%zu,%d,", name, shape.heaps, bits,
                           depth_model(net), depth.gates, depth.depth);
    if (bound) {
        int layers = threshold_layers(net);
        json_put(row, "bound", json_integer(bound));
        json_put(row, "threshold_layers", json_integer(layers));
        g_string_append_printf(sweep->table, "%d,%d,%d\n", bound, layers, 2 * bound + 2);
    } else {
        g_string_append(sweep->table, ",,\n");
    }
    json_push(json_object_get(sweep->result->json, "rows"), row);
    result_say(sweep->result, " %5d", depth.depth);
}

GArray *sweep_nim(Job *job, int most_heaps, int bits, Result *result) {
    g_autofree char *x_title = g_strdup_printf("heaps of %d bits", bits);
    Chart chart = {"Depth: ac0, and aig for direct", x_title, false, 0, G_N_ELEMENTS(circuits)};
    result_say(result, "%-14s", "depth at heaps");
    for (int heaps = 2; heaps < 2 * most_heaps; heaps *= 2) {
        chart.x[chart.points++] = MIN(heaps, most_heaps);
        result_say(result, " %5d", MIN(heaps, most_heaps));
    }
    Sweep sweep = {
        {chart, chart},
        g_string_new(
            "circuit,heaps,bits,model,gates,depth,bound,threshold_layers,threshold_bound\n"),
        result};
    sweep.charts[1].title = "Gates";
    sweep.charts[1].logarithmic = true;
    json_put(result->json, "rows", json_array());
    for (int series = 0; series < chart.count; series++) {
        job_progress(job, "building %s", nim_circuit_names[circuits[series]]);
        result_say(result, "\n%-14s", nim_circuit_names[circuits[series]]);
        for (int point = 0; point < chart.points; point++)
            measure(&sweep, series, point, bits);
    }
    result_say(result, "\n");
    GArray *files = folder_files_new();
    folder_files_add(files, g_strdup("nim_sweep.csv"), sweep.table);
    folder_files_add(files, g_strdup("nim_sweep.svg"), plot_emit(sweep.charts, 2));
    return files;
}
