#include "optimize/abc.h"

#include "emit/formats.h"
#include "net/depth.h"
#include "net/rewrite.h"
#include "optimize/abc_blif.h"

static Truth lut_table(const AbcSignal *lut) {
    Truth table = 0;
    const char *literal = lut->cubes;
    for (guint row = 0; row < lut->cube_count; row++) {
        Truth cube = TRUTH_ALL;
        for (int i = 0; i < (int)lut->count; i++, literal++)
            if (*literal != '-')
                cube &= *literal == '1' ? truth_input(i) : ~truth_input(i);
        table |= cube;
    }
    return lut->value ? table : ~table;
}

/* NULL unless the network has the ports of `like`: its inputs by name, and its outputs in order. */
static Net *net_of(const AbcNetwork *network, const Net *like) {
    g_autoptr(GArray) sources = net_sources(like), sinks = net_sinks(like);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < sources->len; i++) {
        Wire *source = &g_array_index(sources, Wire, i);
        g_hash_table_insert(by_name, (void *)blif_source_name(like, *source), source);
    }
    Rewrite rewrite = rewrite_begin(like);
    g_autofree Wire *wires = g_new0(Wire, network->signals->len + 1);
    bool same_ports = network->outputs->len == sinks->len;
    for (guint k = 0; same_ports && k < network->order->len; k++) {
        BlifSignal index = g_array_index(network->order, BlifSignal, k);
        const AbcSignal *signal = abc_signal(network, index);
        if (signal->cubes) {
            Wire inputs[ABC_MOST_INPUTS];
            for (guint i = 0; i < signal->count; i++)
                inputs[i] = wires[signal->in[i]];
            wires[index] = net_lut(rewrite.to, (Bus){.bit = inputs, .width = (int)signal->count},
                                   lut_table(signal));
        } else {
            const Wire *source = g_hash_table_lookup(by_name, signal->name);
            same_ports = source != NULL;
            wires[index] = source ? rewrite.map[*source] : WIRE_0;
        }
    }
    for (guint i = 0; i < sinks->len; i++)
        g_array_index(sinks, Wire, i) =
            same_ports ? wires[g_array_index(network->outputs, BlifSignal, i)] : WIRE_0;
    g_autoptr(Net) net = rewrite_end(&rewrite, &g_array_index(sinks, Wire, 0));
    return same_ports ? g_steal_pointer(&net) : NULL;
}

Net *abc_run(const Mapping *mapping, const Net *net, const char *script, GError **error) {
    const Runner *runner = mapping->runner;
    g_autoptr(GString) own = g_string_new(script);
    g_strdelimit(own->str, "#", (char)('0' + mapping->width));
    /* `lutpack` makes LUTs of at least three inputs. */
    if (mapping->width < 3)
        g_string_replace(own, "lutpack", "mfs2 -a", 0);
    g_autoptr(GString) blif = blif_emit(net, "core", true);
    g_autoptr(AbcNetwork) network = abc_transform(runner, blif, own->str, mapping->width, error);
    Net *mapped = network ? net_of(network, net) : NULL;
    if (network && !mapped)
        abc_fail(runner, error);
    return mapped;
}

LutCount lut_count(const Net *mapped) {
    g_auto(Depth) depth = depth_measure(mapped);
    return (LutCount){(int)depth.gates, depth.depth};
}

Net *abc_map(const Mapping *mapping, const Net *net, int scripts, GError **error) {
    enum { SCRIPTS = 4, MOST_GATES_FOR_MORE = 30000 };
    static const char *const table[][SCRIPTS] = {
        [AIM_AREA] = {"strash; if -K # -a", "strash; if -K # -a; mfs2 -a; lutpack",
                      "strash; dch; if -K # -a -C 32; mfs2 -a",
                      "strash; dc2; dch; if -K # -a; mfs2 -a; lutpack"},
        [AIM_SPEED] = {"strash; if -K #", "strash; dch; if -K #; mfs2",
                       "strash; if -g -K 4; strash; dch; if -K #; mfs2",
                       "strash; if -g; strash; dch; if -g; strash; dch; if -K #; mfs2"},
    };
    g_autoptr(Net) best = NULL;
    scripts = net_size(net) > MOST_GATES_FOR_MORE ? 1 : MIN(scripts, SCRIPTS);
    for (Aim aim = mapping->levels == LEVELS_FEWEST ? AIM_SPEED : AIM_AREA; aim <= AIM_SPEED;
         aim++) {
        for (int i = 0; i < scripts; i++) {
            g_autoptr(Net) mapped = abc_run(mapping, net, table[aim][i], error);
            if (!mapped)
                return NULL;
            if (!best || lut_count_better(lut_count(mapped), lut_count(best), mapping->levels))
                net_swap(&best, &mapped);
        }
        if (lut_count(best).levels <= mapping->levels)
            break;
    }
    return g_steal_pointer(&best);
}
