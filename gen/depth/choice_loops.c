#include "depth/choice_loops.h"

#include "depth/snapshot.h"

static const NetName *name_of(const Snapshot *snapshot, guint net) {
    return snapshot_name(snapshot, snapshot->nets[net].last_name);
}

static bool is_chosen_wire(const Snapshot *snapshot, guint net) {
    return snapshot_is_multiplexer(snapshot->nets[net].cell) &&
           name_of(snapshot, net)->wire[0] != '$';
}

/* Appends the other named wires that multiplexers pass to `wire`. True if they pass it its own
 * value, as in a latch. `seen` holds, by net, the latest wire whose search has reached it. */
static bool find_choices(const Snapshot *snapshot, guint wire, guint *seen, GArray *found) {
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(guint));
    bool holds = false;
    snapshot_choices(&snapshot->nets[wire], pending);
    for (guint i = 0; i < pending->len; i++) {
        guint net = g_array_index(pending, guint, i);
        holds |= net == wire;
        if (net == wire || seen[net] == wire || !snapshot_is_multiplexer(snapshot->nets[net].cell))
            continue;
        seen[net] = wire;
        if (is_chosen_wire(snapshot, net))
            g_array_append_val(found, net);
        else
            snapshot_choices(&snapshot->nets[net], pending);
    }
    return holds;
}

/* A latch ends paths, so a cycle through a latch is not a combinational loop. */
static bool check_module(const Design *design, json_t *module, GError **error) {
    g_auto(Snapshot) snapshot = snapshot_index(module);
    g_autoptr(TimingGraph) graph = graph_empty();
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autofree guint *seen = g_new0(guint, snapshot.count);
    for (guint net = 0; net < snapshot.count; net++) {
        graph_add(graph, (Node){.name = graph_no_name});
        g_array_set_size(found, 0);
        if (!is_chosen_wire(&snapshot, net) || find_choices(&snapshot, net, seen, found))
            continue;
        g_autofree char *name = snapshot_bit_name(name_of(&snapshot, net));
        graph_node(graph, net)->name = g_string_chunk_insert(graph->strings, name);
        graph_node(graph, net)->source = snapshot_attribute(snapshot.nets[net].cell, "src");
        graph_drive(graph, net, &graph_alias, (guint *)(void *)found->data, found->len);
    }
    g_autofree guint *order = design_order(design, graph, error);
    return order != NULL;
}

bool choice_loops_check(const Design *design, json_t *modules, GError **error) {
    const char *name = NULL;
    json_t *module = NULL;
    json_object_foreach (modules, name, module) {
        if (!check_module(design, module, error))
            return false;
    }
    return true;
}
