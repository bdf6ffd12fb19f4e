#include "depth/cone_luts.h"

#include "base/error.h"
#include "depth/canonical.h"
#include "depth/strash.h"
#include "net/blif_read.h"

/* Cones overlap, so their sum may be the square of the design. Past either limit on that sum, all
 * ends are mapped together. */
enum {
    MOST_ANDS_IN_CONES = 20000000,
    MOST_ANDS_IN_SHAPES = 2000000,
    MOST_ANDS_RESTRUCTURED = 20000
};
enum { WIDEST = 6 };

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

/* A signal of ABC's result. */
typedef struct {
    const char *name, *key; /* in the whole network, once it is there */
    const char *rows;       /* of its cover, each behind a line break */
    guint count, inputs[WIDEST];
} Signal;

static void append_lut(GString *blif, const char *key, const char *output) {
    int head = (int)strcspn(key, "\n");
    g_string_append_printf(blif, "%.*s %s%s\n", head, key, output, key + head);
}

/* Cones share a LUT that they have in common. NULL if a signal has no driver. */
static const char *add_lut(const Mapper *mapper, Signal *signals, guint index) {
    Signal *lut = &signals[index];
    if (lut->name || !lut->rows)
        return lut->name;
    g_autoptr(GString) key = g_string_new(".names");
    for (guint i = 0; i < lut->count; i++) {
        const char *input = add_lut(mapper, signals, lut->inputs[i]);
        if (!input)
            return NULL;
        g_string_append_printf(key, " %s", input);
    }
    lut->key = g_string_chunk_insert_const(mapper->strings, g_string_append(key, lut->rows)->str);
    lut->name = g_hash_table_lookup(mapper->luts, lut->key);
    if (!lut->name) {
        lut->name = numbered(mapper, 'n', g_hash_table_size(mapper->luts));
        g_hash_table_insert(mapper->luts, (gpointer)lut->key, (gpointer)lut->name);
        append_lut(mapper->blif, lut->key, lut->name);
    }
    return lut->name;
}

static bool read_luts(const Mapper *mapper, BlifReader *reader, GArray *signals) {
    for (const BlifStatement *cover = NULL; (cover = blif_next(reader, NULL));) {
        g_array_set_size(signals, blif_signal_count(reader));
        if (cover->kind != BLIF_COVER)
            continue;
        if (cover->count - 1 > MIN(mapper->width, WIDEST))
            return false;
        Signal *lut = &g_array_index(signals, Signal, cover->signals[cover->count - 1]);
        for (lut->count = 0; lut->count < cover->count - 1; lut->count++)
            lut->inputs[lut->count] = cover->signals[lut->count];
        g_autoptr(GString) rows = g_string_new(NULL);
        for (size_t row = 0; row < cover->cube_count; row++)
            g_string_append_printf(rows, "\n%.*s %d", (int)lut->count,
                                   cover->cubes + row * lut->count, cover->value);
        lut->rows = g_string_chunk_insert_const(mapper->strings, rows->str);
    }
    return blif_ended(reader);
}

/* ABC exits with 0 after most failures, so the result must show that it is whole. It lists the
 * ports first, and in the order that it was given. */
static bool add_mapped(const Mapper *mapper, const Cone *cone, GError **error) {
    enum { NAME_CHUNK_BYTES = 1 << 12 };
    const GArray *inputs = cone->form.inputs, *outputs = cone->form.outputs;
    g_autofree char *path =
        g_strdup_printf("%s/mapped%u.blif", mapper->runner->folder, cone->shape);
    g_autoptr(GStringChunk) names = g_string_chunk_new(NAME_CHUNK_BYTES);
    g_autoptr(BlifReader) reader = blif_open(path, "ABC's netlist", names, NULL);
    g_autoptr(GArray) signals = g_array_new(FALSE, TRUE, sizeof(Signal));
    bool whole =
        reader && read_luts(mapper, reader, signals) && signals->len >= inputs->len + outputs->len;
    for (guint i = 0; whole && i < inputs->len; i++)
        g_array_index(signals, Signal, i).name =
            numbered(mapper, 'V', mapper->literals[g_array_index(inputs, guint, i)] / 2);
    for (guint i = 0; whole && i < outputs->len; i++) {
        whole = add_lut(mapper, &g_array_index(signals, Signal, 0), inputs->len + i) != NULL;
        mapper->results[g_array_index(outputs, guint, i)] =
            g_array_index(signals, Signal, inputs->len + i).key;
    }
    g_autofree char *complaint = whole ? NULL : tool_complaint(mapper->runner, "abc.log");
    return whole || fail_undecided(error, "ABC wrote no network of LUTs: %.400s", complaint);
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
        !tool_run(runner, ARGV("yosys-abc", "-s", "-q", "source cones.abc"), "abc.log", NULL,
                  error))
        return false;
    for (guint i = 0; i < cones->len; i++)
        if (!add_mapped(&mapper, &g_array_index(cones, Cone, i), error))
            return false;
    append_ends(&mapper, netlist->graph->ends);
    return true;
}
