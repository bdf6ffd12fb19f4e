#include "hdl/ghdl_verilog.h"

#include "base/error.h"

#include <limits.h>

#define NAME "(?:\\w+|\\\\\\S+ )" /* which may be escaped */
/* A net or a constant, which may have been marked as signed. It is one group. */
#define OPERAND "(?:\\$signed\\()?([\\w']+|\\\\\\S+ )\\)?"
/* A constant of over 32 bits, of which bit 31 is the highest that is set. Not a memory's word. */
#define MAYBE_NEGATIVE "(?<!\\] = )\\b(\\d+)'b0+(1[01]{31})\\b"
#define MAYBE_NEGATIVE_WORD "(?<!\\] = )\\b\\d+'b0+1[01]{31}\\b" /* the same with no group */
#define RANGE "((?:\\[\\d+:0\\] )?)" /* one group, which is empty for a single bit */
#define PLACE "(?:  /\\*.*\\*/\\n)"

/* The first major version that is known to be without a fault. Versions 2, 5 and 6 were tried. */
typedef enum { FIXED_IN_5 = 5, FIXED_IN_6 = 6, NOT_FIXED = INT_MAX } Fixed;

typedef struct {
    const GhdlListings *listings;
    GString *text;         /* of the module in hand */
    GHashTable *defaults;  /* from a case's net to its last branch, in VHDL */
    GHashTable *initials;  /* from a net to its initial value, in VHDL */
    GHashTable *declared;  /* from a net to its range and a space, or to "" */
    GHashTable *registers; /* those that GHDL has named */
    GHashTable *wires;     /* the signals that are declared as `reg`, and are to be wires */
    GHashTable *names;     /* from a register, and from its signal, to that signal */
    GHashTable *seen;      /* the wires that have been declared */
    GHashTable *nulls;     /* the nets of no bits */
    GError *error;
} Module;

/* Appends what stands for a match, and returns true; or returns false to keep it. */
typedef bool Rule(Module *module, char *const *group, GString *out);

static bool has_fault(const Module *module, Fixed fixed) {
    return module->listings->version < (int)fixed;
}

static GRegex *compile(const char *pattern) {
    return g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
}

/* Says where in the user's files the text at `offset` comes from. */
static void add_place(Module *module, int offset) {
    const char *comment = g_strrstr_len(module->text->str, offset + (int)strlen("  /*"), "\n  /*");
    const char *place = comment ? comment + strspn(comment, "\n /*#") : NULL;
    if (place)
        g_prefix_error(&module->error, "%.*s: ", (int)strcspn(place, " "), place);
}

static void apply(Module *module, const char *pattern, Rule *rule) {
    g_autoptr(GRegex) regex = compile(pattern);
    g_autoptr(GMatchInfo) match = NULL;
    GString *out = g_string_new(NULL);
    const char *text = module->text->str;
    int done = 0, start = 0, end = 0;
    for (g_regex_match(regex, text, 0, &match); !module->error && g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) group = g_match_info_fetch_all(match);
        g_match_info_fetch_pos(match, 0, &start, &end);
        g_string_append_len(out, text + done, start - done);
        if (!rule(module, group, out))
            g_string_append(out, group[0]);
        if (module->error)
            add_place(module, start);
        done = end;
    }
    g_string_append(out, text + done);
    g_string_free(module->text, TRUE);
    module->text = out;
}

static void substitute(Module *module, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = compile(pattern);
    g_autofree char *text = g_regex_replace(regex, module->text->str, -1, 0, replacement, 0, NULL);
    g_string_assign(module->text, text);
}

/* From the first group of each match to the second. */
static GHashTable *collect(const char *pattern, const char *text) {
    GHashTable *table = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GRegex) regex = compile(pattern);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_hash_table_insert(table, g_match_info_fetch(match, 1), g_match_info_fetch(match, 2));
    return table;
}

static bool refuse(Module *module, const char *construct) {
    return fail_input(&module->error, "this GHDL may synthesize another circuit for %.200s",
                      construct);
}

/* Constants */

/* The lines of the raw listing that define the inputs of the gate that drives a net such as n12_o.
 */
static char *find_inputs(const char *raw, const char *number) {
    GString *lines = g_string_new(NULL);
    g_autofree char *head = g_strconcat("\n    %", number, ":", NULL);
    const char *line = strstr(raw, head);
    while (line && (line = strchr(line + 1, '\n')) && g_str_has_prefix(line, "\n      .")) {
        const char *net = line + 1 + strcspn(line + 1, "%\n");
        g_autofree char *start = g_strdup_printf("\n    %.*s:", (int)strcspn(net, ":\n"), net);
        const char *input = *net == '%' ? strstr(raw, start) : NULL;
        if (input)
            g_string_append_len(lines, input, 1 + (gssize)strcspn(input + 1, "\n"));
    }
    return g_string_free(lines, FALSE);
}

enum { AS_NEGATIVE = 1, AS_UNSIGNED = 2 };

/* What the constants of that width and those low bits are, in some lines of the raw listing. */
static int find_meanings(const char *raw, const char *width, guint bits) {
    g_autofree char *negative =
        g_strdup_printf("w%s\\} := \\$const_SB32\\S*\\s*#\\(\\$?val=%u\\)", width, bits);
    g_autofree char *positive = g_strdup_printf(
        "w%s\\} := (\\d+'uh0*%x\\b|\\$const_(?!SB32)\\S*\\s*#\\((\\$?val=)?%u(,\\s*0)*\\))", width,
        bits, bits);
    return (g_regex_match_simple(negative, raw, G_REGEX_RAW, 0) ? AS_NEGATIVE : 0) |
           (g_regex_match_simple(positive, raw, G_REGEX_RAW, 0) ? AS_UNSIGNED : 0);
}

/* A negative integer is extended with zeros past 32 bits. Only the raw listing tells it from the
 * unsigned number that it then looks like: by the gate's own inputs, or else by the whole design.
 */
static bool extend_signs(Module *module, char *const *group, GString *out) {
    const char *raw = module->listings->raw, *line = group[0];
    g_autofree char *inputs = *group[1] ? find_inputs(raw, group[1]) : g_strdup("");
    g_autoptr(GRegex) constant = compile(MAYBE_NEGATIVE);
    g_autoptr(GMatchInfo) match = NULL;
    gsize base = out->len;
    g_string_append(out, line);
    for (g_regex_match(constant, line, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *width = g_match_info_fetch(match, 1), *low = g_match_info_fetch(match, 2);
        guint bits = (guint)g_ascii_strtoull(low, NULL, 2);
        int meanings = find_meanings(inputs, width, bits), start = 0, end = 0;
        if (!meanings)
            meanings = find_meanings(raw, width, bits);
        if (meanings == (AS_NEGATIVE | AS_UNSIGNED))
            return refuse(module, "a negative constant of over 32 bits, beside an unsigned one "
                                  "with the same low 32 bits");
        g_match_info_fetch_pos(match, 1, NULL, &start);
        g_match_info_fetch_pos(match, 2, &end, NULL);
        for (int i = start + (int)strlen("'b"); meanings == AS_NEGATIVE && i < end; i++)
            out->str[base + i] = '1';
    }
    return true;
}

/* Verilog would read VHDL's "0101" as text, with eight bits to a digit. */
static bool unquote_bits(G_GNUC_UNUSED Module *module, char *const *group, GString *out) {
    g_string_append_printf(out, "%zu'b%s", strlen(group[1]), group[1]);
    return true;
}

/* Gates */

/* The VHDL listing of GHDL 5 has n12 for the Verilog's n12_q. */
static const char *look_up_net(GHashTable *table, const char *net) {
    const char *value = g_hash_table_lookup(table, net);
    g_autofree char *bare = g_strndup(net, strcspn(net, "_"));
    return value ? value : g_hash_table_lookup(table, bare);
}

/* Appends a net or a constant of the VHDL listing. */
static bool append_value(const char *value, GString *out) {
    g_autoptr(GRegex) forms =
        compile("^(?|(\\w+|\"[01XZ]+\")|'([01XZ])'|\\(\\d+ downto 0 => '([01XZ])'\\))$");
    g_autoptr(GMatchInfo) match = NULL;
    if (!value || !g_regex_match(forms, value, 0, &match))
        return false;
    g_autofree char *core = g_match_info_fetch(match, 1);
    if (*value == '(')
        g_string_append_printf(out, "{%u{1'b%s}}", (guint)g_ascii_strtoull(value + 1, NULL, 10) + 1,
                               core);
    else if (*value == '"')
        g_string_append_printf(out, "%zu'b%.*s", strlen(core) - 2, (int)strlen(core) - 2, core + 1);
    else
        g_string_append_printf(out, "%s%s", *value == '\'' ? "1'b" : "", core);
    return true;
}

/* A one-hot case lacks its default, and so becomes a latch. */
static bool add_default(Module *module, char *const *group, GString *out) {
    const char *net = group[2];
    if (g_str_equal(group[1], "2'b11")) /* the last branch of a full case on two bits */
        return false;
    g_string_append_printf(out, "%s      default: %s <= ", group[0], net);
    if (!append_value(g_hash_table_lookup(module->defaults, net), out))
        return refuse(module, "the last branch of this case");
    g_string_append(out, ";\n");
    return true;
}

/* A register with an asynchronous reset lacks its initial value. */
static bool add_initial(Module *module, char *const *group, GString *out) {
    const char *value = look_up_net(module->initials, group[1]);
    if (!value)
        return false;
    g_string_append_printf(out, "%s  initial\n    %s <= ", group[0], group[1]);
    if (!append_value(value, out))
        return refuse(module, "the initial value of this register");
    g_string_append(out, ";\n");
    return true;
}

/* VHDL's mod has the sign of the divisor, and Verilog's % that of the dividend. */
static bool write_modulo(Module *module, char *const *group, GString *out) {
    const char *net = group[1], *a = group[2], *b = group[3];
    const char *range = g_hash_table_lookup(module->declared, net);
    if (!range)
        return refuse(module, "a signed mod");
    g_autofree char *rest = g_strconcat(net, "_rem_o", NULL);
    g_string_append_printf(out,
                           "  wire signed %s%s = $signed(%s) %% $signed(%s); assign %s = "
                           "|%s && (%s < 0) != ($signed(%s) < 0) ? %s + $signed(%s) : %s;",
                           range, rest, a, b, net, rest, rest, b, rest, b, rest);
    return true;
}

static const struct {
    Fixed fixed;
    const char *pattern, *replacement;
} rewrites[] = {
    /* Signed operators that are written as unsigned ones. */
    {FIXED_IN_5, "= " OPERAND " / " OPERAND "; // sdiv$", "= $signed(\\1) / $signed(\\2);"},
    {NOT_FIXED, "= " OPERAND " % " OPERAND "; // srem$", "= $signed(\\1) % $signed(\\2);"},
    {FIXED_IN_5, "(= \\$signed\\([\\w']+\\)) >> ", "\\1 >>> "},
    /* Gates that are left in VHDL. */
    {FIXED_IN_5, "^  (\\w+) <= std_logic_vector\\(abs " OPERAND "\\);",
     "  assign \\1 = $signed(\\2) < 0 ? -\\2 : \\2;"},
    {FIXED_IN_6, "^  (\\w+) <= (\\S+ ?) when (\\S+(?: \\))? [<>] \\S+(?: \\))?) else (\\S+ ?);",
     "  assign \\1 = \\3 ? \\2 : \\4;"},
    {FIXED_IN_6, "^  (\\w+) <= ([\\w']+);.*", "  assign \\1 = \\2;"},
    /* A null array, which check_null_arrays has shown to feed nothing. */
    {FIXED_IN_5, "\\b0'b[XZ]?(?!\\w)", "1'b0"},
};

/* Of two writes to one word the later wins, which Verilog promises only within one block. */
static bool join_writes(G_GNUC_UNUSED Module *module, char *const *group, GString *out) {
    g_autoptr(GString) writes = g_string_new(group[0]);
    g_autofree char *header = g_strconcat(group[1], "\n", NULL);
    g_string_replace(writes, header, "", 0);
    g_string_append_printf(out, "%s begin\n%s    end\n", group[1], writes->str);
    return true;
}

/* What cannot be repaired */

/* A null array is declared with one bit, which would shift what it is joined to. */
static bool check_null_arrays(Module *module, char *const *group, G_GNUC_UNUSED GString *out) {
    if (g_hash_table_contains(module->nulls, group[1]))
        return false;
    g_auto(GStrv) words = g_regex_split_simple("[^\\w']+", group[2], G_REGEX_RAW, 0);
    for (char **word = words; *word; word++)
        if (g_hash_table_contains(module->nulls, *word) || g_str_has_prefix(*word, "0'b"))
            return refuse(module, "an operation on a null array");
    return false;
}

/* GHDL writes a clock's edge as 0, and reads that net only where it has missed a register. */
static bool check_edge(Module *module, char *const *group, G_GNUC_UNUSED GString *out) {
    g_autofree char *use = g_strconcat("(?<!wire |assign )\\b", group[1], "\\b", NULL);
    return g_regex_match_simple(use, module->text->str, G_REGEX_RAW, 0) &&
           refuse(module, "a register under this clock edge, such as one that is assigned at a "
                          "variable index; use a loop over the indices");
}

/* A read that follows a write, as only a variable's can, would wrongly get the old word. */
static bool refuse_late_read(Module *module, G_GNUC_UNUSED char *const *group,
                             G_GNUC_UNUSED GString *out) {
    return refuse(module, "a memory in a variable that is read after it is written; use a signal");
}

/* Whether the VHDL at a place is "(LEFT downto RIGHT)" or "(LEFT to RIGHT)". */
static bool is_slice(const char *folder, const char *file, const char *line, const char *column) {
    g_autofree char *path = g_build_filename(folder, file, NULL), *source = NULL;
    if (!g_file_get_contents(path, &source, NULL, NULL))
        return false;
    const char *at = source;
    for (guint64 n = g_ascii_strtoull(line, NULL, 10); n > 1 && strchr(at, '\n'); n--)
        at = strchr(at, '\n') + 1;
    enum { TAB = 8 }; /* as GHDL counts columns */
    for (guint64 n = 1, goal = g_ascii_strtoull(column, NULL, 10); n < goal && *at; at++)
        n += *at == '\t' ? TAB - (n - 1) % TAB : 1;
    return g_regex_match_simple("\\((?:[^()]|(\\((?:[^()]|(?1))*\\)))*?\\b(?:down)?to\\b", at,
                                G_REGEX_RAW | G_REGEX_ANCHORED | G_REGEX_CASELESS, 0);
}

/* Whether `index` picks among slices of a vector of which the last is at the vector's top. */
static bool reaches_the_top(const Module *module, const char *index) {
    g_autofree char *pattern = g_strconcat(
        "= (\\w+)\\[(\\d+)(?::\\d+)?\\];\\n" PLACE "?  assign \\w+ = ", index, "\\b", NULL);
    g_autoptr(GRegex) regex = compile(pattern);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, module->text->str, 0, &match))
        return false;
    g_autofree char *vector = g_match_info_fetch(match, 1), *top = g_match_info_fetch(match, 2);
    g_autofree char *declaration = g_strconcat("\\[", top, ":0\\] ", vector, "\\b", NULL);
    return g_regex_match_simple(declaration, module->text->str, G_REGEX_RAW, 0);
}

/* For a slice such as a(n + 3 downto n + 2), the synthesis itself adds the offset in the width of n
 * alone. That can overflow, unless those bits can count every slice of the vector. */
static bool check_slice(Module *module, char *const *group, G_GNUC_UNUSED GString *out) {
    if (!is_slice(module->listings->folder, group[1], group[2], group[3]) ||
        reaches_the_top(module, group[4]))
        return false;
    return refuse(module, "a slice at a variable place with an offset; use a loop, a shift, or "
                          "v(k + 3 downto k) with a signal k");
}

static bool refuse_statement(Module *module, char *const *group, G_GNUC_UNUSED GString *out) {
    return refuse(module, g_strstrip(group[0]));
}

/* Signals */

/* A signal with an initial value is set by two blocks, which race. It is only a wire: the register
 * that drives it now has the value too, unless that is a memory's read register. */
static bool drive_signal(Module *module, char *const *group, GString *out) {
    const char *signal = group[1], *source = group[2];
    g_string_append_printf(out, "  assign %s = %s; // (signal)\n", signal, source);
    if (g_hash_table_contains(module->registers, source) && g_str_has_suffix(source, "_data"))
        g_string_append_printf(out, "  initial\n    %s <= %s;\n", source, group[3]);
    g_hash_table_add(module->wires, g_strdup(signal));
    return true;
}

static bool declare_wire(Module *module, char *const *group, GString *out) {
    if (!g_hash_table_contains(module->wires, group[2]))
        return false;
    g_string_append_printf(out, "  wire %s%s;", group[1], group[2]);
    return true;
}

/* A register takes the place of the first signal that it drives. */
static bool name_register(Module *module, char *const *group, G_GNUC_UNUSED GString *out) {
    const char *signal = group[1], *net = group[2];
    if (!g_hash_table_contains(module->registers, net) || g_hash_table_lookup(module->names, net) ||
        !g_hash_table_contains(module->declared, signal))
        return false;
    g_hash_table_insert(module->names, g_strdup(net), g_strdup(signal));
    g_hash_table_insert(module->names, g_strdup(signal), g_strdup(signal));
    return true;
}

static bool drop_wire(Module *module, char *const *group, G_GNUC_UNUSED GString *out) {
    return g_hash_table_lookup(module->names, group[1]) != NULL;
}

static bool rename_net(Module *module, char *const *group, GString *out) {
    const char *name = g_hash_table_lookup(module->names, group[0]);
    if (name)
        g_string_append(out, name);
    return name != NULL;
}

/* The output y of an instance u is the net u_y, which may well be the name of its signal. */
static bool drop_twin(Module *module, char *const *group, G_GNUC_UNUSED GString *out) {
    if (g_hash_table_add(module->seen, g_strdup(group[1])))
        return false;
    g_autofree char *joined = g_strdup_printf("  assign %s = %s; // (signal)", group[1], group[1]);
    return strstr(module->text->str, joined) ||
           refuse(module, "a signal that is named INSTANCE_PORT, but is not wired to that port");
}

/* Such as a signal n12_o, and GHDL's own net of that name. */
static bool check_name(Module *module, char *const *group, G_GNUC_UNUSED GString *out) {
    if (!g_hash_table_add(module->seen, g_strconcat("net ", group[1], NULL)))
        fail_input(&module->error,
                   "GHDL gives the name of the signal `%s` to a net of its own; rename the signal",
                   group[1]);
    return false;
}

typedef struct {
    Fixed fixed;
    const char *pattern;
    Rule *rule;
} Repair;

static void apply_all(Module *module, const Repair *repairs) {
    for (; repairs->pattern; repairs++)
        if (has_fault(module, repairs->fixed))
            apply(module, repairs->pattern, repairs->rule);
}

static void repair_signals(Module *module) {
    apply(module,
          "^  always @\\*\\n    (" NAME ") = (\\S+ ?); // \\(isignal\\)\\n  initial\\n    \\1 <?= "
          "(\\S+);\\n",
          drive_signal);
    apply(module, "^  reg " RANGE "(" NAME ");", declare_wire);
    if (has_fault(module, FIXED_IN_6)) {
        apply(module, "^  wire (?:\\[\\d+:0\\] )?(\\w+);\\n", drop_twin);
        substitute(module, "^" PLACE "?  assign (\\w+) = \\1; // \\(signal\\)\\n", "");
    }
    apply(module, "^" PLACE "?  assign (" NAME ") = (\\w+); // \\(signal\\)\\n", name_register);
    apply(module, "^  wire (?:\\[\\d+:0\\] )?(" NAME ");\\n", drop_wire);
    apply(module, "(?<![\\w/.+-])n\\d+_(?:q|data)\\b(?![./])", rename_net);
    /* Verilog's words that are names in VHDL, except in comments and where they start a statement.
     */
    if (has_fault(module, FIXED_IN_5))
        substitute(module,
                   "/[*/].*(*SKIP)(*FAIL)|^ *\\(?\\w+(?=$| +[\\w\\[\\\\])(*SKIP)(*FAIL)|"
                   "(?<![\\w\\\\])(input|output|reg|wire|edge|event|table|small|large|real|cell|"
                   "config|design|instance|task|join|fork|repeat|disable|tri|buf)\\b",
                   "\\\\\\1 ");
}

static const Repair before_rewrites[] = {
    {NOT_FIXED, "^  (?:wire|reg|localparam) (?:\\[\\d+:0\\] )?(n\\d+_(?:o|q|data))\\b", check_name},
    {FIXED_IN_5, "^  assign (\\w+) = ([^;]*);", check_null_arrays},
    {NOT_FIXED, "^  assign (\\w+) = 1'b0; // (?:pos|neg)edge", check_edge},
    {NOT_FIXED,
     "^      (\\w+)\\[\\S+ ?\\] <= .*\\n" PLACE
     "*(?:  assign|  always .*\\n    if .*\\n     ) \\w+ <?= \\1\\[",
     refuse_late_read},
    {FIXED_IN_5,
     "(?<=\\n)  /\\* (\\S+):(\\d+):(\\d+) +\\*/\\n"
     "  assign (n\\d+_o) = (?:\\w+ [+-] \\d+'b[01]+|\\d+'b[01]+ - \\w+);",
     check_slice},
    {NOT_FIXED, "^(?=.*" MAYBE_NEGATIVE_WORD ")(?| +(?:assign )?n(\\d+)_\\w+ <?= |()).*",
     extend_signs},
    {FIXED_IN_5, "^      (\\d+'b[01]+): (\\w+) <?= .*\\n(?=    endcase)", add_default},
    {NOT_FIXED, "^    else\\n      (\\w+) <= .*\\n(?!  initial\\n)", add_initial},
    {FIXED_IN_5, "(?<=[ ({])\"([01XZ]+)\"(?![^\\n]*\\*\\))", unquote_bits},
    {NOT_FIXED, "^  assign (\\w+) = " OPERAND " % " OPERAND "; // smod$", write_modulo},
    {0},
};

static const Repair after_rewrites[] = {
    {NOT_FIXED,
     "^(  always @\\(.*\\))\\n    if .*\\n      (" NAME ")\\[.*\\n"
     "(?:\\1\\n    if .*\\n      \\2\\[.*\\n)+",
     join_writes},
    {NOT_FIXED, "^  \\w+ <= .*|^.* -: \\d+\\].*|^.*; // s(?:mod|rem)$", refuse_statement},
    {0},
};

static void repair_gates(Module *module) {
    apply_all(module, before_rewrites);
    for (size_t i = 0; i < G_N_ELEMENTS(rewrites); i++)
        if (has_fault(module, rewrites[i].fixed))
            substitute(module, rewrites[i].pattern, rewrites[i].replacement);
    apply_all(module, after_rewrites);
}

/* The entity and architecture that stand for the module at the start of `verilog`. */
static char *find_entity(const char *verilog, const char *vhdl) {
    const char *name = verilog + strlen("module ");
    g_autofree char *head = g_strdup_printf("entity %.*s is\n", (int)strcspn(name, " \n;"), name);
    const char *start = strstr(vhdl, head), *end = start ? strstr(start, "\nend rtl;") : NULL;
    return end ? g_strndup(start, (gsize)(end - start)) : g_strdup("");
}

static bool repair_module(const GhdlListings *listings, const char *verilog, GString *out,
                          GError **error) {
    g_autofree char *entity = find_entity(verilog, listings->vhdl);
    g_autoptr(GHashTable) defaults = collect(
        "^  with .* select (\\w+) <=\\n(?:.*\",\\n|.*',\\n)*+    (.*) when others;", entity);
    g_autoptr(GHashTable) initials = collect("^  signal (\\w+) : .* := (.*);", entity);
    g_autoptr(GHashTable) nulls = collect("(\\w+) : [a-z_ ]+\\(-1 downto 0\\)", entity);
    g_autoptr(GHashTable) declared =
        collect("^  (?:wire|reg) (?=(?:\\[\\S+ )?(" NAME ");)" RANGE, verilog);
    g_autoptr(GHashTable) registers = collect("^  reg (?:\\S+ )?(n\\d+_(?:q|data));", verilog);
    g_autoptr(GHashTable) wires = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Module module = {.listings = listings,
                     .text = g_string_new(verilog),
                     .defaults = defaults,
                     .initials = initials,
                     .declared = declared,
                     .registers = registers,
                     .wires = wires,
                     .names = names,
                     .seen = seen,
                     .nulls = nulls};
    repair_gates(&module);
    repair_signals(&module);
    g_string_append(out, module.text->str);
    g_string_free(module.text, TRUE);
    if (module.error)
        g_propagate_error(error, module.error);
    return !module.error;
}

bool ghdl_verilog_needs_raw(const char *verilog) {
    return g_regex_match_simple(MAYBE_NEGATIVE, verilog, G_REGEX_RAW, 0);
}

char *ghdl_verilog_repair(const GhdlListings *listings, GError **error) {
    g_autoptr(GString) out = g_string_new(NULL);
    for (const char *start = listings->verilog; start;) {
        const char *next = strstr(start, "\nmodule ");
        g_autofree char *module =
            next ? g_strndup(start, (gsize)(++next - start)) : g_strdup(start);
        if (!repair_module(listings, module, out, error))
            return NULL;
        start = next;
    }
    return g_strdup(out->str);
}
