#include "depth/liberty.h"

#include "base/error.h"

#define KEPT "liberty.json"

struct Liberty {
    json_t *modules;   /* as Yosys writes them; one without a model has no "cells" */
    GHashTable *cells; /* of LibertyCell, by type: those that have been asked for */
};

/* The pins come first, as Yosys may fail on a function, and skips a cell that has none. */
static bool read_file(const Runner *runner, const char *path, json_t *modules, GError **error) {
    g_autofree char *text = NULL, *shown = g_filename_display_name(path);
    g_autoptr(GError) cause = NULL;
    gsize length = 0;
    if (!g_file_get_contents(path, &text, &length, &cause))
        return fail_input(error, "--liberty: %s", cause->message);
    int status = 0;
    if (!runner_write(runner, "cells.lib", text, (gssize)length, error) ||
        !runner_write(runner, "pins.json", "{}", -1, error) ||
        !tool_try_yosys(runner,
                        "read_liberty -lib -ignore_miss_dir cells.lib\nwrite_json pins.json\n"
                        "design -reset\nread_liberty -ignore_miss_func -ignore_miss_dir "
                        "-ignore_miss_data_latch cells.lib\nwrite_json models.json\n",
                        NULL, &status, error))
        return false;
    g_autofree char *complaint = status ? tool_complaint(runner, "yosys.log") : NULL;
    g_autoptr(json_t) pins = runner_read_json(runner, "pins.json", error);
    g_autoptr(json_t) models =
        pins && !status ? runner_read_json(runner, "models.json", error) : NULL;
    if (!pins || (!status && !models))
        return false;
    if (json_object_size(json_object_get(pins, "modules")) == 0)
        return fail_input(error, "%s: Yosys finds no Liberty cells in it%s%s", shown,
                          complaint ? ": " : "", complaint ? complaint : "");
    json_t *module = NULL;
    const char *name = NULL;
    json_object_foreach (json_object_get(pins, "modules"), name, module) {
        json_t *model = json_object_get(json_object_get(models, "modules"), name);
        json_object_del(module, "cells");
        if (complaint)
            json_put(module, "complaint", json_sprintf("%s: %s", shown, complaint));
        if (!json_object_get(json_object_get(modules, name), "cells"))
            json_object_set(modules, name, model ? model : module);
    }
    return true;
}

GStrv liberty_read(const Runner *runner, char *const *paths, GError **error) {
    g_autoptr(json_t) modules = json_object();
    for (; *paths; paths++)
        if (!read_file(runner, *paths, modules, error))
            return NULL;
    g_autofree char *text = json_to_text(modules);
    if (!runner_write(runner, KEPT, text, -1, error))
        return NULL;
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (void *at = json_object_iter(modules); at; at = json_object_iter_next(modules, at))
        g_strv_builder_add(names, json_object_iter_key(at));
    return g_strv_builder_end(names);
}

static void free_cell(void *cell) {
    g_free(((LibertyCell *)cell)->pins);
    g_free(cell);
}

Liberty *liberty_open(const char *folder) {
    g_autofree char *path = g_build_filename(folder, KEPT, NULL);
    Liberty *liberty = g_new(Liberty, 1);
    *liberty =
        (Liberty){.modules = json_load_file(path, 0, NULL),
                  .cells = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_cell)};
    return liberty;
}

void liberty_free(Liberty *liberty) {
    g_hash_table_unref(liberty->cells);
    json_decref(liberty->modules);
    g_free(liberty);
}

/* The number of the one wire in a list of bits; 0 for a constant or for no list. */
static json_int_t wire_in(const json_t *object, const char *key) {
    return json_integer_value(json_array_get(json_object_get(object, key), 0));
}

static json_int_t wire_of(const json_t *module, const LibertyPin *pin) {
    return wire_in(json_object_get(json_object_get(module, "ports"), pin->name), "bits");
}

/* A bit for each input that reaches a wire through gates. A gate's output is Y, and a register's is
 * not. An `inout` hides its own drivers from every pin but itself, which is `asking`. */
static guint64 reaching(const json_t *module, const LibertyCell *cell, json_int_t wire,
                        const LibertyPin *asking, size_t steps) {
    guint64 pins = 0;
    if (wire == 0 || steps > json_object_size(json_object_get(module, "cells")))
        return 0;
    for (guint i = 0; i < cell->count; i++) {
        const LibertyPin *pin = &cell->pins[i];
        if (!pin->input || pin == asking || wire_of(module, pin) != wire)
            continue;
        if (pin->output)
            return (guint64)1 << i;
        pins |= (guint64)1 << i;
    }
    json_t *gate = NULL, *bits = NULL;
    const char *name = NULL, *port = NULL;
    json_object_foreach (json_object_get(module, "cells"), name, gate) {
        json_t *ports = json_object_get(gate, "connections");
        if (wire_in(ports, "Y") != wire)
            continue;
        json_object_foreach (ports, port, bits)
            if (!g_str_equal(port, "Y"))
                pins |= reaching(module, cell, wire_in(ports, port), asking, steps + 1);
    }
    return pins;
}

/* Returns a mask of the inputs that reach a register. */
static guint64 trace_registers(const json_t *module, LibertyCell *cell) {
    guint64 clocks = 0, stored = 0;
    json_t *gate = NULL, *bits = NULL;
    const char *name = NULL, *port = NULL;
    json_object_foreach (json_object_get(module, "cells"), name, gate) {
        json_t *ports = json_object_get(gate, "connections");
        cell->tri_state |= g_strcmp0(json_text_at(gate, "type"), "$tribuf") == 0;
        if (!json_object_get(ports, "Q"))
            continue;
        /* Newer versions of Yosys give the inverted output a second register, with the same data.
         */
        guint64 data = reaching(module, cell, wire_in(ports, "D"), NULL, 0);
        cell->registers += cell->registers == 0 || (data & ~stored) != 0;
        const char *clock = json_object_get(ports, "C") ? "C" : "E";
        json_object_foreach (ports, port, bits) {
            guint64 pins = reaching(module, cell, wire_in(ports, port), NULL, 0);
            *(g_str_equal(port, clock) ? &clocks : &stored) |= g_str_equal(port, "Q") ? 0 : pins;
        }
    }
    for (guint i = 0; i < cell->count; i++) {
        cell->pins[i].clock = clocks >> i & 1;
        cell->pins[i].stored = stored >> i & 1;
    }
    return clocks | stored;
}

/* Yosys 0.23 drops `three_state`, which leaves the enable unused. So that no path is lost, an
 * unused input ends at the register if there is one, and otherwise reaches the outputs. */
static void trace(const json_t *module, LibertyCell *cell) {
    guint64 used = trace_registers(module, cell), unused = 0;
    bool has_inout = false;
    for (LibertyPin *pin = cell->pins; pin < cell->pins + cell->count; pin++) {
        pin->from = pin->output ? reaching(module, cell, wire_of(module, pin), pin, 0) : 0;
        has_inout |= pin->input && pin->output && pin->from;
        used |= pin->from;
    }
    for (guint i = 0; i < cell->count; i++)
        if (!cell->pins[i].output && !(used >> i & 1)) {
            cell->pins[i].stored = cell->registers > 0;
            unused |= (guint64)(cell->registers == 0) << i;
        }
    for (LibertyPin *pin = cell->pins; pin < cell->pins + cell->count; pin++)
        pin->from |= pin->output && pin->input == has_inout ? unused : 0;
    cell->tri_state |= unused != 0;
    cell->buffer =
        cell->count == 2 && used && json_object_size(json_object_get(module, "cells")) == 0;
}

const LibertyCell *liberty_cell(Liberty *liberty, const char *type) {
    const json_t *module = json_object_get(liberty->modules, type);
    LibertyCell *cell = g_hash_table_lookup(liberty->cells, type);
    if (cell || !module)
        return cell;
    json_t *ports = json_object_get(module, "ports"), *port = NULL;
    cell = g_new0(LibertyCell, 1);
    cell->pins = g_new0(LibertyPin, json_object_size(ports) + 1);
    cell->complaint = json_text_at(module, "complaint");
    cell->modelled =
        json_object_get(module, "cells") && json_object_size(ports) <= LIBERTY_MOST_PINS;
    const char *name = NULL;
    json_object_foreach (ports, name, port) {
        const char *direction = json_text_at(port, "direction");
        cell->modelled &= json_array_size(json_object_get(port, "bits")) == 1;
        cell->pins[cell->count++] = (LibertyPin){.name = name,
                                                 .input = g_strcmp0(direction, "output") != 0,
                                                 .output = g_strcmp0(direction, "input") != 0};
    }
    if (cell->modelled)
        trace(module, cell);
    g_hash_table_insert(liberty->cells, g_strdup(type), cell);
    return cell;
}

const LibertyPin *liberty_pin(const LibertyCell *cell, const char *pin) {
    size_t base = cell->modelled ? strlen(pin) : strcspn(pin, "[");
    for (const LibertyPin *own = cell->pins; own < cell->pins + cell->count; own++)
        if (g_str_equal(own->name, pin) || (strncmp(own->name, pin, base) == 0 && !own->name[base]))
            return own;
    return NULL;
}
