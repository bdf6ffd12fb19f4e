#include "base/error.h"
#include "base/regex.h"
#include "hdl/ghdl_module.h"
#include "hdl/ghdl_names.h"
#include "hdl/ghdl_repairs.h"

/* The first group is the module of an instance. */
#define INSTANCE "^  (?!(?:wire|reg|assign|always)\\b)(" NAME ")(?= +(?:#|" NAME " +)\\($)"

typedef struct {
    char *name, *place;
} Entity;

typedef struct {
    char *name;           /* as GHDL writes it */
    char *body;           /* all that follows the name */
    const Entity *entity; /* or NULL */
    const char *new_name;
    bool omitted, used;
} Module;

static void entity_free(gpointer data) {
    Entity *entity = data;
    g_free(entity->name);
    g_free(entity->place);
    g_free(entity);
}

static void module_free(gpointer data) {
    Module *module = data;
    g_free(module->name);
    g_free(module->body);
    g_free(module);
}

static void add_entities(GPtrArray *entities, const char *file, const char *text) {
    g_autoptr(GRegex) regex = ghdl_regex("(?i)(?:--.*|/\\*(?s:.*?)\\*/|'\"'|\"[^\"\\n]*\")"
                                         "(*SKIP)(*FAIL)|\\bentity\\s+(\\w+)(?:\\s|--.*)++is\\b");
    int line = 1, done = 0, start = 0;
    regex_foreach (regex, text, match) {
        for (g_match_info_fetch_pos(match, 0, &start, NULL); done < start; done++)
            line += text[done] == '\n';
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *place = g_strdup_printf("%s:%d:1", file, line);
        Entity *entity = g_new(Entity, 1);
        *entity = (Entity){.name = ghdl_names_restore(name), .place = ghdl_names_restore(place)};
        g_ptr_array_add(entities, entity);
    }
}

/* The entity with the longest name that is a prefix of the module's name. */
static const Entity *find_entity(const GPtrArray *entities, const char *module) {
    const Entity *best = NULL;
    module += *module == '\\';
    for (guint e = 0; e < entities->len; e++) {
        const Entity *entity = entities->pdata[e];
        size_t length = strlen(entity->name);
        if (g_ascii_strncasecmp(module, entity->name, length) == 0 &&
            !g_ascii_isalnum(module[length]) && (!best || length >= strlen(best->name)))
            best = entity;
    }
    return best;
}

static GPtrArray *split_modules(const char *verilog, const GPtrArray *entities) {
    GPtrArray *modules = g_ptr_array_new_with_free_func(module_free);
    g_auto(GStrv) parts = g_regex_split_simple("^module (" NAME "|\\\\\\S+)", verilog,
                                               G_REGEX_RAW | G_REGEX_MULTILINE, 0);
    for (char **part = parts + 1; *part && part[1]; part += 2) {
        Module *module = g_new(Module, 1);
        *module = (Module){.name = g_strdup(part[0]),
                           .body = g_strdup(part[1]),
                           .entity = find_entity(entities, part[0])};
        module->new_name = module->name;
        g_ptr_array_add(modules, module);
    }
    return modules;
}

/* The spelling of --black-box for a name of VHDL's, or NULL. */
static const char *find_box(const GhdlDesign *design, const char *name) {
    for (char *const *box = design->boxes; *box; box++)
        if (g_ascii_strcasecmp(*box, name) == 0 &&
            g_regex_match_simple("\\A\\w+\\z", *box, G_REGEX_RAW, 0))
            return *box;
    return NULL;
}

static bool is_unbound(const GhdlDesign *design, const Module *module) {
    g_autofree char *name = g_ascii_strdown(module->name, -1);
    g_autofree char *warning = g_strdup_printf("component \"%s\" is not bound", name);
    return g_regex_match_simple("\\A[^;]*;\\s*endmodule", module->body, G_REGEX_RAW, 0) &&
           (!module->entity || strstr(design->notes, warning));
}

static void choose_name(const GhdlDesign *design, const GPtrArray *modules, Module *module) {
    const char *box = find_box(design, module->name);
    if (box)
        module->new_name = box;
    if (!module->entity || (box && g_ascii_strcasecmp(box, module->entity->name) != 0))
        return;
    guint forms = 0;
    bool clashes = false;
    for (guint m = 0; m < modules->len; m++) {
        const Module *other = modules->pdata[m];
        forms += other->entity == module->entity;
        clashes |= other != module && g_ascii_strcasecmp(other->name, module->entity->name) == 0;
    }
    bool unique = forms == 1 && !clashes;
    box = find_box(design, module->entity->name);
    if (box || unique)
        module->new_name = box ? box : module->entity->name;
    /* One declaration cannot serve them all, and a black box needs none. */
    module->omitted = box && !unique;
}

static Module *find_module(const GPtrArray *modules, const char *name) {
    for (guint m = 0; m < modules->len; m++)
        if (g_str_equal(((Module *)modules->pdata[m])->name, name))
            return modules->pdata[m];
    return NULL;
}

/* A module that only an omitted one uses would be taken for a second top. */
static void mark_used(const GPtrArray *modules, Module *module) {
    if (!module || module->used || module->omitted)
        return;
    module->used = true;
    g_autoptr(GHashTable) types = ghdl_collect(INSTANCE, module->body);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, types);
    for (gpointer type = NULL; g_hash_table_iter_next(&iterator, &type, NULL);)
        mark_used(modules, find_module(modules, type));
}

/* A new name is escaped, as it may be one of Verilog's words. */
static void append_name(const Module *module, GString *out) {
    g_string_append_printf(out, g_str_equal(module->new_name, module->name) ? "%s" : "\\%s ",
                           module->new_name);
}

static gboolean rename_instance(const GMatchInfo *match, GString *out, gpointer modules) {
    g_autofree char *type = g_match_info_fetch(match, 1);
    const Module *module = find_module(modules, type);
    g_string_append(out, "  ");
    if (module)
        append_name(module, out);
    else
        g_string_append(out, type);
    return FALSE;
}

/* A filler wire stops Yosys from treating an empty module as a black box, so its outputs are
 * reported as undriven. */
static void append_module(GPtrArray *modules, const Module *module, bool may_be_box, GString *out) {
    g_autoptr(GRegex) instance = ghdl_regex(INSTANCE);
    g_autofree char *renamed =
        g_regex_replace_eval(instance, module->body, -1, 0, 0, rename_instance, modules, NULL);
    /* Yosys places an instance at its label, which comes some lines after its generics. */
    g_autoptr(GRegex) generics = ghdl_regex("^(" PLACE ").* #\\(\\n(?:    \\..*\\n)+");
    g_autofree char *placed = g_regex_replace(generics, renamed, -1, 0, "\\0\\1", 0, NULL);
    g_autoptr(GString) body = g_string_new(placed);
    if (!may_be_box)
        g_string_replace(body, "\nendmodule", "\n  wire plygate_filler;\nendmodule", 1);
    if (module->entity)
        g_string_append_printf(out, "/* %s  */\n", module->entity->place);
    g_string_append(out, "module ");
    append_name(module, out);
    g_string_append(out, body->str);
}

char *ghdl_boxes_resolve(const GhdlDesign *design, const char *verilog, GError **error) {
    g_autoptr(GPtrArray) entities = g_ptr_array_new_with_free_func(entity_free);
    for (guint f = 0; f < design->files->len; f++) {
        g_autofree char *text = runner_read(design->runner, design->files->pdata[f], NULL, error);
        if (!text)
            return NULL;
        add_entities(entities, design->files->pdata[f], text);
    }
    g_autoptr(GPtrArray) modules = split_modules(verilog, entities);
    if (modules->len == 0) {
        fail_undecided(error, "GHDL wrote no module");
        return NULL;
    }
    Module *top = modules->pdata[modules->len - 1]; /* GHDL writes it last */
    for (guint m = 0; m + 1 < modules->len; m++) {
        Module *module = modules->pdata[m];
        module->omitted = is_unbound(design, module);
        if (module->omitted)
            module->entity = NULL;
    }
    for (guint m = 0; m + 1 < modules->len; m++)
        choose_name(design, modules, modules->pdata[m]);
    mark_used(modules, top);
    GString *out = g_string_new(NULL);
    for (guint m = 0; m < modules->len; m++) {
        const Module *module = modules->pdata[m];
        if (module->used)
            append_module(modules, module, module->entity && !(module == top && design->has_top),
                          out);
    }
    return g_string_free(out, FALSE);
}
