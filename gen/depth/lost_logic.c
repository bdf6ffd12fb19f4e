#include "depth/lost_logic.h"

#include "base/regex.h"
#include "depth/undefined_values.h"
#include "depth/yosys_cells.h"
#include "hdl/lines.h"

typedef struct {
    const Elaboration *given;
    json_t *top; /* among the modules as they are written */
    const Snapshot *flat;
    CutList *cuts;
} Search;

static json_t *member(const json_t *module, const char *kind, const char *name) {
    return json_object_get(json_object_get(module, kind), name);
}

static size_t width_of(const json_t *wire) {
    return json_array_size(json_object_get(wire, "bits"));
}

static Declaration find_declaration(const Search *search, const char *path) {
    return snapshot_declaration(search->given->modules, search->top, path);
}

/* The file that holds a module, cell or wire, with `line` at its first line; or NULL. */
static char *read_source(const Search *search, const json_t *object, const char **line) {
    const char *source = snapshot_attribute(object, "src");
    if (!source || !g_str_has_prefix(source, SOURCES_LINK) || !strchr(source, ':'))
        return NULL;
    g_autofree char *file = g_strndup(source, strcspn(source, ":"));
    char *text = runner_read(search->given->runner, file, NULL, NULL);
    *line = text ? line_start(text, strchr(source, ':') + 1) : NULL;
    return text;
}

/* A --cut may match any of the net's names. */
static void note_cut(const Search *search, guint net, CutKind kind, const NetName *shown,
                     const json_t *placed) {
    const Snapshot *flat = search->flat;
    for (const NetName *name = snapshot_name(flat, flat->nets[net].last_name); name;
         name = snapshot_name(flat, name->previous)) {
        g_autofree char *bit = snapshot_bit_name(name);
        if (cut_list_accepts(search->cuts, name->wire, bit))
            return;
    }
    g_autofree char *place = snapshot_place(search->given->design, placed);
    cut_list_refuse(search->cuts, kind, shown->wire, place);
}

static const char *port_direction(Declaration declared) {
    return json_text_at(member(declared.module, "ports", declared.name), "direction");
}

/* The fault is at an open pin if there is one, and else in the innermost module that should drive
 * the net. */
static void note_undriven(const Search *search, guint net) {
    const Snapshot *flat = search->flat;
    const NetName *shown = snapshot_name(flat, flat->nets[net].last_name);
    const json_t *placed = shown->about;
    for (const NetName *name = shown; name; name = snapshot_name(flat, name->previous)) {
        Declaration declared = find_declaration(search, name->wire);
        const char *direction = declared.instance ? port_direction(declared) : NULL;
        if (g_strcmp0(direction, "input") == 0 &&
            json_array_size(snapshot_pin(declared.instance, declared.name)) == 0) {
            note_cut(search, net, CUT_OPEN_PIN, name, declared.instance);
            return;
        }
        if (g_strcmp0(direction, "output") == 0) {
            shown = name;
            placed = declared.wire;
        }
    }
    note_cut(search, net, CUT_UNDRIVEN, shown, placed);
}

/* The names of the nodes that an end depends on and nothing drives. `graph_no_name` stands for all
 * that have none. */
static GHashTable *undriven_nodes(const TimingGraph *graph) {
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree bool *live = graph_live_nodes(graph);
    for (guint i = 0; i < graph->nodes->len; i++) {
        const Node *node = graph_node(graph, i);
        if (live[i] && !node->type && !node->origin)
            g_hash_table_add(
                names, (gpointer)(node->name[0] == GRAPH_UNNAMED ? graph_no_name : node->name));
    }
    return names;
}

static bool is_among(const Snapshot *flat, guint net, GHashTable *names) {
    for (const NetName *name = snapshot_name(flat, flat->nets[net].last_name); name;
         name = snapshot_name(flat, name->previous)) {
        g_autofree char *bit = snapshot_bit_name(name);
        if (g_hash_table_contains(names, bit))
            return true;
    }
    return false;
}

/* Among a latch's names, the variable is the one whose next value Yosys keeps in `$0\NAME`. */
static const NetName *latch_variable(const Search *search, guint net) {
    const Snapshot *flat = search->flat;
    const NetName *shown = snapshot_name(flat, flat->nets[net].last_name);
    for (const NetName *name = shown; name; name = snapshot_name(flat, name->previous)) {
        Declaration declared = find_declaration(search, name->wire);
        g_autofree char *next =
            g_strdup_printf("$0\\%s[%zu:0]", declared.name, width_of(name->about) - 1);
        if (member(declared.module, "netnames", next))
            return name;
    }
    return shown;
}

/* Yosys makes a black box of every empty module, so only the text tells which are meant as one. */
static bool is_empty_by_accident(const Search *search, const json_t *module) {
    const char *line = NULL;
    g_autofree char *text = read_source(search, module, &line);
    if (!text ||
        g_regex_match_simple("cells_(?:sim|xtra|bb)", snapshot_attribute(module, "src"), 0, 0))
        return false;
    const char *earlier = g_strrstr_len(text, line - text, "endmodule");
    const char *start = earlier ? earlier : text, *end = strstr(line, "endmodule");
    g_autofree char *own = g_strndup(start, end ? (size_t)(end - start) : strlen(start));
    return !g_regex_match_simple("\\(\\*[^*]*black_?box|(?:synthesis|synopsys)\\s+\\w*black_box",
                                 own, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static void check_instance(const Search *search, const char *type) {
    const json_t *module = json_object_get(search->given->modules, type);
    g_autofree char *name = module_of_type(type);
    const char *written = snapshot_attribute(module, "hdlname");
    if (written) {
        g_free(name);
        name = g_strdup(written + (written[0] == '\\'));
    }
    if (!snapshot_attribute(module, "blackbox") ||
        g_strv_contains((const char *const *)search->given->design->plan->source.black_boxes,
                        name) ||
        !g_ptr_array_find_with_equal_func(search->given->design->black_boxes, name, g_str_equal,
                                          NULL) ||
        !is_empty_by_accident(search, module))
        return;
    g_autofree char *place = snapshot_place(search->given->design, module);
    cut_list_refuse(search->cuts, CUT_EMPTY_MODULE, name, place);
}

/* Whether an upper bit of an expression can vary. In `c ? 1 : 0` it cannot. */
static bool varies(const Snapshot *module, guint index, int levels) {
    const Net *net = &module->nets[index];
    if (!index || !net->cell || levels == 0 ||
        snapshot_name(module, net->last_name)->wire[0] != '$')
        return index != 0;
    const char *type = json_text_at(net->cell, "type");
    if (g_strv_contains(ARGV("$eq", "$ne", "$eqx", "$nex", "$lt", "$le", "$gt", "$ge"), type) ||
        g_str_has_prefix(type, "$logic_") || g_str_has_prefix(type, "$reduce_"))
        return false;
    if (!g_strv_contains(ARGV("$mux", "$not", "$pos", "$and", "$or", "$xor", "$xnor"), type))
        return true;
    bool a = varies(module, net_at(snapshot_pin(net->cell, "A"), net->position), levels - 1);
    bool b = varies(module, net_at(snapshot_pin(net->cell, "B"), net->position), levels - 1);
    return g_str_equal(type, "$and") ? a && b : a || b;
}

static bool is_on_wider_port(const Search *search, json_t *module, guint net) {
    const char *instance = NULL, *pin = NULL;
    json_t *cell = NULL, *bits = NULL;
    json_object_foreach (json_object_get(module, "cells"), instance, cell) {
        json_object_foreach (json_object_get(cell, "connections"), pin, bits) {
            if (json_array_size(bits) < 2 || net_at(bits, 0) != net)
                continue;
            g_autofree char *warning = g_strdup_printf(".%s.%s from 1 bits", instance, pin);
            if (strstr(search->given->log, warning))
                return true;
        }
    }
    return false;
}

/* `assign t = v;` and `assign t = v[0];` give the same netlist, so the text decides. */
static bool is_assigned_vector(const Search *search, Declaration declared) {
    const char *line = NULL;
    g_autofree char *text = read_source(search, declared.wire, &line);
    g_autofree char *name = g_regex_escape_string(declared.name, -1);
    g_autofree char *pattern = g_strdup_printf("\\A.*?\\b%s\\s*=\\s*(?:\\{[^;]*,[^;]*\\}|\\w+\\s*"
                                               "\\[(?!(\\w+):\\1\\])[^;?\\]]*:[^;\\]]*\\]|"
                                               "(\\w+))\\s*[;,]",
                                               name);
    g_auto(GStrv) group = regex_groups(pattern, line);
    if (!group)
        return false;
    const char *whole = group[1] ? group[2] : NULL;
    return !whole || !*whole || width_of(member(declared.module, "netnames", whole)) > 1;
}

static bool narrows(const Search *search, Declaration declared) {
    enum { MOST_LEVELS = 16 };
    g_auto(Snapshot) module = snapshot_index(declared.module);
    guint index = net_at(json_object_get(declared.wire, "bits"), 0);
    const Net *net = &module.nets[index];
    guint above = net_at(snapshot_pin(net->cell, "Y"), net->position + 1);
    bool is_expression =
        above && snapshot_name(&module, module.nets[above].last_name)->wire[0] == '$';
    return (is_expression && varies(&module, above, MOST_LEVELS)) ||
           is_on_wider_port(search, declared.module, index) || is_assigned_vector(search, declared);
}

/* The set of "FILE NAME" for each net that Yosys has declared itself. */
static GHashTable *implicit_nets(const char *log) {
    GHashTable *nets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GRegex) warning =
        g_regex_new("(?m)^([^:\\n]+):\\S+ Warning: Identifier `\\\\(\\S+)' is implicitly declared",
                    G_REGEX_RAW, 0, NULL);
    regex_foreach (warning, log, match)
        g_hash_table_add(nets, g_match_info_expand_references(match, "\\1 \\2", NULL));
    return nets;
}

static void check_implicit(const Search *search, guint net, GHashTable *implicit) {
    const Snapshot *flat = search->flat;
    for (const NetName *name = snapshot_name(flat, flat->nets[net].last_name); name;
         name = snapshot_name(flat, name->previous)) {
        if (width_of(name->about) != 1)
            continue;
        Declaration declared = find_declaration(search, name->wire);
        const char *source = snapshot_attribute(declared.wire, "src");
        g_autofree char *key =
            source ? g_strdup_printf("%.*s %s", (int)strcspn(source, ":"), source, declared.name)
                   : NULL;
        if (key && g_hash_table_contains(implicit, key) && narrows(search, declared))
            note_cut(search, net, CUT_NARROWED, name, declared.wire);
    }
}

void lost_logic_find(const Elaboration *elaboration, const TimingGraph *graph, CutList *cuts) {
    void *only = json_object_iter(elaboration->flat);
    g_auto(Snapshot) flat = snapshot_index(json_object_iter_value(only));
    Search search = {.given = elaboration,
                     .top = json_object_get(elaboration->modules, json_object_iter_key(only)),
                     .flat = &flat,
                     .cuts = cuts};
    g_autofree bool *live = snapshot_live_nets(&flat);
    g_autoptr(GHashTable) undriven = undriven_nodes(graph);
    g_autoptr(GHashTable) implicit = implicit_nets(elaboration->log);
    g_autoptr(GHashTable) types = g_hash_table_new(g_str_hash, g_str_equal);
    bool unnamed_suspect = false;
    for (guint index = 1; index < flat.count; index++) {
        const Net *net = &flat.nets[index];
        const char *type = json_text_at(net->cell, "type");
        if (!live[index])
            continue;
        if (!type && !net->given && (!net->unsure || is_among(&flat, index, undriven))) {
            note_undriven(&search, index);
            continue;
        }
        unnamed_suspect |=
            !type && !net->given && snapshot_name(&flat, net->last_name)->wire[0] == '$';
        if (snapshot_attribute(net->cell, "plygate_inferred"))
            note_cut(&search, index, CUT_LATCH, latch_variable(&search, index), net->cell);
        else if (type && g_hash_table_add(types, (gpointer)type))
            check_instance(&search, type);
        if (g_hash_table_size(implicit) > 0)
            check_implicit(&search, index, implicit);
    }
    if (unnamed_suspect && g_hash_table_contains(undriven, graph_no_name) &&
        !cut_list_accepts(cuts, "(unnamed)", "(unnamed)"))
        cut_list_refuse(cuts, CUT_UNDRIVEN, "(unnamed)", NULL);
    undefined_values_find(elaboration, &flat, live, cuts);
}
