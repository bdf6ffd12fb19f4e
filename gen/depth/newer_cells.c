#include "depth/newer_cells.h"

#include "depth/snapshot.h"

enum { MACC_WIDTH_BITS = 15, MACC_V2_WIDTH_BITS = 16 };

/* Some bits of a parameter, which is a number or a string of binary digits. */
static guint parameter_bits(const json_t *cell, const char *name, size_t first, guint count) {
    const json_t *value = json_object_get(json_object_get(cell, "parameters"), name);
    size_t length = json_is_string(value) ? json_string_length(value) : 0;
    guint bits = 0;
    for (size_t bit = first + count; bit-- > first;)
        bits =
            2 * bits + (length ? bit < length && json_string_value(value)[length - 1 - bit] == '1'
                               : bit < 64 && ((guint64)json_integer_value(value) >> bit & 1));
    return bits;
}

/* Takes `parameters` and `connections`. */
static void add_cell(json_t *cells, const char *name, const json_t *like, const char *type,
                     json_t *parameters, json_t *connections) {
    json_put(cells, name,
             json_pack("{ss so* so* sO*}", "type", type, "parameters", parameters, "connections",
                       connections, "attributes", json_object_get(like, "attributes")));
}

/* One gate for each bit. */
static void add_gates(json_t *cells, const char *name, const json_t *cell, const char *type) {
    for (size_t bit = 0; bit < json_array_size(snapshot_pin(cell, "Y")); bit++) {
        json_t *connections = json_object(), *bits = NULL;
        const char *port = NULL;
        json_object_foreach (json_object_get(cell, "connections"), port, bits)
            json_put(connections, port, json_pack("[O*]", json_array_get(bits, bit)));
        g_autofree char *gate = g_strdup_printf("$bit%zu$%s", bit, name);
        add_cell(cells, gate, cell, type, NULL, connections);
    }
}

static void prepend_bits(GString *digits, guint value, int count) {
    for (int bit = 0; bit < count; bit++)
        g_string_prepend_c(digits, value >> bit & 1 ? '1' : '0');
}

/* `$macc` has all operands on the port A. Its CONFIG has the size of a width, and then for each
 * term whether it is signed, whether it is negated, and the widths of its two factors. */
static void add_macc(json_t *cells, const char *name, const json_t *cell) {
    static const struct {
        const char *count, *is_signed, *negated, *ports[2];
    } kinds[] = {{"NPRODUCTS", "A_SIGNED", "PRODUCT_NEGATED", {"A", "B"}},
                 {"NADDENDS", "C_SIGNED", "ADDEND_NEGATED", {"C", NULL}}};
    g_autoptr(GString) config = g_string_new(NULL);
    json_t *operands = json_array();
    prepend_bits(config, MACC_WIDTH_BITS, 4);
    for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++) {
        size_t taken[2] = {0};
        for (size_t term = 0; term < parameter_bits(cell, kinds[k].count, 0, 16); term++) {
            prepend_bits(config, parameter_bits(cell, kinds[k].is_signed, term, 1), 1);
            prepend_bits(config, parameter_bits(cell, kinds[k].negated, term, 1), 1);
            for (int side = 0; side < 2; side++) {
                const char *port = kinds[k].ports[side];
                g_autofree char *widths = g_strconcat(port ? port : "", "_WIDTHS", NULL);
                guint width = port ? parameter_bits(cell, widths, term * MACC_V2_WIDTH_BITS,
                                                    MACC_V2_WIDTH_BITS)
                                   : 0;
                prepend_bits(config, width, MACC_WIDTH_BITS);
                for (guint i = 0; i < width; i++)
                    json_array_append(operands,
                                      json_array_get(snapshot_pin(cell, port), taken[side]++));
            }
        }
    }
    json_t *parameters =
        json_pack("{ss si si si si}", "CONFIG", config->str, "CONFIG_WIDTH", (int)config->len,
                  "A_WIDTH", (int)json_array_size(operands), "B_WIDTH", 0, "Y_WIDTH",
                  (int)json_array_size(snapshot_pin(cell, "Y")));
    add_cell(cells, name, cell, "$macc", parameters,
             json_pack("{so s[] sO*}", "A", operands, "B", "Y", snapshot_pin(cell, "Y")));
}

static json_t *older_cells(json_t *cells) {
    static const char *const no_logic[] = {"$check", "$print", "$scopeinfo", "$input_port", NULL};
    json_t *older = json_object(), *cell = NULL;
    const char *name = NULL;
    json_object_foreach (cells, name, cell) {
        const char *type = json_text_at(cell, "type");
        if (g_strcmp0(type, "$bwmux") == 0)
            add_gates(older, name, cell, "$_MUX_");
        else if (g_strcmp0(type, "$bweqx") == 0)
            add_gates(older, name, cell, "$_XNOR_");
        else if (g_strcmp0(type, "$buf") == 0)
            add_gates(older, name, cell, "$_BUF_");
        else if (g_strcmp0(type, "$macc_v2") == 0)
            add_macc(older, name, cell);
        else if (!type || !g_strv_contains(no_logic, type))
            json_object_set(older, name, cell);
    }
    return older;
}

/* NULL if the file has none of these cells, or is no JSON, which Yosys then reports. */
static json_t *read_newer(const Runner *runner, const char *file) {
    g_autofree char *path = sources_path(runner, file), *text = NULL;
    if (!g_str_has_suffix(file, ".json") || !g_file_get_contents(path, &text, NULL, NULL) ||
        !g_regex_match_simple("\"\\$(bwmux|bweqx|buf|macc_v2|check|print|scopeinfo|input_port)\"",
                              text, G_REGEX_RAW, 0))
        return NULL;
    return json_loads(text, 0, NULL);
}

bool newer_cells_rewrite(Sources *sources, const Runner *runner, GError **error) {
    for (guint i = 0; i < sources->files->len; i++) {
        g_autoptr(json_t) netlist = read_newer(runner, sources->files->pdata[i]);
        if (!netlist)
            continue;
        json_t *module = NULL;
        const char *name = NULL;
        json_object_foreach (json_object_get(netlist, "modules"), name, module)
            json_put(module, "cells", older_cells(json_object_get(module, "cells")));
        g_free(sources->files->pdata[i]);
        sources->files->pdata[i] = g_strdup_printf("netlist%u.json", i);
        g_autofree char *text = json_to_text(netlist);
        if (!runner_write(runner, sources->files->pdata[i], text, -1, error))
            return false;
    }
    return true;
}
