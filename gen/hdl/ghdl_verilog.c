#include "base/error.h"
#include "base/regex.h"
#include "hdl/ghdl_repairs.h"
#include "hdl/lines.h"
#include "hdl/outline.h"

#define DECLARED_NAME DECLARATION "(?:\\[\\d+:0\\] )?(" NAME ")(?=[,;)]| = )"
#define LATE_READ                                                                                  \
    "a memory in a variable that is read after it is written, other than straight into a "         \
    "register; use a signal"
#define COMPARISON " (?:[<>]=?|[=!]=) "
/* A net or a constant, which may have been marked as signed. It is one group. */
#define OPERAND "(?:\\$(?:un)?signed\\()?([\\w']+|\\\\\\S+ )\\)?"
/* A constant of over 32 bits, of which bit 31 is the highest that is set. Not a memory's word. */
#define MAYBE_NEGATIVE "(?<!\\] = )\\b(\\d+)'b0+(1[01]{31})\\b"
#define MAYBE_NEGATIVE_WORD "(?<!\\] = )\\b\\d+'b0+1[01]{31}\\b" /* the same with no group */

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
static bool extend_signs(GhdlModule *module, char *const *group, GString *out) {
    const char *raw = module->listings->raw, *line = group[0];
    g_autofree char *inputs = *group[1] ? find_inputs(raw, group[1]) : g_strdup("");
    g_autoptr(GRegex) constant = ghdl_regex(MAYBE_NEGATIVE);
    gsize base = out->len;
    g_string_append(out, line);
    regex_foreach (constant, line, match) {
        g_autofree char *width = g_match_info_fetch(match, 1), *low = g_match_info_fetch(match, 2);
        guint bits = (guint)g_ascii_strtoull(low, NULL, 2);
        int meanings = find_meanings(inputs, width, bits), start = 0, end = 0;
        if (!meanings)
            meanings = find_meanings(raw, width, bits);
        if (meanings == (AS_NEGATIVE | AS_UNSIGNED))
            return ghdl_refuse(module,
                               "a negative constant of over 32 bits, beside an unsigned one "
                               "with the same low 32 bits");
        g_match_info_fetch_pos(match, 1, NULL, &start);
        g_match_info_fetch_pos(match, 2, &end, NULL);
        for (int i = start + (int)strlen("'b"); meanings == AS_NEGATIVE && i < end; i++)
            out->str[base + i] = '1';
    }
    return true;
}

/* An integer that is compared with a vector is cut to the vector's width, although numeric_std
 * compares the two numbers. The dump still has the whole of a constant. */
static bool widen_constant(GhdlModule *module, char *const *group, GString *out) {
    g_auto(GStrv) sides = regex_groups("^" OPERAND "(" COMPARISON ")" OPERAND "$", group[3]);
    bool left = sides && g_ascii_isdigit(*sides[1]);
    g_autofree char *pin = g_strconcat(group[2], left ? ".$a" : ".$b", NULL);
    const char *gate = sides ? g_hash_table_lookup(module->pins, pin) : NULL;
    const char *constant = gate ? g_hash_table_lookup(module->constants, gate) : NULL;
    size_t width = strlen(group[4]);
    if (!constant || width >= 32)
        return false;
    guint32 bits = (guint32)g_ascii_strtoull(strchr(constant, '=') + 1, NULL, 10);
    bool is_signed = *constant == 'S';
    gint64 value = is_signed ? (gint64)(gint32)bits : (gint64)bits;
    gint64 limit = (gint64)1 << (width - is_signed);
    if (value >= -limit && value < limit)
        return false;
    /* The number is beyond every value of the vector, so 0 can stand for those. */
    int sign = value < 0 ? -1 : 1;
    g_string_append_printf(out, "%s%d%s%d;", group[1], left ? sign : 0, sides[2], left ? 0 : sign);
    return true;
}

/* The same for an integer that is not constant. Its truncation has the comparison's own place.
 * Beside a signed vector, the listings do not say whether a narrow subtype has a sign bit. That
 * hardly changes the depth; and where a simulation follows, it is left to find any difference. */
static bool widen_integer(GhdlModule *module, char *const *group, GString *out) {
    const char *cut = group[3], *whole = group[4], *left = group[6], *right = group[8];
    g_autofree char *gate =
        g_strdup_printf("^    %%%.*s:\\S+ := \\$strunc", (int)strcspn(cut + 1, "_"), cut + 1);
    g_auto(GStrv) is_signed = regex_groups(gate, module->listings->raw);
    int width = ghdl_width(module, whole);
    if ((!g_str_equal(left, cut) && !g_str_equal(right, cut)) ||
        (is_signed && width < 31 && module->listings->simulated))
        return false;
    const char *sign = is_signed ? "$signed" : "$unsigned";
    g_autofree char *number = g_strdup_printf(width == 31 ? "{1'b0, %s}" : "%s", whole);
    g_string_append_printf(out, "%s%s%s(%s)%s%s(%s);", group[1], group[5], sign,
                           g_str_equal(left, cut) ? number : left, group[7], sign,
                           g_str_equal(right, cut) ? number : right);
    return true;
}

/* Verilog would read VHDL's "0101" as text, with eight bits to a digit. */
static bool unquote_bits(G_GNUC_UNUSED GhdlModule *module, char *const *group, GString *out) {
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
    g_autofree char *core =
        regex_group("^(?|(\\w+|\"[01XZ]+\")|'([01XZ])'|\\(\\d+ downto 0 => '([01XZ])'\\))$", value);
    if (!core)
        return false;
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
static bool add_default(GhdlModule *module, char *const *group, GString *out) {
    const char *net = group[2];
    if (g_str_equal(group[1], "2'b11")) /* the last branch of a full case on two bits */
        return false;
    g_string_append_printf(out, "%s      default: %s <= ", group[0], net);
    if (!append_value(g_hash_table_lookup(module->defaults, net), out))
        return ghdl_refuse(module, "the last branch of this case");
    g_string_append(out, ";\n");
    return true;
}

/* A register with an asynchronous reset lacks its initial value. */
static bool add_initial(GhdlModule *module, char *const *group, GString *out) {
    const char *value = look_up_net(module->initials, group[1]);
    if (!value)
        return false;
    g_string_append_printf(out, "%s  initial\n    %s <= ", group[0], group[1]);
    if (!append_value(value, out))
        return ghdl_refuse(module, "the initial value of this register");
    g_string_append(out, ";\n");
    return true;
}

/* VHDL's mod has the sign of the divisor, and Verilog's % that of the dividend. */
static bool write_modulo(GhdlModule *module, char *const *group, GString *out) {
    const char *net = group[1], *a = group[2], *b = group[3];
    const char *range = g_hash_table_lookup(module->declared, net);
    if (!range)
        return ghdl_refuse(module, "a signed mod");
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
static bool join_writes(G_GNUC_UNUSED GhdlModule *module, char *const *group, GString *out) {
    g_autoptr(GString) writes = g_string_new(group[0]);
    g_autofree char *header = g_strconcat(group[1], "\n", NULL);
    g_string_replace(writes, header, "", 0);
    g_string_append_printf(out, "%s begin\n%s    end\n", group[1], writes->str);
    return true;
}

/* A read that follows a write, as only a variable's can, would wrongly get the old word. On the
 * clock of the writes, it takes the word from the last write to its address. */
static bool forward_writes(GhdlModule *module, char *const *group, GString *out) {
    g_autofree char *pattern =
        g_strconcat("^(  always .*\\n)    if (.*)\\n      (?:", group[1],
                    "\\[(.*)\\] <= (.*)|(\\w+) <= ", group[1], "\\[(.*)\\]);\\n|.*\\n", NULL);
    g_autoptr(GRegex) regex = ghdl_regex(pattern);
    g_autoptr(GPtrArray) writes = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    regex_foreach (regex, group[0], match) {
        g_auto(GStrv) port = g_match_info_fetch_all(match);
        if (g_str_has_prefix(port[0], "  assign"))
            return ghdl_refuse(module, LATE_READ);
        if (!port[1])
            continue;
        if (*port[3]) {
            g_ptr_array_add(writes, g_steal_pointer(&port));
            continue;
        }
        g_string_append_printf(out, "%s    if %s\n      %s <= ", port[1], port[2], port[5]);
        for (guint w = writes->len; w-- > 0;) {
            char *const *write = writes->pdata[w];
            if (!g_str_equal(write[1], port[1]))
                return ghdl_refuse(module, LATE_READ);
            g_string_append_printf(out, "%s && %s == %s ? %s : ", write[2], write[3], port[6],
                                   write[4]);
        }
        g_string_append_printf(out, "%s[%s];\n", group[1], port[6]);
    }
    /* Side by side, for join_writes. */
    for (guint w = 0; w < writes->len; w++)
        g_string_append(out, *(char **)writes->pdata[w]);
    return true;
}

/* What cannot be repaired */

/* A null array is declared with one bit, which would shift what it is joined to. */
static bool check_null_arrays(GhdlModule *module, char *const *group, G_GNUC_UNUSED GString *out) {
    if (g_hash_table_contains(module->nulls, group[1]))
        return false;
    g_auto(GStrv) words = g_regex_split_simple("[^\\w']+", group[2], G_REGEX_RAW, 0);
    for (char **word = words; *word; word++)
        if (g_hash_table_contains(module->nulls, *word) || g_str_has_prefix(*word, "0'b"))
            return ghdl_refuse(module, "an operation on a null array");
    return false;
}

/* GHDL writes a clock's edge as 0, and reads that net only where it has missed a register. */
static bool check_edge(GhdlModule *module, char *const *group, G_GNUC_UNUSED GString *out) {
    g_autofree char *use = g_strconcat("(?<!wire |assign )\\b", group[1], "\\b", NULL);
    return g_regex_match_simple(use, module->text->str, G_REGEX_RAW, 0) &&
           ghdl_refuse(
               module,
               "a register under this clock edge, which it fails to infer; use GHDL 5 or later, or "
               "reset all of a vector or none of it, and select its elements with a loop");
}

/* Whether the VHDL at a place is "(LEFT downto RIGHT)" or "(LEFT to RIGHT)". */
static bool is_slice(const GhdlModule *module, const char *file, const char *line,
                     const char *column) {
    g_autofree char *source = ghdl_source_file(module, file);
    if (!source)
        return false;
    const char *at = line_start(source, line);
    enum { TAB = 8 }; /* as GHDL counts columns */
    for (guint64 n = 1, goal = g_ascii_strtoull(column, NULL, 10); n < goal && *at; at++)
        n += *at == '\t' ? TAB - (n - 1) % TAB : 1;
    return g_regex_match_simple("\\((?:[^()]|(\\((?:[^()]|(?1))*\\)))*?\\b(?:down)?to\\b", at,
                                G_REGEX_RAW | G_REGEX_ANCHORED | G_REGEX_CASELESS, 0);
}

/* Whether `index` picks among slices of a vector of which the last is at the vector's top. */
static bool reaches_the_top(const GhdlModule *module, const char *index) {
    g_autofree char *pattern = g_strconcat(
        "= (\\w+)\\[(\\d+)(?::\\d+)?\\];\\n" PLACE "?  assign \\w+ = ", index, "\\b", NULL);
    g_auto(GStrv) slice = regex_groups(pattern, module->text->str);
    if (!slice)
        return false;
    g_autofree char *declaration = g_strconcat("\\[", slice[2], ":0\\] ", slice[1], "\\b", NULL);
    return g_regex_match_simple(declaration, module->text->str, G_REGEX_RAW, 0);
}

/* For a slice such as a(n + 3 downto n + 2), the synthesis itself adds the offset in the width of n
 * alone. That can overflow, unless those bits can count every slice of the vector. */
static bool check_slice(GhdlModule *module, char *const *group, G_GNUC_UNUSED GString *out) {
    if (!is_slice(module, group[1], group[2], group[3]) || reaches_the_top(module, group[4]))
        return false;
    return ghdl_refuse(module,
                       "a slice at a variable place with an offset; use a loop, a shift, or "
                       "v(k + 3 downto k) with a signal k");
}

static bool refuse_unassigned(GhdlModule *module, G_GNUC_UNUSED char *const *group,
                              G_GNUC_UNUSED GString *out) {
    return ghdl_refuse(module,
                       "a latch in a variable; assign the variable on every path, or use a signal");
}

static bool refuse_statement(GhdlModule *module, char *const *group, G_GNUC_UNUSED GString *out) {
    return ghdl_refuse(module, g_strstrip(group[0]));
}

/* Signals */

/* A signal with an initial value is set by two blocks, which race. It is only a wire: the register
 * that drives it now has the value too, unless that is a memory's read register. */
static bool drive_signal(GhdlModule *module, char *const *group, GString *out) {
    const char *signal = group[1], *source = group[2];
    g_string_append_printf(out, "  assign %s = %s; // (signal)\n", signal, source);
    if (g_hash_table_contains(module->registers, source) && g_str_has_suffix(source, "_data"))
        g_string_append_printf(out, "  initial\n    %s <= %s;\n", source, group[3]);
    g_hash_table_add(module->wires, g_strdup(signal));
    return true;
}

static bool declare_wire(GhdlModule *module, char *const *group, GString *out) {
    if (!g_hash_table_contains(module->wires, group[2]))
        return false;
    g_string_append_printf(out, "  wire %s%s;", group[1], group[2]);
    return true;
}

/* A register takes the place of the first signal that it drives. */
static bool name_register(GhdlModule *module, char *const *group, G_GNUC_UNUSED GString *out) {
    const char *signal = group[1], *net = group[2];
    if (!g_hash_table_contains(module->registers, net) || g_hash_table_lookup(module->names, net) ||
        !g_hash_table_contains(module->declared, signal))
        return false;
    g_hash_table_insert(module->names, g_strdup(net), g_strdup(signal));
    g_hash_table_insert(module->names, g_strdup(signal), g_strdup(signal));
    return true;
}

static bool drop_wire(GhdlModule *module, char *const *group, G_GNUC_UNUSED GString *out) {
    return g_hash_table_lookup(module->names, group[1]) != NULL;
}

static bool rename_net(GhdlModule *module, char *const *group, GString *out) {
    const char *name = g_hash_table_lookup(module->names, group[0]);
    if (name)
        g_string_append(out, name);
    return name != NULL;
}

/* Such as a signal n12_o beside GHDL's own net, or g_x beside the signal x of a block g. */
static bool check_name(GhdlModule *module, char *const *group, G_GNUC_UNUSED GString *out) {
    if (!g_hash_table_add(module->seen, g_strdup(group[1])))
        fail_input(&module->error,
                   "GHDL gives the name of the signal `%s` to a net of its own; rename the signal",
                   group[1]);
    return false;
}

typedef struct {
    Fixed fixed;
    const char *pattern;
    GhdlRule *rule;
} Repair;

static void apply_all(GhdlModule *module, const Repair *repairs) {
    for (; repairs->pattern; repairs++)
        if (ghdl_has_fault(module, repairs->fixed))
            ghdl_apply(module, repairs->pattern, repairs->rule);
}

static void repair_signals(GhdlModule *module) {
    ghdl_apply(module,
               "^  always @\\*\\n    (" NAME
               ") = (\\S+ ?); // \\(isignal\\)\\n  initial\\n    \\1 <?= "
               "(\\S+);\\n",
               drive_signal);
    ghdl_apply(module, "^  reg " RANGE "(" NAME ");", declare_wire);
    ghdl_apply(module, "^" PLACE "?  assign (" NAME ") = (\\w+); // \\(signal\\)\\n",
               name_register);
    ghdl_apply(module, "^  wire (?:\\[\\d+:0\\] )?(" NAME ");\\n", drop_wire);
    ghdl_apply(module, "(?<![\\w/.+-])n\\d+_(?:[oq]|data)\\b(?![./])", rename_net);
    /* Verilog's words that are names in VHDL, except in comments and where they start a statement.
     */
    if (ghdl_has_fault(module, FIXED_IN_5))
        ghdl_substitute(
            module,
            "/[*/].*(*SKIP)(*FAIL)|^ *\\(?\\w+(?=$| +[\\w\\[\\\\])(*SKIP)(*FAIL)|"
            "(?<![\\w\\\\])(input|output|reg|wire|edge|event|table|small|large|real|cell|"
            "config|design|instance|task|join|fork|repeat|disable|tri|buf)\\b",
            "\\\\\\1 ");
}

static const Repair before_rewrites[] = {
    {NOT_FIXED, DECLARED_NAME, check_name},
    {FIXED_IN_5, "^  assign (\\w+) = ([^;]*);", check_null_arrays},
    {NOT_FIXED, "^  assign (\\w+) = 1'b0; // (?:pos|neg)edge", check_edge},
    {NOT_FIXED,
     "^  always .*\\n    if .*\\n      (\\w+)\\[\\S+ ?\\] <= .*\\n(?:" PLACE
     "*(?:  assign|  always .*\\n    if .*\\n     ) (?:\\w+ <?= )?\\1\\[.*\\n)+",
     forward_writes},
    {FIXED_IN_5,
     "(?<=\\n)  /\\* (\\S+):(\\d+):(\\d+) +\\*/\\n"
     "  assign (n\\d+_o) = (?:\\w+ [+-] \\d+'b[01]+|\\d+'b[01]+ - \\w+);",
     check_slice},
    {NOT_FIXED, "^(?=.*" MAYBE_NEGATIVE_WORD ")(?| +(?:assign )?n(\\d+)_\\w+ <?= |()).*",
     extend_signs},
    {NOT_FIXED, "^(  assign n(\\d+)_o = )(?=[^;?]*" COMPARISON ")([^;?]*?\\b\\d+'b([01]+)[^;?]*);",
     widen_constant},
    {NOT_FIXED,
     "^((" PLACE ")  assign (\\w+) = (" NAME
     ")\\[\\d+(?::0)?\\]; +// trunc\\n\\2)(  assign \\w+ = )" OPERAND "(" COMPARISON ")" OPERAND
     ";",
     widen_integer},
    {NOT_FIXED, "^.*<unassigned>", refuse_unassigned},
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

static void repair_gates(GhdlModule *module) {
    apply_all(module, before_rewrites);
    for (size_t i = 0; i < G_N_ELEMENTS(rewrites); i++)
        if (ghdl_has_fault(module, rewrites[i].fixed))
            ghdl_substitute(module, rewrites[i].pattern, rewrites[i].replacement);
    apply_all(module, after_rewrites);
}

/* The entity and architecture that stand for the module at the start of `verilog`. */
static char *find_entity(const char *verilog, const char *vhdl) {
    const char *name = verilog + strlen("module ");
    g_autofree char *head = g_strdup_printf("entity %.*s is\n", (int)strcspn(name, " \n;"), name);
    const char *start = strstr(vhdl, head), *end = start ? strstr(start, "\nend rtl;") : NULL;
    return end ? g_strndup(start, (gsize)(end - start)) : g_strdup("");
}

/* The caller takes the error, and owns `pins` and `constants`. */
static void module_clear(GhdlModule *module) {
    GHashTable *owned[] = {module->defaults,  module->initials, module->nulls,    module->declared,
                           module->registers, module->widths,   module->wires,    module->seen,
                           module->names,     module->undriven, module->variables};
    for (size_t i = 0; i < G_N_ELEMENTS(owned); i++)
        g_hash_table_unref(owned[i]);
    g_string_free(module->text, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GhdlModule, module_clear)

static bool repair_module(const GhdlListings *listings, GHashTable *pins, GHashTable *constants,
                          const char *verilog, GString *out, GError **error) {
    g_autofree char *entity = find_entity(verilog, listings->vhdl);
    g_auto(GhdlModule) module = {
        .listings = listings,
        .text = g_string_new(verilog),
        .defaults = ghdl_collect(
            "^  with .* select (\\w+) <=\\n(?:.*\",\\n|.*',\\n)*+    (.*) when others;", entity),
        .initials = ghdl_collect("^  signal (\\w+) : .* := (.*);", entity),
        .nulls = ghdl_collect("(\\w+) : [a-z_ ]+\\(-1 downto 0\\)", entity),
        .declared = ghdl_collect("^  (?:wire|reg) (?=(?:\\[\\S+ )?(" NAME ");)" RANGE, verilog),
        .registers = ghdl_collect("^  reg (?:\\S+ )?(n\\d+_(?:q|data));", verilog),
        .widths = ghdl_collect(DECLARATION "(?=(?:\\[\\S+ )?(" NAME "))" RANGE, verilog),
        .wires = name_set_new(),
        .seen = name_set_new(),
        .names = name_map_new(),
        .undriven = name_map_new(),
        .variables = name_map_new(),
        .pins = pins,
        .constants = constants};
    repair_gates(&module);
    if (!listings->simulated)
        ghdl_lost_expose(&module);
    ghdl_latches_restore(&module);
    repair_signals(&module);
    if (!listings->simulated)
        ghdl_variables_rename(&module, verilog);
    g_string_append(out, module.text->str);

    if (module.error)
        g_propagate_error(error, module.error);
    return !module.error;
}

bool ghdl_verilog_needs_raw(const char *verilog) {
    return g_regex_match_simple(MAYBE_NEGATIVE "|1'bX; //|// trunc", verilog, G_REGEX_RAW, 0);
}

bool ghdl_verilog_needs_dump(const char *verilog) {
    return g_regex_match_simple(COMPARISON, verilog, G_REGEX_RAW, 0);
}

bool ghdl_verilog_has_clash(const char *verilog) {
    g_autoptr(GRegex) regex = ghdl_regex("^module |" DECLARED_NAME);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    regex_foreach (regex, verilog, match)
        if (g_match_info_get_match_count(match) == 1)
            g_hash_table_remove_all(seen);
        else if (!g_hash_table_add(seen, g_match_info_fetch(match, 1)))
            return true;
    return false;
}

char *ghdl_verilog_repair(const GhdlListings *listings, GError **error) {
    const char *dump = listings->dump ? listings->dump : "";
    g_autoptr(GHashTable) pins = ghdl_collect("^ +input %(\\d+\\.\\$[ab])\\S* <- %(\\d+)\\.", dump);
    g_autoptr(GHashTable) constants =
        ghdl_collect("^ +instance %(\\d+)\\S* \\$const_([SU]B32\\s+parameters \\S*=\\d+)", dump);
    g_autoptr(GString) out = g_string_new(NULL);
    for (const char *start = listings->verilog; start;) {
        const char *next = strstr(start, "\nmodule ");
        g_autofree char *module =
            next ? g_strndup(start, (gsize)(++next - start)) : g_strdup(start);
        if (!repair_module(listings, pins, constants, module, out, error))
            return NULL;
        start = next;
    }
    return g_strdup(out->str);
}
