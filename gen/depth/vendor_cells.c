#include "depth/vendor_cells.h"

#include <stdlib.h>

static const GateType lut = {.cell = "vendor", .name = "lut", .ac0 = 1, .aig = 1},
                      mux = {.cell = "vendor", .name = "mux", .ac0 = 1, .aig = 1},
                      ram = {.cell = "vendor", .name = "ram", .ac0 = 1, .aig = 1},
                      dsp = {.cell = "vendor", .name = "dsp", .ac0 = 1, .aig = 1},
                      carry = {.cell = "vendor", .name = "carry", .carry = true};

/* A path inside a cell. Each side is a pattern for pins, or a point inside the cell, in lower case.
 * `when` has words NAME=PATTERN, which must all hold of the parameters; one that is left out is
 * empty. A list has at most 32 arcs, and names a point as `to` before it does as `from`. */
typedef struct {
    const char *from, *to, *when;
} Arc;

#define ARCS(...) ((const Arc[]){__VA_ARGS__, {NULL, NULL, NULL}})
#define ARC(source, target)                                                                        \
    { .from = (source), .to = (target) }

/* A pattern matches a whole name, and any index after it. */
struct VendorCell {
    const char *types;
    CellRole role;
    bool ripples; /* bit i of an input reaches no lower bit of an output */
    const GateType *gate;
    const char *inputs, *outputs, *clocks, *pads;
    const Arc *arcs; /* with none, every input reaches every output */
};

#define HIGH_HALF "O\\[(1[6-9]|[23]\\d)\\]"
#define LOW_HALF "(?!" HIGH_HALF ")O"

static const Arc ice40_dsp[] = {
    {"A", "a", "A_REG=0?"},
    {"B", "b", "B_REG=0?"},
    {"C", "top", "C_REG=0?"},
    {"D", "bottom", "D_REG=0?"},
    {"a|b", "high_product", "TOP_8x8_MULT_REG=0?"},
    {"a|b", "low_product", "BOT_8x8_MULT_REG=0?"},
    {"a|b", "product", "PIPELINE_16x16_MULT_REG1=0? PIPELINE_16x16_MULT_REG2=0?"},
    {"(high|low)_product", "product", "PIPELINE_16x16_MULT_REG2=0?"},
    {"b", "low_addend", "BOTADDSUB_LOWERINPUT=0?"},
    {"low_product", "low_addend", "BOTADDSUB_LOWERINPUT=1"},
    {"product", "low_addend", "BOTADDSUB_LOWERINPUT=10"},
    {"SIGNEXTIN", "low_addend", "BOTADDSUB_LOWERINPUT=11"},
    {"a", "high_addend", "TOPADDSUB_LOWERINPUT=0?"},
    {"high_product", "high_addend", "TOPADDSUB_LOWERINPUT=1"},
    {"product", "high_addend", "TOPADDSUB_LOWERINPUT=10"},
    {"low_addend", "high_addend", "TOPADDSUB_LOWERINPUT=11"},
    {"(ACCUM)?CI", "bottom", "BOTADDSUB_CARRYSELECT=1."},
    ARC("low_addend|ADDSUBBOT|OLOADBOT", "bottom"),
    {"bottom", "top", "TOPADDSUB_CARRYSELECT=1."},
    ARC("high_addend|ADDSUBTOP|OLOADTOP", "top"),
    ARC("high_addend", "SIGNEXTOUT"),
    ARC("top", "(ACCUM)?CO"),
    {"top", HIGH_HALF, "TOPOUTPUT_SELECT=0?"},
    {"high_product", HIGH_HALF, "TOPOUTPUT_SELECT=10"},
    {"product", HIGH_HALF, "TOPOUTPUT_SELECT=11"},
    {"bottom", LOW_HALF, "BOTOUTPUT_SELECT=0?"},
    {"low_product", LOW_HALF, "BOTOUTPUT_SELECT=10"},
    {"product", LOW_HALF, "BOTOUTPUT_SELECT=11"},
    {0},
};

static const Arc ecp5_dsp[] = {
    {"(SRI)?A\\d+|(SIGNED|SOURCE)A", "a", "REG_INPUTA_CLK=(NONE)?"},
    {"(SRI)?B\\d+|(SIGNED|SOURCE)B", "b", "REG_INPUTB_CLK=(NONE)?"},
    {"C\\d+", "ROC\\d+", "REG_INPUTC_CLK=(NONE)?"},
    ARC("a", "S?ROA\\d+"),
    ARC("b", "S?ROB\\d+"),
    {"a|b", "P\\d+|SIGNEDP", "REG_PIPELINE_CLK=(NONE)? REG_OUTPUT_CLK=(NONE)?"},
    {0},
};

static const Arc gowin_dsp[] = {
    {"(SI)?A|ASEL", "a", "AREG=0?"},
    {"(SI)?B|BSEL", "b", "BREG=0?"},
    {"ASIGN", "sign", "ASIGN_REG=0?"},
    {"BSIGN", "sign", "BSIGN_REG=0?"},
    {"a", "SOA", "SOA_REG=0?"},
    ARC("b", "SOB"),
    {"a|b|sign", "DOUT", "PIPE_REG=0? OUT_REG=0? OUT0_REG=0?"},
    {"a|b|sign", "DOUT\\[(1[89]|[2-7]\\d)\\]", "PIPE_REG=0? OUT0_REG=1 OUT1_REG=0?"},
    {0},
};

/* In these DSPs, each register is there unless its parameter is 0. */
#define XILINX_DSP_ADDER                                                                           \
    {"a|b", "sum", "USE_MULT=NONE|DYNAMIC"}, {"C", "sum", "CREG=0"},                               \
        {"OPMODE", "sum", "OPMODEREG=0"}, {"ALUMODE", "sum", "ALUMODEREG=0"},                      \
        {"CARRYIN", "sum", "CARRYINREG=0"}, {"CARRYINSEL", "sum", "CARRYINSELREG=0"},              \
        ARC("PCIN|CARRYCASCIN|MULTSIGNIN", "sum"), ARC("a", "ACOUT"), ARC("b", "BCOUT"), {         \
        "sum", "(?![AB]COUT)\\w+", "PREG=0"                                                        \
    }

static const Arc xilinx_dsp[] = {
    {"A|ACIN", "a", "AREG=0"},
    {"B|BCIN", "b", "BREG=0"},
    {"D", "a_or_d", "DREG=0 USE_DPORT=TRUE"},
    {"INMODE", "mode", "INMODEREG=0"},
    ARC("a|mode", "a_or_d"),
    {"a_or_d", "factor", "USE_DPORT=(FALSE)?"},
    {"a_or_d", "factor", "ADREG=0"},
    {"factor|b|mode", "sum", "MREG=0"},
    XILINX_DSP_ADDER,
    {0},
};

static const Arc ultrascale_dsp[] = {
    {"A|ACIN", "a", "AREG=0"},
    {"B|BCIN", "b", "BREG=0"},
    {"INMODE", "mode", "INMODEREG=0"},
    {"D", "addend", "DREG=0"},
    {"a", "addend", "PREADDINSEL=A?"},
    {"b", "addend", "PREADDINSEL=B"},
    {"addend|mode", "presum", "ADREG=0"},
    {"presum", "factor", "AMULTSEL=AD"},
    {"presum", "factor", "BMULTSEL=AD"},
    {"a|mode", "factor", "AMULTSEL=A?"},
    {"b|mode", "factor", "BMULTSEL=B?"},
    {"factor", "sum", "MREG=0"},
    XILINX_DSP_ADDER,
    {0},
};

/* PIN_TYPE has two bits each for the output's enable, the output and the input. */
static const Arc ice40_pad[] = {
    {"D_?OUT_?0", "PACKAGE_?PIN", "PIN_TYPE=1.?10.."},
    {"OUTPUT_?ENABLE", "PACKAGE_?PIN", "PIN_TYPE=10...."},
    {"PACKAGE_?PIN", "D_?IN_?0", "PIN_TYPE=.*1"},
    ARC("PACKAGE_?PIN", "GLOBAL_BUFFER_OUTPUT"),
    {0},
};

#define PAD(in, out, pad)                                                                          \
    .role = ROLE_PAD, .gate = &graph_alias, .inputs = (in), .outputs = (out), .pads = (pad)
#define LOGIC(type, in, out) .role = ROLE_LOGIC, .gate = &(type), .inputs = (in), .outputs = (out)
#define REGISTER(in, clock) .role = ROLE_REGISTER, .inputs = (in), .outputs = "Q", .clocks = (clock)
#define MIXED(type, in, out)                                                                       \
    .role = ROLE_MIXED, .gate = &(type), .inputs = (in), .outputs = (out), .clocks = "W?CL?K\\d?"
#define BLOCK .role = ROLE_BLOCK, .inputs = "\\w+", .clocks = "\\w*(CLK|CLOCK)(?!_?EN?\\b)\\w*"

static const VendorCell cells[] = {
    {"SB_LUT4|LUT[1-6]", .role = ROLE_LUT, .gate = &lut, .inputs = "I[0-5]", .outputs = "[OF]"},
    {"LUT[24]", .role = ROLE_LUT, .gate = &lut, .inputs = "[A-D]", .outputs = "Z"},
    {"INV", LOGIC(lut, "[IA]", "[OZ]")},
    {"LUT6_2", LOGIC(lut, "I[0-5]", "O[56]"), .arcs = ARCS(ARC("I[0-4]", "O5"), ARC("I.", "O6"))},
    {"ROM\\d+(X1)?", LOGIC(lut, "A\\d|AD", "D?O")},
    {"MUXF[5-9]|MUX2(_LUT[5-8])?", LOGIC(mux, "I[01]|S0?", "O")},
    {"PFUMX|L6MUX21", LOGIC(mux, "[AB]LUT|C0|D[01]|SD", "Z")},
    {"[IO]BUF|IBUFG|BUF[GH]|IB(P[UD])?|OB", LOGIC(graph_alias, "I", "O")},
    {"SB_GB", LOGIC(graph_alias, "USER_SIGNAL_TO_GLOBAL_BUFFER", "GLOBAL_BUFFER_OUTPUT")},
    {"VCC|VHI", .role = ROLE_ONE, .outputs = "[PVZ]"},
    {"GND|VLO", .role = ROLE_ZERO, .outputs = "[GZ]"},

    {"SB_CARRY", LOGIC(carry, "I[01]|CI", "CO")},
    {"CCU2C", LOGIC(carry, "[A-D][01]|CIN", "S[01]|COUT"),
     .arcs = ARCS(ARC(".0|CIN", "S0"), ARC(".*", "S1|COUT"))},
    {"ALU", LOGIC(carry, "I[013]|CIN", "SUM|COUT")},
    {"CARRY[48]", LOGIC(carry, "CI|CI_TOP|CYINIT|DI|S", "C?O"), .ripples = true},
    {"MUXCY|XORCY", LOGIC(carry, "[CDL]I|S", "O")},

    {"SB_DFFN?E?(S?[RS])?", REGISTER("[CDERS]", "C")},
    {"TRELLIS_FF", REGISTER("CLK|LSR|CE|DI|M", "CLK")},
    {"DFFN?[SRPC]?E?|DLN?[CP]?E?", REGISTER("CLK|G|D|CE|(P?RE)?SET|CLEAR", "CLK|G")},
    {"FD(R|S|C|P|RS|CP)E(_1)?|LD(C|P|CP)E", REGISTER("[CG]E?|[DRS]|CLR|PRE", "[CG]")},

    /* RAMs and shift registers in LUTs are written on a clock, and read without one. */
    {"TRELLIS_DPR16X4|DPR16X4C|RAM16SDP[124]", MIXED(ram, "(DI|[RW]AD)\\d?|WRE|WCK|CLK", "DO\\d?"),
     .arcs = ARCS(ARC("RAD\\d?", "DO\\d?"))},
    {"RAM16S[124]", MIXED(ram, "DI|AD|WRE|CLK", "DO"), .arcs = ARCS(ARC("AD", "DO"))},
    {"RAM\\d+X\\d[SD](_1)?", MIXED(ram, "(A|D|DPRA)\\d?|WE|WCLK", "O\\d?|[SD]PO"),
     .arcs = ARCS(ARC("A\\d?", "O\\d?|SPO"), ARC("DPRA\\d?", "DPO"))},
    {"RAM(32|64)M(8|16)?", MIXED(ram, "(ADDR|DI)[A-H]|WE|WCLK", "DO[A-H]"),
     .arcs =
         ARCS(ARC("ADDRA", "DOA"), ARC("ADDRB", "DOB"), ARC("ADDRC", "DOC"), ARC("ADDRD", "DOD"),
              ARC("ADDRE", "DOE"), ARC("ADDRF", "DOF"), ARC("ADDRG", "DOG"), ARC("ADDRH", "DOH"))},
    {"RAM64X8SW|RAM32X16DR8", MIXED(ram, "A|D|WSEL|(ADDR|DI)[A-H]|WE|WCLK", "O|DO[A-H]"),
     .arcs = ARCS(ARC("A|ADDR[A-H]", "O|DO[A-H]"))},
    {"SRLC?(16|32)E?", MIXED(ram, "A\\d?|D|CE|CLK", "Q(15|31)?"), .arcs = ARCS(ARC("A\\d?", "Q"))},

    {"SB_MAC16", MIXED(dsp, "\\w+", "O|CO|ACCUMCO|SIGNEXTOUT"), .arcs = ice40_dsp},
    {"MULT18X18D", MIXED(dsp, "\\w+", "(P|S?RO[ABC])\\d+|SIGNEDP"), .arcs = ecp5_dsp},
    {"MULT(9X9|18X18|36X36)", MIXED(dsp, "(SI)?[AB]|[AB](SEL|SIGN)|CE|CLK|RESET", "DOUT|SO[AB]"),
     .arcs = gowin_dsp},
    {"DSP48E1", MIXED(dsp, "\\w+", "P|\\w+(OUT|FLOW|DETECT)"), .arcs = xilinx_dsp},
    {"DSP48E2", MIXED(dsp, "\\w+", "P|\\w+(OUT|FLOW|DETECT)"), .arcs = ultrascale_dsp},

    {"SB_(GB_)?IO\\w*", PAD("\\w+", "D_?IN_?[01]|GLOBAL_BUFFER_OUTPUT", "PACKAGE_?PIN"),
     .clocks = "(IN|OUT)PUT_?CLK", .arcs = ice40_pad},
    {"SB_RGBA?_DRV", PAD("\\w+", NULL, "RGB\\d"),
     .arcs = ARCS(ARC("RGB0PWM|\\w+EN", "RGB0"), ARC("RGB1PWM|\\w+EN", "RGB1"),
                  ARC("RGB2PWM|\\w+EN", "RGB2"))},
    {"TRELLIS_IO|BB(P[UD])?|IOBUF(DS)?|[TE]LVDS_IOBUF",
     PAD("I|T|OEN|IOL[DT]O|B|IOB?", "O", "B|IOB?"),
     .arcs = ARCS(ARC("I|T|OEN|IOL[DT]O", "B|IOB?"), ARC("B|IO", "O"))},
    {"OBZ(P[UD])?|OBUFT?DS|OBUFT|TBUF|[TE]LVDS_[OT]BUF|OLVDS",
     PAD("[IAT]|OEN|OB?|ZN?", NULL, "OB?|ZN?"), .arcs = ARCS(ARC("[IAT]|OEN", "OB?|ZN?"))},
    {"IBUFG?DS|[TE]LVDS_IBUF|ILVDS", PAD("IB?|AN?", "[OZ]", NULL),
     .arcs = ARCS(ARC("[IA]", "[OZ]"))},

    /* Block RAMs, then clock sources, then the registers at pads. */
    {"SB_RAM40_4K\\w*|SB_SPRAM256KA|(DP|PDPW)16KD|(SP|S?DP)(X9)?B?|pROM(X9)?", BLOCK},
    {"RAMB\\d+\\w+|FIFO\\d+E\\d|URAM288", BLOCK},
    {"SB_PLL40_\\w+|SB_[HL]FOSC|EHXPLLL|rPLL|PLLVR|OSC[FGHOWZ]?|(MMCM|PLL)E\\d_(ADV|BASE)", BLOCK},
    {"CLKDIVF?|DCCA|BUFGCTRL|BUF[GH]CE|SB_WARMBOOT|GSR", BLOCK},
    {"[IO]DDR\\w*|[IO]SERDESE\\d", BLOCK},
};

/* A netlist asks the same few questions many times over, so each pattern is compiled once. */
static bool matches(const char *pattern, const char *name) {
    static GHashTable *compiled;
    static GMutex mutex;
    if (!pattern)
        return false;
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&mutex);
    if (!compiled)
        compiled = g_hash_table_new(g_str_hash, g_str_equal);
    GRegex *regex = g_hash_table_lookup(compiled, pattern);
    if (!regex) {
        g_autofree char *whole = g_strconcat("(?:", pattern, ")(?:\\[\\d+\\])?\\z", NULL);
        regex = g_regex_new(whole, G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL);
        g_hash_table_insert(compiled, g_strdup(pattern), regex);
    }
    return g_regex_match(regex, name, 0, NULL);
}

const VendorCell *vendor_cell(const char *type, const char *const *pins, guint count) {
    for (const VendorCell *cell = cells; cell < cells + G_N_ELEMENTS(cells); cell++) {
        bool fits = matches(cell->types, type);
        for (guint i = 0; fits && i < count; i++)
            fits = matches(cell->inputs, pins[i]) || matches(cell->outputs, pins[i]);
        if (fits)
            return cell;
    }
    return NULL;
}

CellRole vendor_role(const VendorCell *cell) {
    return cell->role;
}

const GateType *vendor_gate(const VendorCell *cell) {
    return cell->gate;
}

bool vendor_is_output(const VendorCell *cell, const char *pin) {
    return matches(cell->outputs, pin);
}

bool vendor_is_clock(const VendorCell *cell, const char *pin) {
    return matches(cell->clocks, pin);
}

bool vendor_is_pad(const VendorCell *cell, const char *pin) {
    return matches(cell->pads, pin);
}

bool vendor_has_modes(const VendorCell *cell) {
    return cell->gate == &dsp || cell->arcs == ice40_pad;
}

static bool holds(const char *when, GHashTable *parameters) {
    g_auto(GStrv) words = g_strsplit(when ? when : "", " ", -1);
    for (char **word = words; *word; word++) {
        g_auto(GStrv) sides = g_strsplit(*word, "=", 2);
        const char *value = g_hash_table_lookup(parameters, sides[0]);
        if (!matches(sides[1], value ? value : ""))
            return false;
    }
    return true;
}

guint32 vendor_arcs_from(const VendorCell *cell, GHashTable *parameters, const char *input) {
    guint32 reached = cell->arcs ? 0 : 1;
    for (int i = 0; cell->arcs && cell->arcs[i].from; i++) {
        const Arc *arc = &cell->arcs[i];
        bool fed = matches(arc->from, input);
        for (int k = 0; !fed && k < i; k++)
            fed = (reached >> k & 1) && g_ascii_islower(cell->arcs[k].to[0]) &&
                  matches(arc->from, cell->arcs[k].to);
        if (fed && holds(arc->when, parameters))
            reached |= 1U << i;
    }
    return reached;
}

guint32 vendor_arcs_to(const VendorCell *cell, const char *output) {
    guint32 arcs = cell->arcs ? 0 : 1;
    for (int i = 0; cell->arcs && cell->arcs[i].from; i++)
        if (matches(cell->arcs[i].to, output))
            arcs |= 1U << i;
    return arcs;
}

/* The sum O[i] is taken before DI[i] joins the carry. */
bool vendor_bits_reach(const VendorCell *cell, const char *input, const char *output) {
    const char *from = strchr(input, '['), *to = strchr(output, '[');
    if (!cell->ripples || !from)
        return true;
    return strtol(from + 1, NULL, 10) + (input[0] == 'D' && output[0] == 'O') <=
           (to ? strtol(to + 1, NULL, 10) : 0);
}
