#include "depth/cone_luts.h"

#include "depth/canonical.h"
#include "depth/strash.h"
#include "optimize/abc_blif.h"

/* Cones overlap, so their sum may be the square of the design. Past either limit on that sum, all
 * ends are mapped together. */
enum {
    MOST_ANDS_IN_CONES = 20000000,
    MOST_ANDS_IN_SHAPES = 2000000,
    MOST_ANDS_RESTRUCTURED = 20000
};

/* Cones with the same text have one shape, which is mapped once. */
typedef struct {
    Canonical form; /* without its text */
    guint shape;
} Cone;

typedef struct {
    const Runner *runner;
    const Terms *terms;
    const guint *literals;
    guint width;
    GArray *cones;
    GHashTable *shapes; /* by a checksum of the text: the number plus one */
    GString *script, *blif;
    GStringChunk *strings;
    GHashTable *luts;     /* by key, which is a `.names` without its output: that output's name */
    const char **results; /* by literal of a root: the key of its LUT */
} Mapper;

static void cone_clear(gpointer cone) {
    canonical_clear(&((Cone *)cone)->form);
}

/* `if -t` holds each output to its own least depth, and not to that of the deepest. */
static bool add_shape(const Mapper *mapper, const Cone *cone, GError **error) {
    g_autofree char *name = g_strdup_printf("cone%u.blif", cone->shape);
    g_string_append_printf(
        mapper->script, "read_blif %s; strash; %sif -t -K %u; write_blif mapped%u.blif\n", name,
        cone->form.ands <= MOST_ANDS_RESTRUCTURED ? "dch -f; " : "", mapper->width, cone->shape);
    return runner_write(mapper->runner, name, cone->form.blif, -1, error);
}

/* Takes the roots `step` at a time. Single cones that pass a limit leave `cones` empty. */
static bool add_cones(const Mapper *mapper, const GArray *roots, guint step, GError **error) {
    g_autofree guint *places = g_new0(guint, mapper->terms->terms->len);
    guint64 in_cones = 0, in_shapes = 0;
    for (guint i = 0; i < roots->len; i += step) {
        if (in_cones > MOST_ANDS_IN_CONES || in_shapes > MOST_ANDS_IN_SHAPES) {
            g_array_set_size(mapper->cones, 0);
            g_hash_table_remove_all(mapper->shapes);
            g_string_truncate(mapper->script, 0);
            return true;
        }
        g_array_append_vals(
            mapper->cones,
            &(Cone){.form =
                        canonical_of(mapper->terms, &g_array_index(roots, guint, i), step, places)},
            1);
        Cone *cone = &g_array_index(mapper->cones, Cone, mapper->cones->len - 1);
        g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA1, cone->form.blif, -1);
        cone->shape = GPOINTER_TO_UINT(g_hash_table_lookup(mapper->shapes, sum));
        in_cones += cone->form.ands;
        if (!cone->shape) {
            cone->shape = g_hash_table_size(mapper->shapes) + 1;
            g_hash_table_insert(mapper->shapes, g_steal_pointer(&sum),
                                GUINT_TO_POINTER(cone->shape)); // NOLINT(performance-no-int-to-ptr)
            in_shapes += cone->form.ands;
            if (!add_shape(mapper, cone, error))
                return false;
        }
        g_clear_pointer(&cone->form.blif, g_free);
    }
    return true;
}

static const char *numbered(const Mapper *mapper, char letter, guint number) {
    g_autofree char *name = g_strdup_printf("%c%u", letter, number);
    return g_string_chunk_insert_const(mapper->strings, name);
}

static void append_lut(GString *blif, const char *key, const char *output) {
    int head = (int)strcspn(key, "\n");
    g_string_append_printf(blif, "%.*s %s%s\n", head, key, output, key + head);
}

/* The key of a LUT, given the name that each signal has in the whole network. */
static const char *key_of(const Mapper *mapper, const AbcSignal *lut, const char *const *names) {
    g_autoptr(GString) key = g_string_new(".names");
    for (guint i = 0; i < lut->count; i++)
        g_string_append_printf(key, " %s", names[lut->in[i]]);
    for (size_t row = 0; row < lut->cube_count; row++)
        g_string_append_printf(key, "\n%.*s %d", (int)lut->count, lut->cubes + row * lut->count,
                               lut->value);
    return g_string_chunk_insert_const(mapper->strings, key->str);
}

/* Returns the LUT's name. Cones share identical LUTs. */
static const char *add_lut(const Mapper *mapper, const char *key) {
    const char *name = g_hash_table_lookup(mapper->luts, key);
    if (!name) {
        name = numbered(mapper, 'n', g_hash_table_size(mapper->luts));
        g_hash_table_insert(mapper->luts, (gpointer)key, (gpointer)name);
        append_lut(mapper->blif, key, name);
    }
    return name;
}

/* ABC keeps the ports in the order in which it was given them. */
static bool add_mapped(const Mapper *mapper, const Cone *cone, GError **error) {
    const GArray *inputs = cone->form.inputs, *outputs = cone->form.outputs;
    g_autofree char *file = g_strdup_printf("mapped%u.blif", cone->shape);
    g_autoptr(AbcNetwork) network = abc_read(mapper->runner, file, mapper->width, error);
    if (!network)
        return false;
    if (network->outputs->len != outputs->len)
        return abc_fail(mapper->runner, error);
    g_autofree const char **names = g_new0(const char *, network->signals->len + 1);
    for (guint k = 0; k < network->order->len; k++) {
        BlifSignal index = g_array_index(network->order, BlifSignal, k);
        const AbcSignal *signal = abc_signal(network, index);
        if (signal->cubes)
            names[index] = add_lut(mapper, key_of(mapper, signal, names));
        else if (index < inputs->len)
            names[index] =
                numbered(mapper, 'V', mapper->literals[g_array_index(inputs, guint, index)] / 2);
        else
            return abc_fail(mapper->runner, error);
    }
    for (guint i = 0; i < outputs->len; i++)
        mapper->results[g_array_index(outputs, guint, i)] = key_of(
            mapper, abc_signal(network, g_array_index(network->outputs, BlifSignal, i)), names);
    return true;
}

/* The ends' literals that are of ANDs, once each. */
static GArray *roots_of(const Terms *terms, const GArray *ends) {
    GArray *roots = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autofree bool *seen = g_new0(bool, 2 * (size_t)terms->terms->len);
    for (guint i = 0; i < ends->len; i++) {
        guint literal = terms->literals[g_array_index(ends, End, i).node];
        if (!seen[literal] && terms_at(terms, literal / 2)->count > 0)
            g_array_append_val(roots, literal);
        seen[literal] = true;
    }
    return roots;
}

/* The first end with a literal is a LUT itself, so that the LUT takes the end's name. */
static void append_ends(const Mapper *mapper, const GArray *ends) {
    g_autofree guint *first = g_new0(guint, 2 * (size_t)mapper->terms->terms->len); /* plus one */
    for (guint i = 0; i < ends->len; i++) {
        guint literal = mapper->terms->literals[g_array_index(ends, End, i).node];
        const Term *term = terms_at(mapper->terms, literal / 2);
        if (literal <= LITERAL_TRUE)
            g_string_append_printf(mapper->blif, ".names E%u\n %u\n", i, literal);
        else if (term->count == 0)
            g_string_append_printf(mapper->blif, ".names V%u E%u\n%u 1\n",
                                   mapper->literals[term->node] / 2, i, ~literal & 1);
        else if (first[literal])
            g_string_append_printf(mapper->blif, ".names E%u E%u\n1 1\n", first[literal] - 1, i);
        else
            append_lut(mapper->blif, mapper->results[literal], numbered(mapper, 'E', i));
        first[literal] = first[literal] ? first[literal] : i + 1;
    }
}

bool cone_luts_append(const Runner *runner, const Netlist *netlist, const guint *order,
                      const guint *literals, guint width, GString *blif, GError **error) {
    enum { NAME_CHUNK_BYTES = 1 << 16 };
    g_auto(Terms) terms = terms_of(netlist, order);
    g_autoptr(GArray) roots = roots_of(&terms, netlist->graph->ends);
    g_autoptr(GArray) cones = g_array_new(FALSE, FALSE, sizeof(Cone));
    g_autoptr(GHashTable) shapes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) luts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) script = g_string_new(NULL);
    g_autoptr(GStringChunk) strings = g_string_chunk_new(NAME_CHUNK_BYTES);
    g_autofree const char **results = g_new0(const char *, 2 * (size_t)terms.terms->len);
    Mapper mapper = {.runner = runner,
                     .terms = &terms,
                     .literals = literals,
                     .width = width,
                     .cones = cones,
                     .shapes = shapes,
                     .script = script,
                     .blif = blif,
                     .strings = strings,
                     .luts = luts,
                     .results = results};
    g_array_set_clear_func(cones, cone_clear);
    if (!add_cones(&mapper, roots, 1, error) ||
        (cones->len == 0 && !add_cones(&mapper, roots, roots->len, error)) ||
        !runner_write(runner, "cones.abc", script->str, -1, error) ||
        !abc_execute(runner, "source cones.abc", error))
        return false;
    for (guint i = 0; i < cones->len; i++)
        if (!add_mapped(&mapper, &g_array_index(cones, Cone, i), error))
            return false;
    append_ends(&mapper, netlist->graph->ends);
    return true;
}
