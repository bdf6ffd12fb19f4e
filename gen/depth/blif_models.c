#include "depth/blif_models.h"

#include "base/error.h"
#include "base/text.h"
#include "net/blif_read.h"

enum { NAME_CHUNK_BYTES = 1 << 16 };

/* Statements on timing, area and a state machine's codes, and tools' notes. */
static const char *const ignored[] = {".area",
                                      ".delay",
                                      ".wire_load_slope",
                                      ".wire",
                                      ".input_arrival",
                                      ".default_input_arrival",
                                      ".output_required",
                                      ".default_output_required",
                                      ".input_drive",
                                      ".default_input_drive",
                                      ".output_load",
                                      ".default_output_load",
                                      ".max_input_load",
                                      ".default_max_input_load",
                                      ".input_required",
                                      ".output_arrival",
                                      ".and_gate_delay",
                                      ".cycle",
                                      ".clock_event",
                                      ".latch_order",
                                      ".code",
                                      ".attr",
                                      ".attrib",
                                      ".param",
                                      ".search",
                                      NULL};

/* A signal's node has its number. */
typedef struct {
    BlifLibrary *library;
    BlifReader *reader;
    const char *file;
    BlifModel *model; /* NULL before the first statement, and after .end */
    bool in_dont_cares, after_instance, has_ended;
} Parser;

static void model_free(gpointer data) {
    BlifModel *model = data;
    g_clear_pointer(&model->netlist, netlist_free);
    g_array_unref(model->inputs);
    g_array_unref(model->outputs);
    g_array_unref(model->latches);
    g_array_unref(model->instances);
    g_array_unref(model->bindings);
    g_free(model);
}

bool blif_refuse(const char *file, size_t line, const char *before, const char *word,
                 const char *after, GError **error) {
    g_autofree char *shown = text_printable(word);
    return fail_input(error, "%s:%zu: %s`%.200s`%s", file, line, before, shown, after);
}

bool blif_claim(const Netlist *netlist, guint node, const char *file, size_t line, GError **error) {
    Node *driven = graph_node(netlist->graph, node);
    if (driven->type || driven->origin)
        return blif_refuse(file, line, "the wire ", driven->name, " has several drivers", error);
    driven->source = file;
    driven->line = (guint)line;
    return true;
}

/* A model with no name has its file's. */
static bool begin_model(Parser *parser, const char *name, size_t line, GError **error) {
    BlifLibrary *library = parser->library;
    g_autofree char *stem = g_path_get_basename(parser->file);
    *strrchr(stem, '.') = '\0';
    name = g_string_chunk_insert(library->strings, *name ? name : stem);
    if (blif_model_named(library, name)) {
        blif_refuse(parser->file, line, "a second model ", name, "", error);
        return false;
    }
    BlifModel *model = parser->model = g_new(BlifModel, 1);
    *model = (BlifModel){.name = name,
                         .file = parser->file,
                         .line = (guint)line,
                         .netlist = netlist_new(),
                         .inputs = g_array_new(FALSE, FALSE, sizeof(guint)),
                         .outputs = g_array_new(FALSE, FALSE, sizeof(guint)),
                         .latches = g_array_new(FALSE, FALSE, sizeof(BlifLatch)),
                         .instances = g_array_new(FALSE, FALSE, sizeof(BlifInstance)),
                         .bindings = g_array_new(FALSE, FALSE, sizeof(BlifBinding))};
    g_ptr_array_add(library->models, model);
    g_hash_table_insert(library->by_name, (gpointer)name, model);
    parser->in_dont_cares = false;
    return true;
}

static bool add_new_signals(const Parser *parser, GError **error) {
    Netlist *netlist = parser->model->netlist;
    guint count = blif_signal_count(parser->reader);
    if (count > NETLIST_MOST_SIGNALS)
        return fail_input(error, "%s: the signals are over the limit of %d", parser->file,
                          NETLIST_MOST_SIGNALS);
    for (guint i = netlist->covers->len; i < count; i++)
        netlist_add(netlist,
                    netlist_name(parser->library->strings, blif_signal_name(parser->reader, i)));
    return true;
}

/* A signal may be listed twice, as it is under .inputs and .clock. */
static bool read_inputs(const Parser *parser, const BlifStatement *list, GError **error) {
    const Netlist *netlist = parser->model->netlist;
    for (guint i = 0; i < list->count; i++) {
        Node *node = graph_node(netlist->graph, list->signals[i]);
        if (node->origin == ORIGIN_PAD)
            continue;
        if (!blif_claim(netlist, list->signals[i], parser->file, list->line, error))
            return false;
        node->origin = ORIGIN_PAD;
        g_array_append_val(parser->model->inputs, list->signals[i]);
    }
    return true;
}

static bool read_gate(const Parser *parser, const BlifStatement *gate, GError **error) {
    guint inputs = gate->count - 1, output = gate->signals[inputs];
    if (!blif_claim(parser->model->netlist, output, parser->file, gate->line, error))
        return false;
    Cover cover = cover_passing(false);
    if (gate->kind == BLIF_COVER)
        cover = (Cover){.cubes = g_string_chunk_insert(parser->library->strings, gate->cubes),
                        .count = (guint)gate->cube_count,
                        .value = gate->value};
    netlist_drive(parser->model->netlist, output,
                  gate->kind == BLIF_COVER ? &netlist_cover : &graph_alias, gate->signals, inputs,
                  cover);
    return true;
}

/* After the input and output: [TYPE CLOCK] [INITIAL VALUE]. */
static bool read_latch(const Parser *parser, const BlifStatement *statement, GError **error) {
    static const char *const types[] = {"fe", "re", "ah", "al", "as", NULL};
    static const char *const values[] = {"0", "1", "2", "3", NULL};
    BlifModel *model = parser->model;
    BlifLatch latch = {
        .input = statement->signals[0], .output = statement->signals[1], .clock = NO_NODE};
    g_auto(GStrv) pieces = g_strsplit_set(statement->text, " \t", -1);
    const char *words[4] = {0};
    guint count = 0;
    for (char **piece = pieces; *piece && count < G_N_ELEMENTS(words); piece++)
        if (**piece)
            words[count++] = *piece;
    if (count > 3 || (count >= 2 && !g_strv_contains(types, words[0])) ||
        (count % 2 && !g_strv_contains(values, words[count - 1])))
        return blif_refuse(parser->file, statement->line, "a latch ends in ", statement->text,
                           "; expected [fe|re|ah|al|as CLOCK] [0|1|2|3]", error);
    if (count >= 2 && !g_str_equal(words[1], "NIL"))
        latch.clock = blif_signal(parser->reader, words[1]);
    if (!add_new_signals(parser, error) ||
        !blif_claim(model->netlist, latch.output, parser->file, statement->line, error))
        return false;
    graph_node(model->netlist->graph, latch.output)->origin = ORIGIN_SOURCE;
    g_array_append_val(model->latches, latch);
    return true;
}

static void read_instance(const Parser *parser, const BlifStatement *cell) {
    BlifModel *model = parser->model;
    GStringChunk *strings = parser->library->strings;
    g_autofree char *name = g_strdup_printf("%s_%u", cell->text, model->instances->len);
    BlifInstance instance = {.type = g_string_chunk_insert_const(strings, cell->text),
                             .name = netlist_name(strings, g_string_chunk_insert(strings, name)),
                             .line = (guint)cell->line,
                             .first = model->bindings->len,
                             .count = cell->count};
    g_array_append_val(model->instances, instance);
    for (guint i = 0; i < cell->count; i++) {
        BlifBinding binding = {.pin = g_string_chunk_insert_const(strings, cell->pins[i]),
                               .node = cell->signals[i]};
        g_array_append_val(model->bindings, binding);
    }
}

static bool read_other(Parser *parser, const BlifStatement *statement, GError **error) {
    BlifModel *model = parser->model;
    GStringChunk *strings = parser->library->strings;
    const char *keyword = statement->keyword;
    if (g_str_equal(keyword, ".exdc"))
        parser->in_dont_cares = true;
    else if (g_str_equal(keyword, ".blackbox"))
        model->black_box = true;
    else if (g_str_equal(keyword, ".start_kiss"))
        model->incomplete = "a state table (.start_kiss) must be synthesised to logic first";
    else if (!g_str_equal(keyword, ".cname"))
        return g_strv_contains(ignored, keyword) ||
               blif_refuse(parser->file, statement->line, "", keyword,
                           " is not a supported statement; logic is .names, .latch or .subckt",
                           error);
    else if (parser->after_instance && *statement->text)
        g_array_index(model->instances, BlifInstance, model->instances->len - 1).name =
            netlist_name(strings, g_string_chunk_insert(strings, statement->text));
    return true;
}

static bool read_statement(Parser *parser, const BlifStatement *statement, GError **error) {
    if (statement->kind == BLIF_OTHER && g_str_equal(statement->keyword, ".model")) {
        blif_forget_signals(parser->reader);
        parser->after_instance = false;
        return begin_model(parser, statement->text, statement->line, error);
    }
    if (!parser->model && statement->kind == BLIF_OTHER &&
        g_strv_contains(ignored, statement->keyword))
        return true;
    if (!parser->model && parser->has_ended)
        return fail_input(error, "%s:%zu: expected .model after .end", parser->file,
                          statement->line);
    if (!parser->model && !begin_model(parser, "", statement->line, error))
        return false;
    if (parser->in_dont_cares)
        return true;
    if (!add_new_signals(parser, error))
        return false;
    if (statement->kind != BLIF_OTHER)
        parser->after_instance = statement->kind == BLIF_CELL;
    switch (statement->kind) {
    case BLIF_INPUTS:
        return read_inputs(parser, statement, error);
    case BLIF_OUTPUTS:
        g_array_append_vals(parser->model->outputs, statement->signals, statement->count);
        return true;
    case BLIF_COVER:
    case BLIF_CONNECTION:
        return read_gate(parser, statement, error);
    case BLIF_LATCH:
        return read_latch(parser, statement, error);
    case BLIF_CELL:
        read_instance(parser, statement);
        return true;
    default:
        return read_other(parser, statement, error);
    }
}

static bool read_file(BlifLibrary *library, const char *path, GError **error) {
    g_autoptr(BlifReader) reader = blif_open(path, path, library->strings, error);
    g_autofree char *shown = g_filename_display_name(path);
    guint models_before = library->models->len;
    Parser parser = {.library = library,
                     .reader = reader,
                     .file = g_string_chunk_insert(library->strings, shown)};
    if (!reader)
        return false;
    for (;;) {
        g_autoptr(GError) cause = NULL;
        const BlifStatement *statement = blif_next(reader, &cause);
        if (cause) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return false;
        }
        if (statement && !read_statement(&parser, statement, error))
            return false;
        if (!statement && !blif_ended(reader))
            break;
        if (!statement) {
            parser.model = NULL;
            parser.has_ended = true;
        }
    }
    if (parser.model && !parser.model->incomplete)
        parser.model->incomplete = "with no .end, the file may have been cut short";
    return library->models->len > models_before ||
           fail_input(error, "%s: the file holds no model", path);
}

BlifLibrary *blif_library_read(char *const *paths, GError **error) {
    g_autoptr(BlifLibrary) library = g_new(BlifLibrary, 1);
    *library = (BlifLibrary){.models = g_ptr_array_new_with_free_func(model_free),
                             .by_name = g_hash_table_new(g_str_hash, g_str_equal),
                             .strings = g_string_chunk_new(NAME_CHUNK_BYTES)};
    for (; *paths; paths++)
        if (!read_file(library, *paths, error))
            return NULL;
    return g_steal_pointer(&library);
}

void blif_library_free(BlifLibrary *library) {
    g_ptr_array_unref(library->models);
    g_hash_table_unref(library->by_name);
    g_string_chunk_free(library->strings);
    g_free(library);
}
