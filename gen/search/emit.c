#include "search/emit.h"

#include "emit/verilog.h"
#include "search/cases.h"
#include "wrap/template.h"

static int width_of(const Net *net, const char *port) {
    return net_find_port(net, port)->bus.width;
}

/* Each port of the step logic is one of the core's, or else a wire of the same name. */
static void append_step(GString *text, const Contract *contract, const Net *step) {
    for (int p = 0; p < net_port_count(step); p++)
        if (!net_find_port(contract->ports, net_port(step, p)->name)) {
            g_string_append(text, "    wire ");
            verilog_append_port(text, net_port(step, p));
            g_string_append(text, ";\n");
        }
    g_string_append_printf(text, "    %s_step step_logic (", contract->module);
    verilog_append_connections(text, step, false, "");
}

static void append_book(GString *text, const Contract *contract, const SearchDesign *design) {
    const BookRom *rom = &design->rom;
    g_autoptr(GString) book = template_read("gen/search/book.v.in", contract->module);
    template_fill(book, "ENTRIES", "%u", rom->entries);
    template_fill(book, "KEY_BITS", "%d", contract->rules->input_bits);
    template_fill(book, "WORD_BITS", "%d", rom->word_bits);
    template_fill(book, "WORDS", "%u", rom->words);
    template_fill(book, "POLYNOMIAL", "32'h%08x", rom->polynomial);
    g_string_append(text, book->str);
    for (uint32_t address = 0; address < rom->words; address++)
        g_string_append_printf(text, "%s initial book[%u] = %d'h%x;%s", address % 4 ? "" : "   ",
                               address, rom->word_bits, rom->word[address],
                               address % 4 == 3 || address + 1 == rom->words ? "\n" : "");
}

static void append_engine(GString *text, const Contract *contract, const Net *step) {
    const SearchDesign *design = search_design(contract);
    g_autoptr(GString) engine = template_read("gen/search/engine.v.in", contract->module);
    template_fill(engine, "STATE_BITS", "%d", width_of(step, "node"));
    template_fill(engine, "MOVES", "%u", design->game.moves);
    template_fill(engine, "MOVE_BITS", "%d", width_of(step, "index"));
    template_fill(engine, "SCORE_BITS", "%d", width_of(step, "score"));
    template_fill(engine, "RANK_BITS", "%d", width_of(step, "rank"));
    template_fill(engine, "DEPTH", "%d", design->game.depth);
    template_fill(engine, "PRUNED", "%d", design->game.pruned);
    template_fill(engine, "RANKED", "%d", search_is_ranked(&design->game));
    template_fill(engine, "STUCK", "%d", design->game.stuck);
    template_fill(engine, "FIRST", "%u", design->budget.first);
    template_fill(engine, "PROOF", "%u", design->budget.proof);
    template_fill(engine, "BOOK", "%u", design->rom.entries ? design->budget.book : 0);
    template_fill(engine, "DEEPENING", "%u", design->budget.deepening);
    template_fill(engine, "ALPHA", "%d", design->alpha);
    template_fill(engine, "BETA", "%d", design->beta);
    template_fill(engine, "BOOK_MOVE", "%s", design->rom.entries ? "book_move" : "index");
    g_string_append(text, engine->str);
    if (design->rom.entries)
        append_book(text, contract, design);
    else
        g_string_append(text, "    assign book_hit = 1'b0;\n    wire unused = looking_up;\n");
}

GString *search_verilog(const Contract *contract, const Net *step, const char *header) {
    const char *module = contract->module;
    GString *text = template_open_text(header);
    verilog_open_module(text, contract->ports, module, true);
    append_step(text, contract, step);
    append_engine(text, contract, step);
    g_string_append(text, "endmodule\n");
    template_append_modules(text, "rtl/search/plygate_search.v", module);
    if (search_design(contract)->rom.entries)
        template_append_modules(text, "rtl/search/plygate_lookup.v", module);
    g_autofree char *name = g_strconcat(module, "_step", NULL);
    g_autoptr(GString) logic = verilog_emit(
        step, name, "The step logic: the game's rules and its evaluation.", contract->target);
    template_close_file(text);
    g_string_append_printf(text, "\n%s", logic->str);
    return text;
}

static void append_constant(GString *text, const PortValues *values, PortKind kind) {
    Port all = {.kind = kind};
    int width = net_port_bits(values->net, kind);
    g_string_append_printf(text, "%d'h", width);
    values_append_hex(text, values, &all, 0, width);
}

GString *search_bench(const Contract *contract, uint32_t seed) {
    g_autoptr(SearchCases) cases = search_bench_cases(contract, seed);
    const Net *ports = cases->moves->shape->net;
    g_autoptr(GString) wiring = g_string_new(NULL), calls = g_string_new(NULL);
    search_append_instance(wiring, contract, "position", "answer");
    for (size_t i = 0; i < cases->moves->count; i++) {
        PortValues values = cases_at(cases->moves, i);
        append_constant(g_string_append(calls, "        ask("), &values, PORT_INPUT);
        append_constant(g_string_append(calls, ", "), &values, PORT_OUTPUT);
        g_string_append_printf(calls, ", %u);\n", g_array_index(cases->cycles, uint32_t, i));
    }
    GString *text = template_read("gen/search/bench.v.in", contract->module);
    template_fill(text, "INPUT_BITS", "%d", net_port_bits(ports, PORT_INPUT));
    template_fill(text, "OUTPUT_BITS", "%d", net_port_bits(ports, PORT_OUTPUT));
    template_fill(text, "CORE", "%s", wiring->str);
    template_fill(text, "CASES", "%s", calls->str);
    return text;
}
