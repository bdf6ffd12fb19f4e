#include "base/error.h"
#include "hdl/data_files.h"
#include "hdl/simulation.h"

#define BENCH "plygate_source_tb"

/* The first port is leftmost in `vector`. An escaped identifier takes any name. */
static void connect(GString *text, const SimulationPort *ports, const char *vector) {
    for (int left = ports_width(ports); ports->name; left -= ports++->width)
        g_string_append_printf(text, "\n        .\\%s (%s[%d -: %d]),", ports->name, vector,
                               left - 1, ports->width);
}

/* The bench comes last and sets no timescale, so that it waits in the design's own units. */
static GString *bench_text(const Simulation *simulation) {
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    "module " BENCH ";\n"
                    "    localparam STEP = 10000;\n"
                    "    reg clk = 1'b0;\n    reg [%d:0] line, given;\n    wire [%d:0] taken;\n"
                    "    integer stimulus, response;\n    ",
                    ports_width(simulation->inputs) - 1, ports_width(simulation->outputs) - 1);
    sources_append_original_type(simulation->sources, text);
    g_string_append(text, "dut (");
    connect(text, simulation->inputs, "given");
    connect(text, simulation->outputs, "taken");
    if (simulation->clock)
        g_string_append_printf(text, "\n        .\\%s (clk),", simulation->clock);
    g_string_truncate(text, text->len - 1);
    g_string_append_printf(
        text,
        ");\n    initial begin\n"
        "        stimulus = $fopen(\"" FROM_SIMULATION SIMULATION_STIMULUS "\", \"r\");\n"
        "        response = $fopen(\"" FROM_SIMULATION SIMULATION_RESPONSE "\", \"w\");\n"
        "        #STEP while ($fscanf(stimulus, \"%%b\", line) == 1) begin\n"
        "            given = line;\n"
        "            #STEP repeat (%d) begin\n"
        "                clk = 1'b1;\n                #STEP clk = 1'b0;\n                #STEP;\n"
        "            end\n"
        "            $fdisplay(response, \"%%b\", taken);\n"
        "        end\n"
        "        $finish(0);\n    end\nendmodule\n",
        simulation->cycles);
    return text;
}

/* With assertions off, Icarus crashes on a block that holds nothing but an assertion. */
bool icarus_compile(const Runner *runner, const char *const *argv, const char *log, int *status,
                    GError **error) {
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    do
        g_ptr_array_add(words, (char *)*argv);
    while (*argv++);
    g_ptr_array_insert(words, 1, "-gno-assertions");
    int first = 0;
    if (!tool_run(runner, (const char *const *)words->pdata, log, &first, error))
        return false;
    words->pdata[1] = "-gsupported-assertions";
    if (status)
        *status = first;
    return first == 0 || tool_run(runner, (const char *const *)words->pdata, log, status, error);
}

bool simulate_verilog(const Simulation *simulation, const Runner *runner,
                      char **stopped G_GNUC_UNUSED, GError **error) {
    const Sources *sources = simulation->sources;
    g_autoptr(GString) bench = bench_text(simulation);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "iverilog", "-s", BENCH, "-o", "source.vvp", NULL);
    sources_add_icarus_arguments(sources, sources->originals, builder);
    g_strv_builder_add(builder, BENCH ".v");
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    int status = 0;
    if (!runner_write(runner, BENCH ".v", bench->str, -1, error) ||
        !icarus_compile(runner, (const char *const *)argv, "source-iverilog.log", &status, error))
        return false;
    if (status != 0) {
        g_autofree char *line = tool_complaint(runner, "source-iverilog.log");
        g_autofree char *plain = sources_unmask(sources, line);
        return fail_undecided(error, "Icarus refuses it: %.300s", plain);
    }
    /* A $finish or $fatal in the design is not an error here. It only cuts the response short. */
    const char *program = FROM_SIMULATION "source.vvp";
    return data_files_copy(sources, runner, error) &&
           data_files_run(runner, ARGV("vvp", "-n", program), "source.log", &status, error);
}
