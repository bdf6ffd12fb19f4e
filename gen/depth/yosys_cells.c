#include "depth/yosys_cells.h"

#include <stdlib.h>

#define GATE(type, word, ac0_levels, aig_levels, truth)                                            \
    { {type, word, ac0_levels, aig_levels, false}, {type, word, 1, 1, false}, truth }

static const struct {
    GateType counted, given;
    guint64 table; /* of A, B and S */
} gates[] = {
    GATE("$_AND_", "and", 1, 1, 0x8),    GATE("$_OR_", "or", 1, 1, 0xe),
    GATE("$_NOT_", "not", 1, 0, 0x1),    GATE("$_XOR_", "xor", 3, 2, 0x6),
    GATE("$_XNOR_", "xnor", 3, 2, 0x9),  GATE("$_MUX_", "mux", 3, 2, 0xca),
    GATE("$lut", "lut", 1, 1, 0),        GATE("$sop", "lut", 1, 1, 0),
    GATE("$reduce_and", "and", 1, 1, 0), GATE("$reduce_or", "or", 1, 1, 0),
    GATE("$reduce_bool", "or", 1, 1, 0),
};

/* Only --model cells leaves these whole. */
static const GateType compound_gates[] = {
    {"$_NAND_", "nand", 1, 1, false},  {"$_NOR_", "nor", 1, 1, false},
    {"$_ANDNOT_", "and", 1, 1, false}, {"$_ORNOT_", "or", 1, 1, false},
    {"$_AOI3_", "aoi", 1, 1, false},   {"$_AOI4_", "aoi", 1, 1, false},
    {"$_OAI3_", "oai", 1, 1, false},   {"$_OAI4_", "oai", 1, 1, false},
    {"$_NMUX_", "mux", 1, 1, false},   {"$_MUX4_", "mux", 1, 1, false},
    {"$_MUX8_", "mux", 1, 1, false},   {"$_MUX16_", "mux", 1, 1, false},
};

char *module_of_type(const char *type) {
    const char *start = g_str_has_prefix(type, "$paramod") ? strchr(type, '\\') : NULL;
    return start ? g_strndup(start + 1, strcspn(start + 1, "\\")) : g_strdup(type);
}

Cell *cell_new(const char *type, const char *const *pins, const guint *nodes, guint count) {
    Cell *cell = g_new(Cell, 1);
    *cell = (Cell){.type = module_of_type(type),
                   .derived = g_str_has_prefix(type, "$paramod"),
                   .pins = g_ptr_array_new_full(count, g_free),
                   .nodes = g_array_sized_new(FALSE, FALSE, sizeof(guint), count),
                   .parameters = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                   .texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(cell->pins, g_strdup(pins[i]));
    g_array_append_vals(cell->nodes, nodes, count);
    return cell;
}

void cell_free(Cell *cell) {
    g_free(cell->type);
    g_free(cell->name);
    g_ptr_array_unref(cell->pins);
    g_array_unref(cell->nodes);
    g_hash_table_unref(cell->parameters);
    g_hash_table_unref(cell->texts);
    g_free(cell);
}

void cell_add_parameter(Cell *cell, const char *text) {
    const char *value = strchr(text, ' ');
    if (!value)
        return;
    char *name = g_strndup(text, value++ - text);
    while (value[0] == '0' && value[1])
        value++;
    if (value[0] == '"')
        g_hash_table_add(cell->texts, g_strdup(name));
    g_hash_table_insert(cell->parameters, name,
                        value[0] == '"' ? g_strndup(value + 1, strcspn(value + 1, "\""))
                                        : g_strdup(value));
}

bool node_is_constant(const TimingGraph *graph, guint node) {
    const char *name = graph_node(graph, node)->name;
    return name[0] == '$' &&
           g_strv_contains((const char *[]){"$true", "$false", "$undef", NULL}, name);
}

guint pin_bit(const char *pin) {
    const char *bracket = strchr(pin, '[');
    return bracket ? (guint)strtoul(bracket + 1, NULL, 10) : 0;
}

const GateType *cell_gate(const Cell *cell, bool as_given) {
    for (size_t i = 0; i < G_N_ELEMENTS(gates); i++)
        if (g_str_equal(cell->type, gates[i].given.cell))
            return as_given ? &gates[i].given : &gates[i].counted;
    for (size_t i = 0; as_given && i < G_N_ELEMENTS(compound_gates); i++)
        if (g_str_equal(cell->type, compound_gates[i].cell))
            return &compound_gates[i];
    return g_str_equal(cell->type, graph_alias.cell) ? &graph_alias : NULL;
}

bool cell_is_register(const Cell *cell) {
    g_autofree char *lower = g_ascii_strdown(cell->type, -1);
    return lower[0] == '$' &&
           (strstr(lower, "ff") || strstr(lower, "latch") || strstr(lower, "sr"));
}

/* Pins are A[0], A[1]...; I0, I1...; A, B, C, D; or A, B, S. */
guint cell_input_place(const Cell *cell, const char *pin) {
    if (cell->type[0] != '$' && pin[0] == 'I')
        return g_ascii_isdigit(pin[1]) ? (guint)g_ascii_digit_value(pin[1]) : 0;
    return pin[0] == 'S' ? 2 : pin_bit(pin) + (guint)(pin[0] - 'A');
}

static bool digit_is_set(const char *digits, size_t length, size_t bit) {
    return bit < length && digits[length - 1 - bit] == '1';
}

/* A cube has two digits for each input: that it must be 0, and that it must be 1. */
static guint64 cover_table(const Cell *cell) {
    const char *digits = g_hash_table_lookup(cell->parameters, "TABLE");
    const char *cubes = g_hash_table_lookup(cell->parameters, "DEPTH");
    size_t length = digits ? strlen(digits) : 0, width = cell->pins->len - 1;
    guint64 table = 0;
    for (size_t cube = cubes ? strtoul(cubes, NULL, 2) : 0; cube-- > 0;)
        for (guint row = 0; row < 1U << width; row++) {
            bool covered = true;
            for (size_t i = 0; i < width; i++)
                covered &= !digit_is_set(digits, length, 2 * (cube * width + i) + !(row >> i & 1));
            table |= (guint64)covered << row;
        }
    return table;
}

static guint64 binary_table(const char *digits) {
    size_t length = digits ? strlen(digits) : 0;
    guint64 table = 0;
    for (guint row = 0; row < 1U << MOST_TABLE_INPUTS; row++)
        table |= (guint64)digit_is_set(digits, length, row) << row;
    return table;
}

/* Yosys calls the first parameter without a name "$1". Digits with no prefix could be in any base.
 */
bool cell_lut_table(const Cell *cell, guint64 *table) {
    GHashTableIter parameters;
    void *key = NULL;
    const char *name = NULL;
    guint names = 0;
    g_hash_table_iter_init(&parameters, cell->parameters);
    while (g_hash_table_iter_next(&parameters, &key, NULL))
        if (g_ascii_strcasecmp(key, "INIT") == 0 || g_ascii_strcasecmp(key, "LUT_INIT") == 0 ||
            *(char *)key == '$') {
            name = key;
            names++;
        }
    if (names != 1)
        return false;
    const char *value = g_hash_table_lookup(cell->parameters, name);
    if (!g_hash_table_contains(cell->texts, name)) {
        *table = binary_table(value);
        return strpbrk(value, "01") && !value[strspn(value, "01x")];
    }
    guint base = g_ascii_strncasecmp(value, "0x", 2) == 0   ? 16
                 : g_ascii_strncasecmp(value, "0b", 2) == 0 ? 2
                                                            : 0;
    return base && g_ascii_string_to_unsigned(value + 2, base, 0, G_MAXUINT64, table, NULL);
}

guint64 cell_table(const Cell *cell) {
    if (g_str_equal(cell->type, "$sop"))
        return cover_table(cell);
    if (g_str_equal(cell->type, graph_alias.cell))
        return 0x2;
    for (size_t i = 0; i < G_N_ELEMENTS(gates); i++)
        if (gates[i].table && g_str_equal(cell->type, gates[i].given.cell))
            return gates[i].table;
    if (cell->type[0] == '$')
        return binary_table(g_hash_table_lookup(cell->parameters, "LUT"));
    guint64 table = 0;
    bool readable = cell_lut_table(cell, &table);
    g_assert(readable);
    return table;
}

/* The rows that differ from `row` only in the inputs of `loose`. */
static guint64 cube_rows(guint inputs, guint row, guint loose) {
    guint64 rows = 0;
    for (guint other = 0; other < 1U << inputs; other++)
        rows |= (guint64)(((other ^ row) & ~loose) == 0) << other;
    return rows;
}

Cover table_cover(guint64 table, guint inputs, GStringChunk *strings) {
    char cubes[(MOST_TABLE_INPUTS << MOST_TABLE_INPUTS) + 1], *end = cubes;
    guint64 left = table;
    guint count = 0;
    for (guint row = 0; row < 1U << inputs; row++) {
        if (!(left >> row & 1))
            continue;
        guint loose = 0;
        for (guint i = 0; i < inputs; i++)
            if (!(cube_rows(inputs, row, loose | 1U << i) & ~table))
                loose |= 1U << i;
        left &= ~cube_rows(inputs, row, loose);
        for (guint i = 0; i < inputs; i++)
            *end++ = "01-"[loose >> i & 1 ? 2 : row >> i & 1];
        count++;
    }
    *end = '\0';
    return (Cover){
        .cubes = g_string_chunk_insert_const(strings, cubes), .count = count, .value = true};
}
