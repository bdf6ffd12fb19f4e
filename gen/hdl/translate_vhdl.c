#include "hdl/translate.h"

#include "base/error.h"
#include "hdl/ghdl.h"
#include "hdl/ghdl_names.h"
#include "hdl/ghdl_verilog.h"

#define FROM_VHDL "plygate_from_vhdl.v"

/* One design, of which GHDL is asked for several listings. */
typedef struct {
    const Sources *sources;
    const Runner *runner;
    GPtrArray *files;
    bool whole; /* there is no Verilog beside it, so the top and the parameters are its own */
    int version;
} Synthesis;

static GStrv ghdl_arguments(const Synthesis *synthesis, const char *const *format) {
    const Sources *sources = synthesis->sources;
    const char *top = option_text(sources->options, sources->top_option);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "ghdl", "--synth", GHDL_LANGUAGE, "--latches", "--no-formal",
                            NULL);
    g_strv_builder_addv(words, (const char **)format);
    for (char *const *param = option_texts(sources->options, sources->param_option);
         synthesis->whole && *param; param++) {
        /* GHDL would take the quotes of a string or a vector as part of its value. */
        g_autofree char *hidden = ghdl_names_hide(synthesis->version, *param);
        g_auto(GStrv) parts = g_strsplit(hidden, "\"", -1);
        g_autofree char *bare = g_strjoinv("", parts), *generic = g_strconcat("-g", bare, NULL);
        g_strv_builder_add(words, generic);
    }
    for (guint f = 0; f < synthesis->files->len; f++)
        g_strv_builder_add(words, synthesis->files->pdata[f]);
    g_autofree char *unit =
        synthesis->whole && top ? ghdl_names_hide(synthesis->version, top) : NULL;
    g_strv_builder_add_many(words, "-e", unit, NULL);
    return g_strv_builder_end(words);
}

/* GHDL puts a statement's place in a comment before it. As `line, the other tools see it too. */
static char *mark_lines(const char *verilog) {
    g_autoptr(GRegex) unplaced = g_regex_new(
        "(?m)(?<!\\*/\\n)^(?=module |  assign |  always |  wire signed )", G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) place =
        g_regex_new("(?m)^ */\\* ([\\w./+-]+):(\\d+):\\d+ +\\*/$", G_REGEX_RAW, 0, NULL);
    g_autofree char *reset =
        g_regex_replace_literal(unplaced, verilog, -1, 0, "`line 1 \"" FROM_VHDL "\" 0\n", 0, NULL);
    return g_regex_replace(place, reset, -1, 0, "`line \\2 \"\\1\" 0", 0, NULL);
}

/* All that GHDL prints, which is its notes and warnings and then the netlist. */
static char *run_ghdl(const Synthesis *synthesis, const char *const *format, GError **error) {
    const Runner *runner = synthesis->runner;
    g_auto(GStrv) argv = ghdl_arguments(synthesis, format);
    int status = 0;
    g_autofree char *log = tool_run(runner, (const char *const *)argv, "ghdl.log", &status, error)
                               ? runner_read(runner, "ghdl.log", NULL, error)
                               : NULL;
    if (!log || status == 0)
        return g_steal_pointer(&log);
    g_autofree char *complaint = ghdl_first_error(log), *restored = ghdl_names_restore(complaint);
    g_autofree char *plain = sources_unmask(synthesis->sources, restored);
    fail_input(error, "GHDL refuses the design: %.400s", plain);
    return NULL;
}

static char *synthesize(const Synthesis *synthesis, GError **error) {
    g_autofree char *log = run_ghdl(synthesis, ARGV("--out=verilog"), error);
    if (!log)
        return NULL;
    const char *start = g_str_has_prefix(log, "module ") ? log : strstr(log, "\nmodule ");
    if (!start) {
        fail_input(error, "GHDL finds no entity to synthesize");
        return NULL;
    }
    start += *start == '\n';
    g_autofree char *listing = run_ghdl(synthesis, ARGV("--out=raw-vhdl"), error), *raw = NULL;
    if (!listing || (ghdl_verilog_needs_raw(start) &&
                     !(raw = run_ghdl(synthesis, ARGV("--out=raw", "--disp-noinline"), error))))
        return NULL;
    g_autofree char *verilog = ghdl_names_normalize(synthesis->version, start, start);
    g_autofree char *vhdl = ghdl_names_normalize(synthesis->version, start, listing);
    g_autoptr(GError) cause = NULL;
    GhdlListings listings = {.verilog = verilog,
                             .vhdl = vhdl,
                             .raw = raw,
                             .folder = synthesis->runner->folder,
                             .version = synthesis->version};
    char *repaired = ghdl_verilog_repair(&listings, &cause);
    if (!repaired) {
        g_autofree char *plain = sources_unmask(synthesis->sources, cause->message);
        fail_input(error, "%s", plain);
    }
    return repaired;
}

bool translate_vhdl(Sources *sources, const Runner *runner, GError **error) {
    g_autoptr(GPtrArray) files = translate_take_files(sources, sources_is_vhdl);
    if (files->len == 0)
        return true;
    Synthesis synthesis = {.sources = sources,
                           .runner = runner,
                           .files = files,
                           .whole = sources->files->len == 1 /* only the macros are left */};
    job_progress(runner->job, "GHDL is reading the design");
    if (!ghdl_major_version(runner, &synthesis.version, error) ||
        !ghdl_names_hide_in_files(synthesis.version, runner, files, error))
        return false;
    g_autofree char *verilog = synthesize(&synthesis, error);
    if (!verilog)
        return false;
    if (synthesis.whole)
        translate_settle_options(sources);
    sources->translator = "GHDL";
    g_ptr_array_add(sources->files, g_strdup(FROM_VHDL));
    g_autofree char *marked = mark_lines(verilog);
    return runner_write(runner, FROM_VHDL, marked, -1, error);
}
