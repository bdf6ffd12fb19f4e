#include "hdl/vhdl_bench.h"

#include "base/builtin.h"
#include "base/error.h"
#include "hdl/ghdl.h"
#include "hdl/vhdl_declarations.h"

enum { MOST_NESTING = 16 }; /* of arrays and records in a port's type */

typedef struct {
    const Simulation *simulation;
    const char *text;
    GString *declarations, *drive, *drive_clock, *record;
    int subtypes; /* how many have been declared */
} Bench;

/* The statements that convert one port, or one field of it. */
typedef struct {
    const VhdlObject *port;
    GString *statements;
} Conversion;

/* Synthesis makes each field of a record a port, named PORT_FIELD or PORT[FIELD]. */
static bool is_named(const char *reported, const char *port, const char *field) {
    g_autofree char *bare =
        *port == '\\' ? g_strndup(port + 1, strlen(port) - strlen("\\\\")) : g_strdup(port);
    g_autofree char *joined = g_strjoin("_", bare, field, NULL);
    g_autofree char *indexed = g_strconcat(bare, "[", field, "]", NULL);
    return g_ascii_strcasecmp(reported, joined) == 0 || g_ascii_strcasecmp(reported, indexed) == 0;
}

/* How many characters of a line come before a port, or -1 if it has none there. */
static int find_place(const Simulation *simulation, const VhdlObject *port, const char *field) {
    int place = 0;
    for (const SimulationPort *listed = port->input ? simulation->inputs : simulation->outputs;
         listed->name; place += listed++->width)
        if (is_named(listed->name, port->name, field))
            return place;
    bool clock = port->input && simulation->clock && is_named(simulation->clock, port->name, field);
    return clock ? place : -1;
}

static int declare_subtype(Bench *bench, const char *subtype) {
    g_string_append_printf(bench->declarations, "subtype plygate_type%d is %s;\n", bench->subtypes,
                           subtype);
    return bench->subtypes++;
}

/* An integer has the bits that its subtype needs, and an enumeration those of its whole type. */
static void convert_discrete(Bench *bench, const Conversion *conversion, const char *object,
                             const char *subtype, VhdlKind kind) {
    g_autofree char *name = g_strdup_printf("plygate_type%d", declare_subtype(bench, subtype));
    const char *base = kind == VHDL_ENUMERATION ? "'base" : "";
    g_autofree char *bounds =
        g_strdup_printf("%s'pos(%s%s'low), %s'pos(%s%s'high)", name, name, base, name, name, base);
    if (conversion->port->input)
        g_string_append_printf(conversion->statements,
                               "work.plygate_io.get(plygate_bits, plygate_place, plygate_number, "
                               "%s);\n%s := %s'val(plygate_number); -- " VHDL_BENCH_PORT "%s\n",
                               bounds, object, name, conversion->port->name);
    else
        g_string_append_printf(
            conversion->statements,
            "work.plygate_io.put(plygate_outputs, plygate_place, %s'pos(%s), %s);\n", name, object,
            bounds);
}

/* Synthesis puts an array's left element in the highest bits, and a record's last field. */
static bool convert(Bench *bench, const Conversion *conversion, const char *object,
                    const char *subtype, int depth, GError **error) {
    g_auto(VhdlType) type = vhdl_find_type(bench->text, subtype);
    GString *out = conversion->statements;
    bool input = conversion->port->input;
    if (type.kind == VHDL_UNSUPPORTED || depth > MOST_NESTING)
        return fail_undecided(error,
                              "the design cannot be simulated, as plygate cannot %s the type "
                              "`%.100s` of the port `%s`; use a vector",
                              input ? "drive" : "read", subtype, conversion->port->name);
    if (type.kind == VHDL_BIT) {
        g_string_append_printf(out, "work.plygate_io.%s, plygate_place, %s);\n",
                               input ? "get(plygate_bits" : "put(plygate_outputs", object);
    } else if (type.kind == VHDL_ARRAY) {
        g_autofree char *element = g_strdup_printf("%s(plygate_index%d)", object, depth);
        g_string_append_printf(out, "for plygate_index%d in %s'range loop\n", depth, object);
        if (!convert(bench, conversion, element, type.element, depth + 1, error))
            return false;
        g_string_append(out, "end loop;\n");
    } else if (type.kind == VHDL_RECORD) {
        for (guint f = type.fields->len; f-- > 0;) {
            const VhdlObject *field = type.fields->pdata[f];
            g_autofree char *selected = g_strconcat(object, ".", field->name, NULL);
            if (!convert(bench, conversion, selected, field->subtype, depth + 1, error))
                return false;
        }
    } else {
        convert_discrete(bench, conversion, object, subtype, type.kind);
    }
    return true;
}

/* Converts the whole port, or one `field` of it, if the simulation lists that. */
static bool convert_listed(Bench *bench, const Conversion *conversion, const char *object,
                           const VhdlObject *field, GError **error) {
    const char *name = field ? field->name : NULL;
    int place = find_place(bench->simulation, conversion->port, name);
    if (place < 0)
        return true;
    g_autofree char *selected = g_strjoin(".", object, name, NULL);
    g_string_append_printf(conversion->statements, "plygate_place := %d;\n", place);
    return convert(bench, conversion, selected, (field ? field : conversion->port)->subtype, 0,
                   error);
}

static bool add_port(Bench *bench, const VhdlObject *port, const char *signal, GError **error) {
    g_auto(VhdlType) type = vhdl_find_type(bench->text, port->subtype);
    g_autoptr(GString) statements = g_string_new(NULL);
    Conversion conversion = {.port = port, .statements = statements};
    const char *object = port->input ? "plygate_value" : signal;
    if (!convert_listed(bench, &conversion, object, NULL, error))
        return false;
    for (guint f = 0; type.fields && f < type.fields->len; f++)
        if (!convert_listed(bench, &conversion, object, type.fields->pdata[f], error))
            return false;
    int subtype = declare_subtype(bench, port->subtype);
    if (!port->input || statements->len == 0) {
        g_string_append_printf(bench->declarations, "signal %s : plygate_type%d %s;\n", signal,
                               subtype, port->initial);
        g_string_append(bench->record, statements->str);
        return true;
    }
    g_string_append_printf(bench->declarations,
                           "function %s_of(plygate_bits : string) return plygate_type%d is\n"
                           "variable plygate_value : plygate_type%d;\n"
                           "variable plygate_place, plygate_number : integer := 0;\n"
                           "begin\n%sreturn plygate_value;\nend;\n"
                           "signal %s : plygate_type%d := %s_of(plygate_first);\n",
                           signal, subtype, subtype, statements->str, signal, subtype, signal);
    g_autofree char *drive = g_strdup_printf("%s <= %s_of(plygate_bits);\n", signal, signal);
    const char *clock = bench->simulation->clock;
    g_string_append(bench->drive, drive);
    if (type.fields || (clock && is_named(clock, port->name, NULL)))
        g_string_append(bench->drive_clock, drive);
    return true;
}

/* A constant of the same name, as the ports' subtypes may use it. */
static void add_generic(Bench *bench, const VhdlObject *generic) {
    g_autofree char *initial = g_strdup(generic->initial);
    for (char *const *param = bench->simulation->sources->original_params; *param; param++) {
        g_auto(GStrv) sides = sources_split(*param);
        if (!is_named(sides[0], generic->name, NULL))
            continue;
        /* --param may have double quotes or not. In the bench, only an array's value has them. */
        g_auto(VhdlType) type = vhdl_find_type(bench->text, generic->subtype);
        const char *quote = type.kind == VHDL_ARRAY ? "\"" : "";
        const char *value = sides[1] + (*sides[1] == '"');
        g_free(initial);
        initial = g_strdup_printf(":= %s%.*s%s", quote, (int)strcspn(value, "\""), value, quote);
    }
    g_string_append_printf(bench->declarations, "constant %s : %s %s;\n", generic->name,
                           generic->subtype, initial);
}

static void append_association(GString *maps, const char *kind, const GPtrArray *objects,
                               guint index, const char *actual) {
    const VhdlObject *object = objects->pdata[index];
    if (index == 0)
        g_string_append_printf(maps, "%s map (", kind);
    g_string_append_printf(maps, "%s => %s%s\n", object->name, actual ? actual : object->name,
                           index + 1 < objects->len ? "," : ")");
}

static char *fill_template(const Bench *bench, const VhdlEntity *entity, const char *maps,
                           const char *first) {
    const Simulation *simulation = bench->simulation;
    g_autofree char *inputs = g_strdup_printf("%d", ports_width(simulation->inputs)),
                    *outputs = g_strdup_printf("%d", ports_width(simulation->outputs)),
                    *cycles = g_strdup_printf("%d", simulation->clock ? simulation->cycles : 0);
    const char *const blanks[][2] = {
        {"@INPUT_BITS@", inputs},
        {"@OUTPUT_BITS@", outputs},
        {"@CYCLES@", cycles},
        {"@FIRST@", first},
        {"@STIMULUS@", SIMULATION_STIMULUS},
        {"@RESPONSE@", SIMULATION_RESPONSE},
        {"@DRIVE@", bench->drive->str},
        {"@DRIVE_CLOCK@", bench->drive_clock->str},
        {"@RECORD@", bench->record->str},
        {"@FINISH@", simulation->sources->plan.vhdl93 ? "wait" : "std.env.finish"},
        {"@MAPS@", maps},
        {"@ENTITY@", entity->name},
        {"@CONTEXT@", entity->context},
        {"@DECLARATIONS@", bench->declarations->str}};
    GString *text = g_string_new(builtin_text("gen/hdl/vhdl_bench.vhd.in"));
    for (size_t i = 0; i < G_N_ELEMENTS(blanks); i++)
        g_string_replace(text, blanks[i][0], blanks[i][1], 1);
    return g_string_free(text, FALSE);
}

char *vhdl_bench_around(const Simulation *simulation, const char *text, const char *first,
                        GError **error) {
    g_autoptr(VhdlEntity) entity = vhdl_find_entity(text, simulation->sources->top);
    if (!entity) {
        fail_undecided(error, "the design cannot be simulated, as plygate finds no entity `%s`",
                       simulation->sources->top);
        return NULL;
    }
    g_autoptr(GString) declarations = g_string_new(NULL), drive = g_string_new(NULL),
                       drive_clock = g_string_new(NULL), record = g_string_new(NULL),
                       maps = g_string_new(NULL);
    Bench bench = {.simulation = simulation,
                   .text = text,
                   .declarations = declarations,
                   .drive = drive,
                   .drive_clock = drive_clock,
                   .record = record};
    for (guint g = 0; g < entity->generics->len; g++) {
        add_generic(&bench, entity->generics->pdata[g]);
        append_association(maps, "generic", entity->generics, g, NULL);
    }
    for (guint p = 0; p < entity->ports->len; p++) {
        g_autofree char *signal = g_strdup_printf("plygate_port%u", p);
        if (!add_port(&bench, entity->ports->pdata[p], signal, error))
            return NULL;
        append_association(maps, "port", entity->ports, p, signal);
    }
    return fill_template(&bench, entity, maps->str, first);
}
