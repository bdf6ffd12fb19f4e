#include "base/error.h"
#include "base/regex.h"
#include "hdl/source_text.h"
#include "hdl/sources.h"

/* A line of Yosys's syntax tree, such as "  AST_WIRE <core.v:2.5-2.6> str='\r' reg". */
typedef struct {
    size_t depth;
    const char *kind, *name; /* interned; the name may be empty */
} Node;

static bool is(const Node *node, const char *kind) {
    return g_str_equal(node->kind, kind);
}

/* In the order of the text, and ended by a node of depth 0. */
static GArray *read_tree(const char *dump) {
    GArray *nodes = g_array_new(TRUE, FALSE, sizeof(Node));
    g_autoptr(GRegex) line = g_regex_new(
        "(?m)^( +)AST_(\\w+)(?:.*? str='(?:\\$abstract)?\\\\([^'\\n]*)')?", G_REGEX_RAW, 0, NULL);
    regex_foreach (line, dump, match) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        Node node = {strlen(parts[1]), g_intern_string(parts[2]),
                     g_intern_string(parts[3] ? parts[3] : "")};
        g_array_append_val(nodes, node);
    }
    return nodes;
}

/* The first of `signals` that the block misses; or NULL. */
static const char *missed_by(const Node *block, GHashTable *signals) {
    g_autoptr(GHashTable) covered = g_hash_table_new(NULL, NULL);
    for (const Node *node = block + 1; node->depth > block->depth; node++) {
        if (is(node, "EDGE") || is(node, "ASSIGN_EQ") || is(node, "ASSIGN_LE"))
            for (const Node *target = node + 1; target == node + 1 || target->depth > node[1].depth;
                 target++) {
                if (target == node + 1 || is(node + 1, "CONCAT"))
                    g_hash_table_add(covered, (char *)target->name);
            }
    }
    for (const Node *node = block + 1; node->depth > block->depth; node++)
        if (is(node, "IDENTIFIER") && g_hash_table_contains(signals, node->name) &&
            !g_hash_table_contains(covered, node->name))
            return node->name;
    return NULL;
}

bool sensitivity_check(const Sources *sources, const Runner *runner, GError **error) {
    g_autoptr(GString) script = g_string_new(NULL);
    sources_append_reading(sources, script);
    g_string_replace(script, "read_verilog ", "tee -q -a tree.txt read_verilog -dump_ast1 ", 0);
    if (!sources_run_yosys(sources, runner, script->str, NULL, error))
        return false;
    g_autofree char *dump = runner_read(runner, "tree.txt", NULL, error);
    if (!dump)
        return false;
    g_autoptr(GArray) nodes = read_tree(dump);
    g_autoptr(GHashTable) signals = g_hash_table_new(NULL, NULL);
    const char *module = "";
    for (guint n = 0; n < nodes->len; n++) {
        const Node *node = &g_array_index(nodes, Node, n);
        if (is(node, "MODULE")) {
            module = node->name;
            g_hash_table_remove_all(signals);
            for (const Node *inner = node + 1; inner->depth > node->depth; inner++)
                if (is(inner, "WIRE") || is(inner, "MEMORY"))
                    g_hash_table_add(signals, (char *)inner->name);
        }
        const char *missed = is(node, "ALWAYS") && node[1].depth && is(node + 1, "EDGE")
                                 ? missed_by(node, signals)
                                 : NULL;
        if (missed)
            return fail_input(error,
                              "simulation and synthesis differ: a sensitivity list in %s lacks "
                              "`%s`; `always @*` lists everything",
                              module, missed);
    }
    return true;
}
