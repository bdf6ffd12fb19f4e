/* Colour refinement, as in graph isomorphism: a term's colour is a hash of the colours of its
 * operands and readers. Where inputs stay alike, one is singled out, and refinement goes on. */
#include "depth/canonical.h"

#include <stdlib.h>

/* Past this many visits of terms, inputs that are still alike are all singled out at once. */
enum { MOST_VISITS = 20000000 };

typedef struct {
    guint term;
    guint64 colour, readers;
    guint signal, level; /* in the BLIF */
} Member;

typedef struct {
    const Terms *terms;
    guint *places;   /* by term: its place in `members`, plus one */
    GArray *members; /* of Member, each after its operands */
    GPtrArray *inputs;
} Cone;

/* The last step of SplitMix64. */
static guint64 mix(guint64 x) {
    x += 0x9E3779B97F4A7C15;
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return x ^ x >> 31;
}

static Member *member_at(const Cone *cone, guint place) {
    return &g_array_index(cone->members, Member, place);
}

static Member *member_of(const Cone *cone, guint literal) {
    return member_at(cone, cone->places[literal / 2] - 1);
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_terms(gconstpointer a, gconstpointer b) {
    return COMPARE(((const Member *)a)->term, ((const Member *)b)->term);
}

static int compare_colours(gconstpointer a, gconstpointer b) {
    return COMPARE((*(Member *const *)a)->colour, (*(Member *const *)b)->colour);
}

static void admit(const Cone *cone, guint literal) {
    if (!cone->places[literal / 2])
        g_array_append_vals(cone->members, &(Member){.term = literal / 2}, 1);
    cone->places[literal / 2] = 1;
}

static void collect(const Cone *cone, const guint *roots, guint count) {
    for (guint i = 0; i < count; i++)
        admit(cone, roots[i]);
    for (guint place = 0; place < cone->members->len; place++) {
        const Term *term = terms_at(cone->terms, member_at(cone, place)->term);
        for (guint i = 0; i < term->count; i++)
            admit(cone, terms_operand(cone->terms, term, i));
    }
    g_array_sort(cone->members, compare_terms);
    for (guint place = 0; place < cone->members->len; place++) {
        Member *member = member_at(cone, place);
        cone->places[member->term] = place + 1;
        if (terms_at(cone->terms, member->term)->count == 0)
            g_ptr_array_add(cone->inputs, member);
    }
    for (guint i = 0; i < count; i++)
        member_of(cone, roots[i])->colour += 1 + (roots[i] & 1);
}

static void colour_by_operands(const Cone *cone) {
    for (guint place = 0; place < cone->members->len; place++) {
        Member *member = member_at(cone, place);
        const Term *term = terms_at(cone->terms, member->term);
        member->colour = mix(member->colour);
        for (guint i = 0; i < term->count; i++) {
            guint operand = terms_operand(cone->terms, term, i);
            member->colour += mix(mix(member_of(cone, operand)->colour) + (operand & 1));
        }
    }
}

static void colour_by_readers(const Cone *cone) {
    for (guint place = cone->members->len; place-- > 0;) {
        Member *member = member_at(cone, place);
        const Term *term = terms_at(cone->terms, member->term);
        member->colour = mix(member->colour) + member->readers;
        member->readers = 0;
        for (guint i = 0; i < term->count; i++) {
            guint operand = terms_operand(cone->terms, term, i);
            member_of(cone, operand)->readers += mix(mix(member->colour) + (operand & 1));
        }
    }
}

/* Returns every member a distinct colour, and sorts the inputs by colour. */
static void refine(const Cone *cone) {
    Member **inputs = (Member **)cone->inputs->pdata;
    guint before = G_MAXUINT;
    for (guint64 visits = 0; before > 0; visits += cone->members->len) {
        colour_by_operands(cone);
        colour_by_readers(cone);
        g_ptr_array_sort(cone->inputs, compare_colours);
        guint alike = 0, chosen = 0;
        for (guint i = 1; i < cone->inputs->len; i++)
            if (inputs[i]->colour == inputs[i - 1]->colour && alike++ == 0)
                chosen = i;
        if (alike == before && visits < MOST_VISITS)
            inputs[chosen]->colour++;
        else if (alike == before)
            for (guint i = 0; i < cone->inputs->len; i++)
                inputs[i]->colour += i;
        before = alike;
    }
    colour_by_operands(cone);
}

/* An input of an AND. A signal is twice a number, plus one if it is negated. */
typedef struct {
    guint level, signal;
} Operand;

static int compare_operands(gconstpointer a, gconstpointer b) {
    const Operand *x = a, *y = b;
    return x->level != y->level ? COMPARE(x->level, y->level) : COMPARE(x->signal, y->signal);
}

static void append_signal(GString *text, const Cone *cone, guint signal) {
    g_string_append_printf(text, " %c%u", signal / 2 < cone->inputs->len ? 'i' : 'n', signal / 2);
}

/* Joins the two earliest operands until one is left, which gives the shallowest tree. */
static void append_and(const Cone *cone, Member *member, GString *text, guint *ands) {
    const Term *term = terms_at(cone->terms, member->term);
    g_autofree Operand *queue = g_new0(Operand, 2 * (size_t)term->count);
    for (guint i = 0; i < term->count; i++) {
        guint literal = terms_operand(cone->terms, term, i);
        const Member *operand = member_of(cone, literal);
        queue[i] = (Operand){operand->level, operand->signal ^ (literal & 1)};
    }
    qsort(queue, term->count, sizeof *queue, compare_operands);
    guint given = 0, made = term->count, end = term->count;
    while (end < 2 * term->count - 1) {
        Operand pair[2];
        g_string_append(text, ".names");
        for (int i = 0; i < 2; i++) {
            bool take_given =
                given < term->count && (made == end || queue[given].level <= queue[made].level);
            pair[i] = queue[take_given ? given++ : made++];
            append_signal(text, cone, pair[i].signal);
        }
        member->level = MAX(pair[0].level, pair[1].level) + 1;
        member->signal = 2 * (cone->inputs->len + (*ands)++);
        queue[end++] = (Operand){member->level, member->signal};
        append_signal(text, cone, member->signal);
        g_string_append_printf(text, "\n%u%u 1\n", ~pair[0].signal & 1, ~pair[1].signal & 1);
    }
}

static int compare_heights(gconstpointer a, gconstpointer b) {
    const Member *x = *(Member *const *)a, *y = *(Member *const *)b;
    return x->level != y->level ? COMPARE(x->level, y->level) : compare_colours(a, b);
}

static guint append_ands(const Cone *cone, GString *text) {
    g_autoptr(GPtrArray) gates = g_ptr_array_new();
    for (guint place = 0; place < cone->members->len; place++) {
        Member *member = member_at(cone, place);
        const Term *term = terms_at(cone->terms, member->term);
        for (guint i = 0; i < term->count; i++)
            member->level =
                MAX(member->level, member_of(cone, terms_operand(cone->terms, term, i))->level + 1);
        if (term->count > 0)
            g_ptr_array_add(gates, member);
    }
    g_ptr_array_sort(gates, compare_heights);
    guint ands = 0;
    for (guint i = 0; i < gates->len; i++)
        append_and(cone, gates->pdata[i], text, &ands);
    return ands;
}

static guint signal_of(const Cone *cone, guint literal) {
    return member_of(cone, literal)->signal ^ (literal & 1);
}

static int compare_roots(gconstpointer a, gconstpointer b, gpointer cone) {
    return COMPARE(signal_of(cone, *(const guint *)a), signal_of(cone, *(const guint *)b));
}

Canonical canonical_of(const Terms *terms, const guint *roots, guint count, guint *places) {
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(Member));
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    Cone cone = {.terms = terms, .places = places, .members = members, .inputs = inputs};
    collect(&cone, roots, count);
    refine(&cone);

    Canonical result = {.inputs = g_array_new(FALSE, FALSE, sizeof(guint)),
                        .outputs = g_array_new(FALSE, FALSE, sizeof(guint))};
    GString *text = g_string_new(".model cone\n");
    for (guint i = 0; i < inputs->len; i++) {
        Member *input = inputs->pdata[i];
        input->signal = 2 * i;
        g_array_append_vals(result.inputs, &terms_at(terms, input->term)->node, 1);
        g_string_append_printf(text, ".inputs i%u\n", i);
    }
    for (guint i = 0; i < count; i++)
        g_string_append_printf(text, ".outputs o%u\n", i);
    result.ands = append_ands(&cone, text);
    g_array_sort_with_data(g_array_append_vals(result.outputs, roots, count), compare_roots, &cone);
    for (guint i = 0; i < count; i++) {
        guint signal = signal_of(&cone, g_array_index(result.outputs, guint, i));
        g_string_append_printf(text, ".names n%u o%u\n%u 1\n", signal / 2, i, ~signal & 1);
    }
    result.blif = g_string_free(g_string_append(text, ".end\n"), FALSE);
    for (guint place = 0; place < members->len; place++)
        places[member_at(&cone, place)->term] = 0;
    return result;
}

void canonical_clear(Canonical *canonical) {
    g_free(canonical->blif);
    g_array_unref(canonical->inputs);
    g_array_unref(canonical->outputs);
}
