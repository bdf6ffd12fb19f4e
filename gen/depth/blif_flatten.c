#include "base/error.h"
#include "depth/readers.h"

enum { MOST_NESTING = 200, MOST_TOPS_NAMED = 12 };

static const BlifInstance *instance_at(const BlifModel *model, guint index) {
    return &g_array_index(model->instances, BlifInstance, index);
}

/* The set of the names of the models that are instantiated. */
static GHashTable *used_types(const BlifLibrary *library) {
    GHashTable *used = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint m = 0; m < library->models->len; m++) {
        const BlifModel *model = library->models->pdata[m];
        for (guint i = 0; i < model->instances->len; i++)
            g_hash_table_add(used, (gpointer)instance_at(model, i)->type);
    }
    return used;
}

BlifModel *blif_find_top(const BlifLibrary *library, const char *name, GError **error) {
    g_autoptr(GHashTable) used = used_types(library);
    g_autoptr(GString) names = g_string_new(NULL);
    BlifModel *top = NULL;
    int count = 0;
    for (guint m = 0; m < library->models->len; m++) {
        BlifModel *model = library->models->pdata[m];
        if (model->black_box ||
            (name ? !g_str_equal(name, model->name) : g_hash_table_contains(used, model->name)))
            continue;
        top = model;
        if (count++ < MOST_TOPS_NAMED)
            g_string_append_printf(names, "%s%s", count > 1 ? ", " : "", model->name);
    }
    if (count > 1)
        fail_input(error, "several modules could be the top: %.600s; choose one with --top",
                   names->str);
    else if (!top && name)
        fail_input(error, "--top '%s': the files hold no such model, with its logic", name);
    else if (!top)
        fail_input(error, "no model could be the top: each is a black box, or is used by one");
    return count == 1 ? top : NULL;
}

/* A model's size and ports, found before flattening. The sizes may overflow any integer type. */
typedef struct {
    GHashTable *ports; /* by name: the node plus one */
    double signals, bytes;
    int nesting; /* 0 while the models below it are being surveyed */
} Survey;

typedef struct {
    const BlifLibrary *library;
    GHashTable *surveys; /* by model */
    GPtrArray *black_boxes;
    Netlist *flat;
    GString *prefix; /* the path of instances, each with a dot after it */
} Flattener;

static void survey_free(gpointer survey) {
    g_hash_table_unref(((Survey *)survey)->ports);
    g_free(survey);
}

static void survey_alone(const BlifModel *model, Survey *survey) {
    const TimingGraph *graph = model->netlist->graph;
    const GArray *lists[] = {model->inputs, model->outputs};
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++)
        for (guint i = 0; i < lists[list]->len; i++) {
            guint node = g_array_index(lists[list], guint, i);
            g_hash_table_insert(survey->ports, (gpointer)graph_node(graph, node)->name,
                                GUINT_TO_POINTER(node + 1)); // NOLINT(performance-no-int-to-ptr)
        }
    survey->signals = graph->nodes->len + model->instances->len;
    for (guint i = 0; i < graph->nodes->len; i++) {
        const Node *node = graph_node(graph, i);
        survey->bytes += (double)strlen(node->name) +
                         (netlist_cover_of(model->netlist, i)->count + 2.0) * node->count;
    }
}

/* Finds recursion, and how large the model would be as a flat file. */
static const Survey *survey_model(const Flattener *flattener, const BlifModel *model, int above,
                                  GError **error) {
    Survey *survey = g_hash_table_lookup(flattener->surveys, model);
    if (survey && survey->nesting == 0) {
        blif_refuse(model->file, model->line, "the model ", model->name, " contains itself", error);
        return NULL;
    }
    if (above + (survey ? survey->nesting : 1) > MOST_NESTING) {
        fail_input(error, "%s:%u: models are nested over the limit of %d deep", model->file,
                   model->line, MOST_NESTING);
        return NULL;
    }
    if (survey)
        return survey;
    survey = g_new0(Survey, 1);
    survey->ports = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(flattener->surveys, (gpointer)model, survey);
    survey_alone(model, survey);
    if (model->black_box)
        g_ptr_array_add(flattener->black_boxes, g_utf8_make_valid(model->name, -1));
    int below = 0;
    for (guint i = 0; !model->black_box && i < model->instances->len; i++) {
        const BlifInstance *instance = instance_at(model, i);
        const Survey *child = survey_model(
            flattener, blif_model_named(flattener->library, instance->type), above + 1, error);
        if (!child)
            return NULL;
        survey->signals += child->signals;
        survey->bytes += child->bytes + child->signals * (double)(strlen(instance->name) + 1);
        below = MAX(below, child->nesting);
    }
    survey->nesting = below + 1;
    return survey;
}

/* `map` takes a model's nodes to the flat netlist's. It is NULL for the top model, whose nodes keep
 * their numbers. */
static guint flat_node(const guint *map, guint node) {
    return map ? map[node] : node;
}

static guint add_inner_node(const Flattener *flattener, const char *name) {
    g_autofree char *path = g_strconcat(flattener->prefix->str, name, NULL);
    return netlist_add(flattener->flat, g_string_chunk_insert(flattener->library->strings, path));
}

/* A port that is bound is the parent's own node. Every other node of the child is new. */
static guint *bind(const Flattener *flattener, const BlifModel *parent, const guint *parent_map,
                   const BlifInstance *instance, GError **error) {
    const BlifModel *child = blif_model_named(flattener->library, instance->type);
    const Survey *survey = g_hash_table_lookup(flattener->surveys, child);
    const TimingGraph *graph = child->netlist->graph;
    g_autofree guint *map = g_new0(guint, graph->nodes->len + 1);
    for (guint node = 0; node < graph->nodes->len; node++)
        map[node] = NO_NODE;
    for (guint i = 0; i < instance->count; i++) {
        BlifBinding binding = g_array_index(parent->bindings, BlifBinding, instance->first + i);
        const char *pin = netlist_name(flattener->library->strings, binding.pin);
        guint port = GPOINTER_TO_UINT(g_hash_table_lookup(survey->ports, pin));
        if (!port || map[port - 1] != NO_NODE) {
            blif_refuse(parent->file, instance->line, "the pin ", binding.pin,
                        port ? " is bound twice" : " is not a port of that model", error);
            return NULL;
        }
        map[port - 1] = flat_node(parent_map, binding.node);
    }
    for (guint node = 0; node < graph->nodes->len; node++)
        if (map[node] == NO_NODE)
            map[node] = add_inner_node(flattener, graph_node(graph, node)->name);
    return g_steal_pointer(&map);
}

/* Where an instance stands. Flat nodes from `first_unbound` on are its own. */
typedef struct {
    const char *file;
    guint line, first_unbound;
} Site;

/* Paths stop at the inputs that are bound, and start at the outputs. */
static bool cut_at_box(const Flattener *flattener, const BlifModel *box, const guint *map,
                       Site site, GError **error) {
    TimingGraph *graph = flattener->flat->graph;
    for (guint i = 0; i < box->netlist->graph->nodes->len; i++) {
        const Node *port = graph_node(box->netlist->graph, i);
        if (map[i] >= site.first_unbound)
            continue;
        guint node = port->origin == ORIGIN_PAD ? add_inner_node(flattener, port->name) : map[i];
        if (!blif_claim(flattener->flat, node, site.file, site.line, error))
            return false;
        if (port->origin != ORIGIN_PAD) {
            graph_node(graph, node)->origin = ORIGIN_SOURCE;
            continue;
        }
        netlist_drive(flattener->flat, node, &graph_alias, &map[i], 1, cover_passing(false));
        g_array_append_vals(graph->ends, &(End){.node = node, .named = node}, 1);
    }
    return true;
}

static bool copy_logic(const Flattener *flattener, const BlifModel *model, const guint *map,
                       GError **error) {
    const TimingGraph *graph = model->netlist->graph;
    g_autoptr(GArray) inputs = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint index = 0; index < graph->nodes->len; index++) {
        const Node *node = graph_node(graph, index);
        if (!node->type && node->origin != ORIGIN_SOURCE)
            continue;
        if (!blif_claim(flattener->flat, map[index], node->source, node->line, error))
            return false;
        g_array_set_size(inputs, node->count);
        for (guint i = 0; i < node->count; i++)
            g_array_index(inputs, guint, i) = map[graph_input(graph, node, i)];
        netlist_drive(flattener->flat, map[index], node->type, (guint *)(void *)inputs->data,
                      node->count, *netlist_cover_of(model->netlist, index));
    }
    return true;
}

static void add_latches(TimingGraph *graph, const BlifModel *model, const guint *map) {
    for (guint i = 0; i < model->latches->len; i++) {
        BlifLatch latch = g_array_index(model->latches, BlifLatch, i);
        End end = {.node = flat_node(map, latch.input), .named = flat_node(map, latch.output)};
        if (latch.clock != NO_NODE)
            end.clock = graph_node(graph, flat_node(map, latch.clock))->name;
        g_array_append_val(graph->ends, end);
    }
    graph->flip_flops += model->latches->len;
}

/* Adds the latches and instances of a model whose own gates are in place. */
static bool expand(const Flattener *flattener, const BlifModel *model, const guint *map,
                   GError **error) {
    gsize prefix_length = flattener->prefix->len;
    add_latches(flattener->flat->graph, model, map);
    for (guint i = 0; i < model->instances->len; i++) {
        const BlifInstance *instance = instance_at(model, i);
        const BlifModel *child = blif_model_named(flattener->library, instance->type);
        Site site = {.file = model->file,
                     .line = instance->line,
                     .first_unbound = flattener->flat->graph->nodes->len};
        g_string_append_c(g_string_append(flattener->prefix, instance->name), '.');
        g_autofree guint *child_map = bind(flattener, model, map, instance, error);
        if (!child_map || !(child->black_box ? cut_at_box(flattener, child, child_map, site, error)
                                             : copy_logic(flattener, child, child_map, error) &&
                                                   expand(flattener, child, child_map, error)))
            return false;
        g_string_truncate(flattener->prefix, prefix_length);
    }
    return true;
}

static bool check_size(const Flattener *flattener, const BlifModel *top, GError **error) {
    const Survey *survey = survey_model(flattener, top, 0, error);
    return survey &&
           ((survey->signals <= NETLIST_MOST_SIGNALS &&
             survey->bytes <= NETLIST_MOST_MEGABYTES * 1e6) ||
            fail_input(error, "%s: the flattened design is over the limit of %d signals or %d MB",
                       top->file, NETLIST_MOST_SIGNALS, NETLIST_MOST_MEGABYTES));
}

Netlist *blif_flatten(BlifLibrary *library, BlifModel *top, GPtrArray *black_boxes,
                      GError **error) {
    g_autoptr(GHashTable) surveys = g_hash_table_new_full(NULL, NULL, NULL, survey_free);
    g_autoptr(GString) prefix = g_string_new(NULL);
    Flattener flattener = {.library = library,
                           .surveys = surveys,
                           .black_boxes = black_boxes,
                           .flat = top->netlist,
                           .prefix = prefix};
    TimingGraph *graph = top->netlist->graph;
    if (top->instances->len > 0 && !check_size(&flattener, top, error))
        return NULL;
    for (guint i = 0; i < top->inputs->len; i++)
        graph_node(graph, g_array_index(top->inputs, guint, i))->origin = ORIGIN_SOURCE;
    for (guint i = 0; i < top->outputs->len; i++) {
        guint node = g_array_index(top->outputs, guint, i);
        g_array_append_vals(graph->ends, &(End){.node = node, .named = node}, 1);
    }
    if (!expand(&flattener, top, NULL, error))
        return NULL;
    GStringChunk *unused = graph->strings;
    graph->strings = library->strings;
    library->strings = unused;
    return g_steal_pointer(&top->netlist);
}
