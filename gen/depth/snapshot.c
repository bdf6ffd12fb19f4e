#include "depth/snapshot.h"

#include "base/error.h"

json_t *snapshot_load(const Runner *runner, const char *file, GError **error) {
    g_autofree char *bytes = runner_read(runner, file, NULL, error);
    if (!bytes)
        return NULL;
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    json_error_t cause;
    g_autoptr(json_t) whole = json_loads(text, JSON_ALLOW_NUL, &cause);
    json_t *modules = json_object_get(whole, "modules");
    if (!modules)
        fail_undecided(error, "Yosys's %s cannot be read: %s", file, cause.text);
    return json_incref(modules);
}

static const char *direction_of(const json_t *cell, const char *pin) {
    return json_text_at(json_object_get(cell, "port_directions"), pin);
}

static guint rank_of(const char *wire) {
    guint rank = wire[0] == '$' ? G_MAXUINT / 2 : 0;
    for (; *wire; wire++)
        rank += *wire == '.';
    return rank;
}

/* The worst name comes first. */
static int compare_wires(gconstpointer left, gconstpointer right) {
    const char *a = *(const char *const *)left, *b = *(const char *const *)right;
    return rank_of(a) == rank_of(b) ? strcmp(b, a) : rank_of(a) > rank_of(b) ? -1 : 1;
}

static void index_names(Snapshot *snapshot) {
    json_t *wires = json_object_get(snapshot->module, "netnames"), *about = NULL;
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    const char *wire = NULL;
    json_object_foreach (wires, wire, about) {
        g_ptr_array_add(sorted, (gpointer)wire);
        const json_t *bits = json_object_get(about, "bits");
        for (size_t i = 0; i < json_array_size(bits); i++)
            snapshot->count = MAX(snapshot->count, net_at(bits, i) + 1);
    }
    snapshot->nets = g_new0(Net, snapshot->count);
    g_ptr_array_sort(sorted, compare_wires);
    g_array_set_size(snapshot->names, 1);
    for (guint w = 0; w < sorted->len; w++) {
        about = json_object_get(wires, sorted->pdata[w]);
        const json_t *bits = json_object_get(about, "bits");
        const char *initial = snapshot_attribute(about, "init");
        size_t digits = initial ? strlen(initial) : 0;
        for (guint i = 0; i < json_array_size(bits); i++) {
            Net *net = &snapshot->nets[net_at(bits, i)];
            NetName name = {sorted->pdata[w], about, i, net->last_name};
            net->last_name = g_array_append_val(snapshot->names, name)->len - 1;
            net->given |= i < digits && g_ascii_isdigit(initial[digits - 1 - i]);
        }
    }
}

static void index_cell(const Snapshot *snapshot, const char *name, json_t *cell) {
    const char *pin = NULL;
    json_t *bits = NULL;
    json_object_foreach (json_object_get(cell, "connections"), pin, bits) {
        const char *direction = direction_of(cell, pin);
        for (guint i = 0; i < json_array_size(bits); i++) {
            Net *net = &snapshot->nets[net_at(bits, i)];
            net->unsure |= !direction;
            if (direction && !g_str_equal(direction, "input") && net_at(bits, i)) {
                net->cell = cell;
                net->cell_name = name;
                net->position = i;
            }
        }
    }
}

Snapshot snapshot_index(json_t *module) {
    Snapshot snapshot = {
        .module = module, .count = 1, .names = g_array_new(FALSE, TRUE, sizeof(NetName))};
    index_names(&snapshot);
    const char *name = NULL;
    json_t *item = NULL;
    json_object_foreach (json_object_get(module, "cells"), name, item) {
        index_cell(&snapshot, name, item);
    }
    json_object_foreach (json_object_get(module, "ports"), name, item) {
        const json_t *bits = json_object_get(item, "bits");
        for (size_t i = 0; i < json_array_size(bits); i++)
            snapshot.nets[net_at(bits, i)].given |=
                !g_str_equal(json_text_at(item, "direction"), "output");
    }
    snapshot.nets[0] = (Net){.given = true};
    return snapshot;
}

void snapshot_clear(Snapshot *snapshot) {
    g_free(snapshot->nets);
    g_array_unref(snapshot->names);
}

char *snapshot_place(const Design *design, const json_t *object) {
    return design_place(design, &(Node){.source = snapshot_attribute(object, "src")});
}

/* An instance in a generate block has dots in its own name. */
Declaration snapshot_declaration(const json_t *modules, json_t *top, const char *path) {
    Declaration found = {.module = top, .name = path};
    for (const char *dot = path;
         !(found.wire = json_object_get(json_object_get(found.module, "netnames"), found.name)) &&
         (dot = strchr(dot, '.'));
         dot++) {
        g_autofree char *name = g_strndup(found.name, dot - found.name);
        json_t *cell = json_object_get(json_object_get(found.module, "cells"), name);
        if (cell)
            found = (Declaration){.module = json_object_get(modules, json_text_at(cell, "type")),
                                  .instance = cell,
                                  .name = dot + 1};
    }
    return found;
}

char *snapshot_bit_name(const NetName *name) {
    json_int_t width = (json_int_t)json_array_size(json_object_get(name->about, "bits"));
    json_int_t index =
        json_integer_at(name->about, "offset") +
        (json_integer_at(name->about, "upto") ? width - 1 - name->position : name->position);
    return width == 1 ? g_strdup(name->wire) : g_strdup_printf("%s[%d]", name->wire, (int)index);
}

bool snapshot_is_multiplexer(const json_t *cell) {
    return cell && g_strv_contains(ARGV("$mux", "$pmux"), json_text_at(cell, "type"));
}

static void append_nets(const json_t *bits, size_t first, size_t step, GArray *nets) {
    for (size_t i = first; i < json_array_size(bits); i += step)
        g_array_append_vals(nets, &(guint){net_at(bits, i)}, 1);
}

void snapshot_choices(const Net *net, GArray *nets) {
    size_t width = json_array_size(snapshot_pin(net->cell, "Y"));
    append_nets(snapshot_pin(net->cell, "A"), net->position, width, nets);
    append_nets(snapshot_pin(net->cell, "B"), net->position, width, nets);
}

static void append_inputs(json_t *cell, GArray *nets) {
    const char *pin = NULL;
    json_t *bits = NULL;
    json_object_foreach (json_object_get(cell, "connections"), pin, bits) {
        if (g_strcmp0(direction_of(cell, pin), "output") != 0)
            append_nets(bits, 0, 1, nets);
    }
}

/* The nets that one bit of a cell's output depends on; false if that is all of its inputs. */
static bool append_bit_inputs(const Net *net, GArray *nets) {
    const char *type = json_text_at(net->cell, "type"), *pin = NULL;
    bool carries = g_strv_contains(ARGV("$add", "$sub", "$neg", "$mul"), type);
    if (snapshot_is_multiplexer(net->cell)) {
        snapshot_choices(net, nets);
        append_nets(snapshot_pin(net->cell, "S"), 0, 1, nets);
        return true;
    }
    if (!carries && !(type[0] == '$' && snapshot_pin(net->cell, "Q")) &&
        !g_strv_contains(ARGV("$not", "$pos", "$buf", "$and", "$or", "$xor", "$xnor", "$tribuf"),
                         type))
        return false;
    json_t *bits = NULL;
    json_object_foreach (json_object_get(net->cell, "connections"), pin, bits) {
        size_t width = json_array_size(bits);
        if (!width || g_strcmp0(direction_of(net->cell, pin), "output") == 0)
            continue;
        size_t last = MIN(net->position, width - 1);
        for (size_t i = carries ? 0 : last; i <= last; i++)
            g_array_append_vals(nets, &(guint){net_at(bits, i)}, 1);
    }
    return true;
}

/* A net with tri-state drivers has several cells, of which the index holds one. */
static bool is_root(const Snapshot *snapshot, const json_t *cell) {
    const char *type = json_text_at(cell, "type");
    const json_t *output = snapshot_pin(cell, "Y");
    for (size_t i = 0; i < json_array_size(output); i++)
        if (snapshot->nets[net_at(output, i)].cell != cell)
            return true;
    return type[0] != '$' || snapshot_attribute(cell, "keep") || g_str_has_prefix(type, "$memwr");
}

bool *snapshot_live_nets(const Snapshot *snapshot) {
    bool *live = g_new0(bool, snapshot->count);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GHashTable) whole = g_hash_table_new(NULL, NULL);
    const char *name = NULL;
    json_t *item = NULL;
    json_object_foreach (json_object_get(snapshot->module, "ports"), name, item) {
        append_nets(json_object_get(item, "bits"), 0, 1, pending);
    }
    json_object_foreach (json_object_get(snapshot->module, "netnames"), name, item) {
        if (snapshot_attribute(item, "keep"))
            for (size_t i = 0; i < json_array_size(json_object_get(item, "bits")); i++) {
                guint net = net_at(json_object_get(item, "bits"), i);
                if (snapshot->nets[net].cell)
                    g_array_append_val(pending, net);
            }
    }
    json_object_foreach (json_object_get(snapshot->module, "cells"), name, item) {
        if (is_root(snapshot, item))
            append_inputs(item, pending);
    }
    while (pending->len > 0) {
        guint index = g_array_index(pending, guint, pending->len - 1);
        const Net *net = &snapshot->nets[index];
        g_array_set_size(pending, pending->len - 1);
        if (!live[index] && net->cell && !append_bit_inputs(net, pending) &&
            g_hash_table_add(whole, net->cell))
            append_inputs(net->cell, pending);
        live[index] = true;
    }
    return live;
}
