#include "hdl/vhdl_declarations.h"

#include "base/regex.h"

#define NAME "(?:\\w++|\\\\[^\\\\]*\\\\)"
/* A string or a character. The tick of an attribute or a qualified expression follows a name. */
#define LITERAL "\"[^\"\\n]*\"|(?<![\\w)])'.'"
#define PARENTHESES "(?&nested)"
#define DEFINITIONS "(?(DEFINE)(?<nested>\\((?:" LITERAL "|[^()]|(?&nested))*+\\)))"

enum { MOST_SUBTYPES = 32 }; /* in a chain, each of which renames the next */

static GRegex *compile(const char *pattern) {
    g_autofree char *whole = g_strconcat(pattern, DEFINITIONS, NULL);
    return g_regex_new(whole, G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_DOTALL, 0, NULL);
}

/* The groups of the first match, or NULL. */
static GStrv search(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = compile(pattern);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch_all(match) : NULL;
}

char *vhdl_strip_comments(const char *source) {
    g_autoptr(GRegex) comment = compile("(?:" LITERAL ")(*SKIP)(*FAIL)|--[^\\r\\n]*|/\\*.*?\\*/");
    return g_regex_replace_literal(comment, source, -1, 0, " ", 0, NULL);
}

static void object_free(gpointer data) {
    VhdlObject *object = data;
    g_free(object->name);
    g_free(object->subtype);
    g_free(object->initial);
    g_free(object);
}

/* From a list such as "a, b : in bit; y : out bit := '0'". */
static GPtrArray *read_objects(const char *list) {
    GPtrArray *objects = g_ptr_array_new_with_free_func(object_free);
    g_autoptr(GRegex) declaration =
        compile("(?:\\b(?:signal|constant)\\s+)?(" NAME "(?:\\s*,\\s*" NAME ")*)\\s*:\\s*"
                "(?:in\\b|(out|inout|buffer|linkage)\\b)?"
                "((?:" LITERAL "|" PARENTHESES "|[^;:])*+)"
                "((?:" LITERAL "|" PARENTHESES "|[^;])*+)");
    regex_foreach (declaration, list, match) {
        g_auto(GStrv) group = g_match_info_fetch_all(match), names = g_strsplit(group[1], ",", -1);
        for (char **name = names; *name; name++) {
            VhdlObject *object = g_new(VhdlObject, 1);
            *object = (VhdlObject){.name = g_strdup(g_strstrip(*name)),
                                   .subtype = g_strdup(g_strstrip(group[3])),
                                   .initial = g_strdup(group[4]),
                                   .input = !*group[2]};
            g_ptr_array_add(objects, object);
        }
    }
    return objects;
}

static GPtrArray *read_clause(const char *clause) {
    const char *open = strchr(clause, '(');
    g_autofree char *list =
        open ? g_strndup(open + 1, (gsize)(strrchr(clause, ')') - open - 1)) : g_strdup("");
    return read_objects(list);
}

VhdlEntity *vhdl_find_entity(const char *text, const char *name) {
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *pattern = g_strconcat(
        "((?:\\b(?:library|use|context)\\s[\\w\\s.,\"<>=+*/&-]*+;\\s*)*+)\\bentity\\s+(\\\\?",
        escaped,
        "\\\\?)\\s+is\\b\\s*((?:generic\\s*" PARENTHESES "\\s*;)?)\\s*"
        "((?:port\\s*" PARENTHESES ")?)",
        NULL);
    g_auto(GStrv) group = search(pattern, text);
    if (!group)
        return NULL;
    VhdlEntity *entity = g_new(VhdlEntity, 1);
    *entity = (VhdlEntity){.name = g_strdup(group[2]),
                           .context = g_strdup(group[1]),
                           .generics = read_clause(group[3]),
                           .ports = read_clause(group[4])};
    return entity;
}

void vhdl_entity_free(VhdlEntity *entity) {
    g_free(entity->name);
    g_free(entity->context);
    g_ptr_array_unref(entity->generics);
    g_ptr_array_unref(entity->ports);
    g_free(entity);
}

/* The IEEE's other functions of one argument only change a type. */
static bool has_logic(const char *text, const char *function) {
    g_autofree char *pattern = g_strconcat("\\bfunction\\s+", function, "\\b", NULL);
    g_auto(GStrv) own = search(pattern, text),
                  ieee = search("^(?:n?and|n?or|xn?or)_reduce$", function);
    return own || ieee;
}

char *vhdl_find_conversion(const char *text, const char *statement, bool actuals) {
    g_autofree char *plain = vhdl_strip_comments(statement);
    g_auto(GStrv) maps = search("^(?:[^;\\n]*+;(?=[^\\n]*\\w))*+[^;]*", plain);
    g_autoptr(GRegex) map = compile("\\bport\\s+map\\s*(" PARENTHESES ")");
    /* An association's side, and then what ends it. An argument is a name, with any indices. */
    g_autoptr(GRegex) side = compile(
        "\\G(?:[\\s(]*+(?:\\w+\\.)*+(\\w+)\\s*\\(\\s*[\\w.']++(?:\\s*+(?:\\.\\w++|" PARENTHESES
        "))*+\\s*\\)[\\s)]*?|"
        "(?:" LITERAL "|" PARENTHESES "|(?!=>)[^,()])*+)(=>|,|\\)\\z)");
    regex_foreach (map, maps[0], found) {
        g_autofree char *list = g_match_info_fetch(found, 1);
        regex_foreach (side, list + 1, match) {
            g_auto(GStrv) group = g_match_info_fetch_all(match);
            if (*group[1] && (actuals || *group[2] == '=') && has_logic(text, group[1]))
                return g_strdup(group[1]);
        }
    }
    return NULL;
}

static const struct {
    const char *names;
    VhdlKind kind;
    const char *element;
} predefined[] = {
    {"std_u?logic|u?x01z?|bit|boolean", VHDL_BIT, NULL},
    {"integer|natural|positive", VHDL_INTEGER, NULL},
    {"character|severity_level", VHDL_ENUMERATION, NULL},
    {"std_u?logic_vector|(u_|unresolved_)?((un)?signed|[us]fixed)|(bit|boolean)_vector", VHDL_ARRAY,
     "bit"},
    {"integer_vector", VHDL_ARRAY, "integer"},
    {"string", VHDL_ARRAY, "character"},
};

static VhdlType predefined_type(const char *mark) {
    for (size_t i = 0; i < G_N_ELEMENTS(predefined); i++) {
        g_autofree char *pattern = g_strconcat("^(?:", predefined[i].names, ")$", NULL);
        if (g_regex_match_simple(pattern, mark, G_REGEX_RAW | G_REGEX_CASELESS, 0))
            return (VhdlType){.kind = predefined[i].kind,
                              .element = g_strdup(predefined[i].element)};
    }
    return (VhdlType){.kind = VHDL_UNSUPPORTED};
}

/* `definition` is what follows "type NAME is". */
static VhdlType defined_type(const char *definition) {
    g_auto(GStrv) array =
        search("^array\\s*\\((?:[^(),]|" PARENTHESES ")*+\\)\\s*of\\b([^;]*)", definition);
    g_auto(GStrv) record = search("^record\\b(.*)", definition);
    if (array)
        return (VhdlType){.kind = VHDL_ARRAY, .element = g_strdup(g_strstrip(array[1]))};
    if (record)
        return (VhdlType){.kind = VHDL_RECORD, .fields = read_objects(record[1])};
    if (*definition == '(')
        return (VhdlType){.kind = VHDL_ENUMERATION};
    bool integer = g_ascii_strncasecmp(definition, "range", strlen("range")) == 0;
    return (VhdlType){.kind = integer ? VHDL_INTEGER : VHDL_UNSUPPORTED};
}

VhdlType vhdl_find_type(const char *text, const char *subtype) {
    g_autofree char *indication = g_strdup(subtype);
    for (int step = 0; step < MOST_SUBTYPES; step++) {
        /* The type mark, without its package or a resolution function. */
        g_auto(GStrv) mark = search("(\\w++)\\s*+(?:\\(|\\brange\\b|$)", indication);
        if (!mark)
            break;
        g_autofree char *pattern =
            g_strconcat("\\b(sub|)type\\s+", mark[1],
                        "\\s+is\\b\\s*(record\\b.*?(?=\\bend\\s+record\\b)|[^;]*)", NULL);
        g_auto(GStrv) declaration = search(pattern, text);
        if (!declaration)
            return predefined_type(mark[1]);
        if (!*declaration[1])
            return defined_type(declaration[2]);
        g_free(indication);
        indication = g_strdup(declaration[2]);
    }
    return (VhdlType){.kind = VHDL_UNSUPPORTED};
}

void vhdl_type_clear(VhdlType *type) {
    g_free(type->element);
    g_clear_pointer(&type->fields, g_ptr_array_unref);
}
