#include "base/regex.h"
#include "hdl/ghdl_repairs.h"

#define VALUE "([\\w']+|\\\\\\S+ )"
#define CASE "    case \\(.*\\)\\n(?:      .*\\n)+    endcase\\n"

enum { MOST_STEPS = 64, MOST_BYTES = 1 << 20 }; /* through aliases, and of one latch's block */

/* A multiplexer, as a statement with a blank for what each branch does. */
typedef struct {
    GPtrArray *text;   /* before each branch, and after the last */
    GPtrArray *inputs; /* of the branches */
} Multiplexer;

typedef struct {
    GhdlModule *module;
    GHashTable *multiplexers; /* by their nets */
    GHashTable *sources;      /* from any other net to its expression */
    GHashTable *aliases;      /* from an input of a multiplexer to the net that it stands for */
    const char *root;         /* the net that may be a latch */
    GHashTable *holding;      /* from a multiplexer's net to whether it can select the root */
} Search;

static void multiplexer_free(gpointer data) {
    Multiplexer *multiplexer = data;
    g_ptr_array_unref(multiplexer->text);
    g_ptr_array_unref(multiplexer->inputs);
    g_free(multiplexer);
}

static Multiplexer *add_multiplexer(Search *search, const char *net) {
    Multiplexer *multiplexer = g_new(Multiplexer, 1);
    *multiplexer = (Multiplexer){.text = g_ptr_array_new_with_free_func(g_free),
                                 .inputs = g_ptr_array_new_with_free_func(g_free)};
    g_hash_table_insert(search->multiplexers, g_strdup(net), multiplexer);
    return multiplexer;
}

static void add_branch(Multiplexer *multiplexer, char *text, const char *input) {
    g_ptr_array_add(multiplexer->text, text);
    if (input)
        g_ptr_array_add(multiplexer->inputs, g_strdup(input));
}

/* Returns the nets of the multiplexers, in the order of the text. */
static GPtrArray *read_multiplexers(Search *search) {
    GPtrArray *nets = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GRegex) regex =
        ghdl_regex("^  assign (n\\d+_o) = " VALUE " \\? " VALUE " : " VALUE ";|"
                   "^    (case \\(.*\\))$|^      (\\S+:) (n\\d+_o) <?= (.*);(\\n    endcase)?");
    g_autofree char *head = NULL;
    Multiplexer *open = NULL;
    regex_foreach (regex, search->module->text->str, match) {
        g_auto(GStrv) group = g_match_info_fetch_all(match);
        if (*group[1]) {
            Multiplexer *multiplexer = add_multiplexer(search, group[1]);
            add_branch(multiplexer, g_strdup_printf("if (%s)", group[2]), group[3]);
            add_branch(multiplexer, g_strdup("else"), group[4]);
            add_branch(multiplexer, g_strdup(""), NULL);
            g_ptr_array_add(nets, g_strdup(group[1]));
        } else if (*group[5]) {
            g_free(head);
            head = g_strdup(group[5]);
            open = NULL;
        } else if (head) {
            char *text = g_strjoin(" ", open ? "" : head, group[6], NULL);
            open = open ? open : add_multiplexer(search, group[7]);
            add_branch(open, text, group[8]);
            if (!group[9])
                continue;
            add_branch(open, g_strdup("endcase"), NULL);
            g_ptr_array_add(nets, g_strdup(group[7]));
            g_clear_pointer(&head, g_free);
        }
    }
    return nets;
}

/* The multiplexer whose output is `input`, through signals, slices and concatenations; or "". */
static char *find_origin(const Search *search, const char *input) {
    g_autofree char *net = g_strdup(input);
    int width = ghdl_width(search->module, input), low = 0;
    for (int step = 0; step < MOST_STEPS; step++) {
        if (g_hash_table_contains(search->multiplexers, net))
            return g_strdup(low == 0 && ghdl_width(search->module, net) == width ? net : "");
        const char *source = g_hash_table_lookup(search->sources, net);
        if (!source)
            break;
        g_auto(GStrv) pieces = ghdl_pieces(source);
        guint p = g_strv_length(pieces) - 1;
        for (; p > 0 && low >= ghdl_width(search->module, pieces[p]); p--)
            low -= ghdl_width(search->module, pieces[p]);
        char *slice = g_str_has_suffix(pieces[p], "]") ? strrchr(pieces[p], '[') : NULL;
        if (slice) {
            low += (int)g_ascii_strtoll((strchr(slice, ':') ? strchr(slice, ':') : slice) + 1, NULL,
                                        10);
            *slice = '\0';
        }
        g_free(net);
        net = g_strdup(pieces[p]);
    }
    return g_strdup("");
}

static bool is_root(Search *search, const char *input) {
    if (!g_hash_table_contains(search->aliases, input))
        g_hash_table_insert(search->aliases, g_strdup(input), find_origin(search, input));
    return g_str_equal(g_hash_table_lookup(search->aliases, input), search->root);
}

/* Feedback through another signal is not followed, because that is a loop in the source too. */
static bool can_hold(Search *search, const char *net) {
    Multiplexer *multiplexer = g_hash_table_lookup(search->multiplexers, net);
    if (!multiplexer || g_hash_table_contains(search->holding, net))
        return g_hash_table_lookup(search->holding, net) != NULL;
    g_hash_table_insert(search->holding, (gpointer)net, NULL);
    bool holds = false;
    for (guint i = 0; i < multiplexer->inputs->len; i++) {
        const char *input = multiplexer->inputs->pdata[i];
        holds |= is_root(search, input) || can_hold(search, input);
    }
    g_hash_table_insert(search->holding, (gpointer)net, holds ? multiplexer : NULL);
    return holds;
}

static void append_statement(Search *search, const char *net, GString *out) {
    const Multiplexer *multiplexer = g_hash_table_lookup(search->multiplexers, net);
    for (guint i = 0; i < multiplexer->inputs->len && out->len < MOST_BYTES; i++) {
        const char *input = multiplexer->inputs->pdata[i];
        g_string_append_printf(out, "%s begin ", (char *)multiplexer->text->pdata[i]);
        if (!is_root(search, input) && can_hold(search, input))
            append_statement(search, input, out);
        else if (!is_root(search, input))
            g_string_append_printf(out, "%s <= %s;", search->root, input);
        g_string_append(out, " end ");
    }
    g_string_append(out, multiplexer->text->pdata[multiplexer->inputs->len]);
}

/* Replaces the root's multiplexer. Its net becomes a register, and so takes its signal's name. */
static void write_latch(Search *search) {
    GhdlModule *module = search->module;
    const char *net = search->root;
    g_autoptr(GString) block = g_string_new("  always @* ");
    append_statement(search, net, block);
    if (block->len >= MOST_BYTES)
        return; /* It stays a loop, and is refused as one. */
    g_string_append_c(block, '\n');
    g_string_replace(block, "\\", "\\\\", 0);
    g_autofree char *gate = g_strconcat(
        "^  assign ", net, " = .*\\n|^  always @\\*\\n(?=.*\\n      \\S+ ", net, " )" CASE, NULL);
    g_autofree char *wire = g_strconcat("^  wire (?=" RANGE, net, ";)", NULL);
    ghdl_substitute(module, gate, block->str);
    ghdl_substitute(module, wire, "  reg ");
    g_hash_table_insert(module->registers, g_strdup(net), NULL);
}

static void restore_loops(GhdlModule *module) {
    g_autoptr(GHashTable) multiplexers =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, multiplexer_free);
    g_autoptr(GHashTable) sources = ghdl_collect("^  (?:assign|always @\\*\\n   ) (" NAME
                                                 ") = (\\{.*\\}|" NAME "(?:\\[[\\d:]+\\])?);",
                                                 module->text->str);
    g_autoptr(GHashTable) aliases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) holding = g_hash_table_new(g_str_hash, g_str_equal);
    Search search = {.module = module,
                     .multiplexers = multiplexers,
                     .sources = sources,
                     .aliases = aliases,
                     .holding = holding};
    g_autoptr(GPtrArray) nets = read_multiplexers(&search);
    /* The outermost multiplexer of a loop comes last. */
    for (guint n = nets->len; n-- > 0;) {
        search.root = nets->pdata[n];
        bool holds = can_hold(&search, search.root);
        if (holds)
            write_latch(&search);
        g_hash_table_remove_all(holding);
        if (holds)
            g_hash_table_remove(multiplexers, search.root);
    }
}

void ghdl_latches_restore(GhdlModule *module) {
    ghdl_substitute(module, "^  always @\\((" NAME ")\\)\\n    (?=\\w+ <= )",
                    "  always @* if (\\1) ");
    restore_loops(module);
}
