#include "depth/terms.h"

#include "depth/covers.h"

/* A deeper tree of links is left in pieces. */
enum { MOST_LINK_LEVELS = 12 };

typedef struct {
    Terms terms;
    const Netlist *netlist;
    GHashTable *known; /* by the GBytes of its operands: an AND's literal */
    GArray *row, *rows;
} Builder;

static int compare_literals(gconstpointer a, gconstpointer b) {
    return (*(const guint *)a > *(const guint *)b) - (*(const guint *)a < *(const guint *)b);
}

static guint add_term(Terms *terms, Term term) {
    return 2 * (g_array_append_val(terms->terms, term)->len - 1);
}

static void push(GArray *literals, guint literal) {
    g_array_append_val(literals, literal);
}

/* Empties `literals`. */
static guint and_of(Builder *builder, GArray *literals) {
    g_array_sort(literals, compare_literals);
    guint *at = (guint *)(void *)literals->data, count = 0;
    bool never = false;
    for (guint i = 0; i < literals->len; i++) {
        never = never || at[i] == LITERAL_FALSE || (count > 0 && at[count - 1] == (at[i] ^ 1));
        if (at[i] != LITERAL_TRUE && (count == 0 || at[count - 1] != at[i]))
            at[count++] = at[i];
    }
    guint literal = never ? LITERAL_FALSE : count == 0 ? LITERAL_TRUE : at[0];
    if (!never && count > 1) {
        g_autoptr(GBytes) key = g_bytes_new(at, count * sizeof *at);
        literal = GPOINTER_TO_UINT(g_hash_table_lookup(builder->known, key));
        if (!literal) {
            Terms *terms = &builder->terms;
            literal = add_term(terms, (Term){.first = terms->operands->len, .count = count});
            g_array_append_vals(terms->operands, at, count);
            g_hash_table_insert(builder->known, g_steal_pointer(&key),
                                GUINT_TO_POINTER(literal)); // NOLINT(performance-no-int-to-ptr)
        }
    }
    g_array_set_size(literals, 0);
    return literal;
}

static guint and_of_two(Builder *builder, guint a, guint b) {
    push(builder->row, a);
    push(builder->row, b);
    return and_of(builder, builder->row);
}

/* formal/unordered.v spells a wide AND as a tree, whose inner gates alone are of the type $sop. */
static bool is_link(const Netlist *netlist, guint index) {
    const Node *node = graph_node(netlist->graph, index);
    const Cover *cover = netlist_cover_of(netlist, index);
    return node->type && g_str_equal(node->type->cell, "$sop") && cover->count == 1 &&
           cover->value && node->count <= 2 && strncmp(cover->cubes, "11", node->count) == 0;
}

static void push_joined(Builder *builder, guint index, int levels) {
    const TimingGraph *graph = builder->netlist->graph;
    const Node *node = graph_node(graph, index);
    if (levels == 0 || !is_link(builder->netlist, index))
        push(builder->row, builder->terms.literals[index]);
    else
        for (guint i = 0; i < node->count; i++)
            push_joined(builder, graph_input(graph, node, i), levels - 1);
}

/* An AND takes in the operands of the links that it reads. */
static guint lower_cover(Builder *builder, guint index) {
    const TimingGraph *graph = builder->netlist->graph;
    const Node *node = graph_node(graph, index);
    const Cover *cover = netlist_cover_of(builder->netlist, index);
    const guint *literals = builder->terms.literals;
    bool inverted = false;
    if (cover_is_xor(node, cover, &inverted)) {
        guint a = literals[graph_input(graph, node, 0)], b = literals[graph_input(graph, node, 1)];
        guint both = and_of_two(builder, a, b), neither = and_of_two(builder, a ^ 1, b ^ 1);
        return and_of_two(builder, both ^ 1, neither ^ 1) ^ inverted;
    }
    for (guint row = 0; row < cover->count; row++) {
        const char *cube = cover->cubes + (size_t)row * node->count;
        for (guint i = 0; i < node->count; i++) {
            guint input = graph_input(graph, node, i);
            if (cube[i] == '1')
                push_joined(builder, input, MOST_LINK_LEVELS);
            else if (cube[i] == '0')
                push(builder->row, literals[input] ^ 1);
        }
        push(builder->rows, and_of(builder, builder->row) ^ 1);
    }
    return and_of(builder, builder->rows) ^ cover->value;
}

Terms terms_of(const Netlist *netlist, const guint *order) {
    g_autoptr(GHashTable) known =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autoptr(GArray) row = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(guint));
    Builder builder = {.terms = {.terms = g_array_new(FALSE, FALSE, sizeof(Term)),
                                 .operands = g_array_new(FALSE, FALSE, sizeof(guint)),
                                 .literals = g_new0(guint, netlist->covers->len + 1)},
                       .netlist = netlist,
                       .known = known,
                       .row = row,
                       .rows = rows};
    add_term(&builder.terms, (Term){0}); /* the constant */
    for (guint i = 0; i < netlist->covers->len; i++)
        builder.terms.literals[order[i]] = netlist_cover_of(netlist, order[i])->cubes
                                               ? lower_cover(&builder, order[i])
                                               : add_term(&builder.terms, (Term){.node = order[i]});
    return builder.terms;
}

void terms_clear(Terms *terms) {
    g_array_unref(terms->terms);
    g_array_unref(terms->operands);
    g_free(terms->literals);
}
