#include "hdl/dialect.h"

#include "base/regex.h"
#include "hdl/data_files.h"
#include "hdl/source_text.h"

#define STRING "\"(?:[^\"\\\\]|\\\\.)*+\""
/* What follows this is matched only outside strings and escaped names. */
#define IN_CODE "(?s)(?:" STRING "|\\\\\\S+)(*SKIP)(*FAIL)|"

#define ARGUMENTS "(\\((?:" STRING "|[^()\"]++|(?1))*+\\))"

/* The directives in the user's files that only simulation or only synthesis obeys; or NULL. */
static char *find_directives(const Sources *sources, const Runner *runner) {
    g_autoptr(GRegex) directive =
        g_regex_new("\\b(?:parallel_case|full_case|translate_off|SYNTHESIS|YOSYS|__ICARUS__|"
                    "(?:unique0?|priority)(?=\\s+(?:case|if)))",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < sources->opened->len; i++) {
        g_autofree char *path = sources_path(runner, sources->opened->pdata[i]), *text = NULL;
        if (!g_file_get_contents(path, &text, NULL, NULL))
            continue;
        regex_foreach (directive, text, match) {
            g_autofree char *word = g_match_info_fetch(match, 0);
            if (!strstr(list->str, word))
                g_string_append_printf(list, "%s%s", list->len ? ", " : "", word);
        }
    }
    return list->len ? g_strdup(list->str) : NULL;
}

/* The files as Icarus's preprocessor gives them, without what only synthesis obeys. */
static char *preprocess(const Sources *sources, const Runner *runner, GError **error) {
    static const struct {
        const char *pattern, *replacement;
    } edits[] = {
        {IN_CODE "//[^\\n]*|/\\*.*?\\*/", " "},
        {IN_CODE "\\b(?:parallel|full)_case\\b", "plygate_ignored"},
        {IN_CODE "\\b(?:unique0?|priority)(?=\\s+(?:case|if))", ""},
        /* The first netlist has no latch. Where this one would hold a value, it gets an X. */
        {IN_CODE "\\bmodule\\b", "(* nolatches *) module"},
        /* These change no signal, and Yosys refuses some of them. */
        {IN_CODE
         "\\$(?:f?(?:display|write|strobe|monitor)[bho]?|fclose|fflush|dump\\w+|info|warning|"
         "error|fatal|finish|stop)\\b\\s*" ARGUMENTS "?\\s*;",
         "begin end"},
        {IN_CODE "\\$fopen\\s*" ARGUMENTS, "0"},
    };
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "iverilog", "-E", "-o", "plygate-preprocessed.v", NULL);
    sources_add_icarus_arguments(sources, sources->originals, builder);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    char *text = tool_run(runner, (const char *const *)argv, "preprocess.log", NULL, error)
                     ? runner_read(runner, "plygate-preprocessed.v", NULL, error)
                     : NULL;
    for (size_t i = 0; text && i < G_N_ELEMENTS(edits); i++) {
        g_autoptr(GRegex) regex = g_regex_new(edits[i].pattern, G_REGEX_RAW, 0, NULL);
        g_autofree char *before = text;
        text = g_regex_replace_literal(regex, before, -1, 0, edits[i].replacement, 0, NULL);
    }
    return text;
}

/* The text stands beside the copies of its data files, where Yosys looks for them. */
static HdlNetlist *read_text(const HdlReading *reading, const Runner *runner, const char *text,
                             GError **error) {
    Sources simulated = *reading->sources;
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_ptr_array_add(files, sources_are_systemverilog(&simulated) ? SIMULATION_FOLDER "/simulated.sv"
                                                                 : SIMULATION_FOLDER
                               "/simulated.v");
    simulated.files = files;
    simulated.top = g_strdup(simulated.top);
    HdlReading second = *reading;
    second.sources = &simulated;
    second.unsupported = NULL;
    HdlNetlist *netlist = data_files_copy(reading->sources, runner, error) &&
                                  runner_write(runner, files->pdata[0], text, -1, error)
                              ? hdl_netlist_read(&second, runner, error)
                              : NULL;
    g_free(simulated.top);
    return netlist;
}

bool dialect_read(const HdlReading *reading, const Runner *runner, Dialect *dialect,
                  GError **error) {
    const Sources *sources = reading->sources;
    if (sources->translator)
        return true;
    g_autofree char *text = preprocess(sources, runner, error);
    if (!text || (g_regex_match_simple("\\balways\\s*@\\s*+\\(?+\\s*+(?!\\*|posedge|negedge)", text,
                                       G_REGEX_RAW, 0) &&
                  !sensitivity_check(sources, runner, error)))
        return false;
    g_autofree char *guarded = array_bounds_guard(text);
    dialect->causes = find_directives(sources, runner);
    if (!dialect->causes && guarded)
        dialect->causes = g_strdup(DIALECT_ARRAYS);
    if (!dialect->causes ||
        (dialect->netlist = read_text(reading, runner, guarded ? guarded : text, error)))
        return true;
    /* A line of the preprocessed text means nothing to the user. */
    g_autoptr(GRegex) place =
        g_regex_new(SIMULATION_FOLDER "/simulated\\.s?v:\\d+: ", G_REGEX_RAW, 0, NULL);
    g_autofree char *cause = (*error)->message;
    (*error)->message = g_regex_replace_literal(place, cause, -1, 0, "", 0, NULL);
    g_prefix_error(error, "simulation and synthesis may differ (%s); as a simulator reads it, ",
                   dialect->causes);
    return false;
}

void dialect_clear(Dialect *dialect) {
    g_clear_pointer(&dialect->netlist, hdl_netlist_free);
    g_clear_pointer(&dialect->causes, g_free);
}
