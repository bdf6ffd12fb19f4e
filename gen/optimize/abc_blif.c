#include "optimize/abc_blif.h"

#include "base/error.h"

enum { NAME_CHUNK_BYTES = 1 << 12 };

typedef enum { UNDRIVEN, DRIVEN, VISITING, ORDERED } State;

void abc_network_free(AbcNetwork *network) {
    g_array_unref(network->signals);
    g_array_unref(network->outputs);
    g_array_unref(network->order);
    g_string_chunk_free(network->strings);
    g_free(network);
}

bool abc_execute(const Runner *runner, const char *commands, GError **error) {
    return tool_run(runner, ARGV("yosys-abc", "-s", "-q", commands), "abc.log", NULL, error);
}

bool abc_fail(const Runner *runner, GError **error) {
    g_autofree char *complaint = tool_complaint(runner, "abc.log");
    return fail_undecided(error, "ABC wrote no network of LUTs: %.400s", complaint);
}

static bool add_lut(AbcNetwork *network, const BlifStatement *cover, guint width, guint8 *states) {
    guint inputs = cover->count - 1;
    BlifSignal output = cover->signals[inputs];
    if (inputs > width || states[output] != UNDRIVEN)
        return false;
    states[output] = DRIVEN;
    AbcSignal *lut = &g_array_index(network->signals, AbcSignal, output);
    size_t length = cover->cube_count * inputs;
    lut->cubes =
        length ? g_string_chunk_insert_len(network->strings, cover->cubes, (gssize)length) : "";
    lut->cube_count = (guint)cover->cube_count;
    lut->value = cover->value;
    lut->count = inputs;
    memcpy(lut->in, cover->signals, inputs * sizeof(BlifSignal));
    return true;
}

/* False if the signal depends on one that is undriven, or on itself. */
static bool visit(AbcNetwork *network, BlifSignal index, guint8 *states) {
    if (states[index] != DRIVEN)
        return states[index] == ORDERED;
    states[index] = VISITING;
    const AbcSignal *signal = abc_signal(network, index);
    for (guint i = 0; i < signal->count; i++)
        if (!visit(network, signal->in[i], states))
            return false;
    states[index] = ORDERED;
    g_array_append_val(network->order, index);
    return true;
}

static bool read_network(AbcNetwork *network, BlifReader *reader, guint width) {
    g_autoptr(GArray) states = g_array_new(FALSE, TRUE, sizeof(guint8));
    for (const BlifStatement *statement = NULL; (statement = blif_next(reader, NULL));) {
        for (guint i = network->signals->len; i < blif_signal_count(reader); i++)
            g_array_append_vals(network->signals, &(AbcSignal){blif_signal_name(reader, i)}, 1);
        g_array_set_size(states, network->signals->len);
        for (guint i = 0; statement->kind == BLIF_INPUTS && i < statement->count; i++)
            g_array_index(states, guint8, statement->signals[i]) = DRIVEN;
        if (statement->kind == BLIF_OUTPUTS)
            g_array_append_vals(network->outputs, statement->signals, statement->count);
        if (statement->kind == BLIF_COVER &&
            !add_lut(network, statement, width, (guint8 *)states->data))
            return false;
    }
    for (guint i = 0; i < network->outputs->len; i++)
        if (!visit(network, g_array_index(network->outputs, BlifSignal, i), (guint8 *)states->data))
            return false;
    return blif_ended(reader);
}

AbcNetwork *abc_read(const Runner *runner, const char *file, guint width, GError **error) {
    g_assert(width <= ABC_MOST_INPUTS);
    g_autoptr(AbcNetwork) network = g_new(AbcNetwork, 1);
    *network = (AbcNetwork){.signals = g_array_new(FALSE, FALSE, sizeof(AbcSignal)),
                            .outputs = g_array_new(FALSE, FALSE, sizeof(BlifSignal)),
                            .order = g_array_new(FALSE, FALSE, sizeof(BlifSignal)),
                            .strings = g_string_chunk_new(NAME_CHUNK_BYTES)};
    g_autofree char *path = g_build_filename(runner->folder, file, NULL);
    g_autoptr(BlifReader) reader = blif_open(path, "ABC's netlist", network->strings, NULL);
    if (reader && read_network(network, reader, width))
        return g_steal_pointer(&network);
    abc_fail(runner, error);
    return NULL;
}

AbcNetwork *abc_transform(const Runner *runner, const GString *blif, const char *script,
                          guint width, GError **error) {
    g_autofree char *commands =
        g_strconcat("read_blif in.blif; ", script, "; write_blif out.blif", NULL);
    /* Emptying out.blif keeps an earlier result from being read after a silent failure. */
    bool ran = runner_write(runner, "in.blif", blif->str, (gssize)blif->len, error) &&
               runner_write(runner, "out.blif", "", 0, error) &&
               abc_execute(runner, commands, error);
    return ran ? abc_read(runner, "out.blif", width, error) : NULL;
}
