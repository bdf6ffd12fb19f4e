#include "depth/levels.h"

#include "base/error.h"

enum { UNSEEN, OPEN, DONE };
enum { MOST_LOOP_NAMES = 12 };

typedef struct {
    guint node, next; /* the input to visit */
} Visit;

/* A source location with a `|` belongs to an operator that Yosys has expanded. */
static bool is_link(const Node *inner, const Node *outer) {
    return inner->type == outer->type && inner->name[0] == GRAPH_UNNAMED && inner->source &&
           g_strcmp0(inner->source, outer->source) == 0 && !strchr(inner->source, '|') &&
           g_strv_contains((const char *[]){"$_AND_", "$_OR_", NULL}, inner->type->cell);
}

void levels_join_chains(TimingGraph *graph) {
    g_autofree guint *uses = g_new0(guint, graph->nodes->len + 1);
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < graph->inputs->len; i++)
        uses[g_array_index(graph->inputs, guint, i)]++;
    for (guint i = 0; i < graph->ends->len; i++)
        uses[graph_end(graph, i)->node]++;
    for (guint index = 0; index < graph->nodes->len; index++) {
        const Node *outer = graph_node(graph, index);
        for (guint i = 0; i < outer->count; i++) {
            guint inner = graph_input(graph, outer, i);
            if (uses[inner] == 1 && is_link(graph_node(graph, inner), outer))
                g_array_append_val(links, inner);
        }
    }
    for (guint i = 0; i < links->len; i++)
        graph_node(graph, g_array_index(links, guint, i))->type = &graph_alias;
    graph->gates -= links->len;
}

static bool refuse_loop(const TimingGraph *graph, const Visit *stack, guint height, guint start,
                        GArray *members, GError **error) {
    g_autoptr(GString) names = g_string_new(NULL);
    int count = 0;
    for (guint i = height; i-- > 0;) {
        guint node = stack[i].node;
        g_array_append_val(members, node);
        if (graph_node(graph, node)->name[0] != GRAPH_UNNAMED && count < MOST_LOOP_NAMES)
            g_string_append_printf(names, "%s%s", count++ ? ", " : "",
                                   graph_node(graph, node)->name);
        if (node == start)
            break;
    }
    return fail_input(error, "a combinational loop through %s%s",
                      count ? names->str : "wires with no name",
                      count == MOST_LOOP_NAMES ? ", ..." : "");
}

/* Depth first, on a stack of its own, as a chain may be as long as the design. */
guint *levels_order_or_loop(const TimingGraph *graph, GArray *members, GError **error) {
    guint nodes = graph->nodes->len, done = 0;
    g_autofree guint *order = g_new0(guint, nodes + 1);
    g_autofree guint8 *state = g_new0(guint8, nodes + 1);
    g_autofree Visit *stack = g_new(Visit, nodes + 1);
    for (guint root = 0; root < nodes; root++) {
        stack[0] = (Visit){.node = root};
        for (guint height = state[root] == UNSEEN; height > 0;) {
            Visit *visit = &stack[height - 1];
            const Node *node = graph_node(graph, visit->node);
            if (visit->next == node->count) {
                state[order[done++] = visit->node] = DONE;
                height--;
                continue;
            }
            state[visit->node] = OPEN;
            guint input = graph_input(graph, node, visit->next++);
            if (state[input] == OPEN) {
                refuse_loop(graph, stack, height, input, members, error);
                return NULL;
            }
            if (state[input] == UNSEEN)
                stack[height++] = (Visit){.node = input};
        }
    }
    return g_steal_pointer(&order);
}

guint *levels_order(const TimingGraph *graph, GError **error) {
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(guint));
    return levels_order_or_loop(graph, members, error);
}

int *levels_find(const TimingGraph *graph, bool ac0, GError **error) {
    g_autofree guint *order = levels_order(graph, error);
    if (!order)
        return NULL;
    int *level = g_new0(int, graph->nodes->len + 1);
    for (guint k = 0; k < graph->nodes->len; k++) {
        const Node *node = graph_node(graph, order[k]);
        int deepest = 0;
        for (guint i = 0; i < node->count; i++)
            deepest = MAX(deepest, level[graph_input(graph, node, i)]);
        if (node->count > 0)
            level[order[k]] = deepest + (ac0 ? node->type->ac0 : node->type->aig);
    }
    return level;
}
