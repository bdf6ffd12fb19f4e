#include "hdl/sources.h"

#include "base/builtin.h"
#include "base/error.h"
#include "base/text.h"
#include "hdl/source_text.h"

#include <errno.h>
#include <unistd.h>

#define IDENTIFIER "[A-Za-z_][\\w$]*"
#define MACROS "plygate_macros.v"
#define VHDL "ghdl" /* in place of a reader: such files are translated first */

static const struct {
    const char *ending, *reader;
} formats[] = {{".v", "read_verilog"},
               {".vh", "read_verilog"},
               {".sv", "read_verilog -sv"},
               {".svh", "read_verilog -sv"},
               {".blif", "read_blif -sop"},
               {".json", "read_json"},
               {".aig", "read_aiger"},
               {".aag", "read_aiger"},
               {".vhd", VHDL},
               {".vhdl", VHDL}};

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_ANCHORED, 0);
}

static int format_of(const char *path) {
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strcasecmp(ending, formats[i].ending) == 0)
            return (int)i;
    return -1;
}

bool sources_is_verilog(const char *path) {
    return format_of(path) >= 0 &&
           g_str_has_prefix(formats[format_of(path)].reader, "read_verilog");
}

static bool is_systemverilog(const char *path) {
    return format_of(path) >= 0 && g_str_has_suffix(formats[format_of(path)].reader, "-sv");
}

bool sources_is_vhdl(const char *path) {
    return format_of(path) >= 0 && g_str_equal(formats[format_of(path)].reader, VHDL);
}

static const char *add_link(Sources *sources, const Runner *runner, const char *target,
                            const char *ending, GError **error) {
    char *name = g_strdup_printf("%s%u%s", sources->prefix, sources->links->len, ending);
    g_autofree char *path = g_build_filename(runner->folder, name, NULL);
    g_autofree char *absolute = realpath(target, NULL);
    g_ptr_array_add(sources->links, name);
    g_ptr_array_add(sources->targets, g_filename_display_name(target));
    if (absolute && symlink(absolute, path) == 0)
        return name;
    fail_input(error, "%s: %s", target, g_strerror(errno));
    return NULL;
}

const char *sources_add_folder(Sources *sources, const Runner *runner, const char *folder,
                               GError **error) {
    guint known = 0;
    if (g_ptr_array_find_with_equal_func(sources->targets, folder, g_str_equal, &known))
        return sources->links->pdata[known];
    const char *link = add_link(sources, runner, folder, "", error);
    if (link)
        g_ptr_array_add(sources->includes, g_strconcat("-I", link, NULL));
    return link;
}

/* Adds a file to `list` under a plain name: as a link, or as a copy that holds `text`. */
static bool add_alias(Sources *sources, GPtrArray *list, const Runner *runner, const char *path,
                      const char *text, GError **error) {
    const char *ending = format_of(path) < 0 ? ".v" : formats[format_of(path)].ending;
    const char *link = add_link(sources, runner, path, ending, error);
    if (!link)
        return false;
    g_ptr_array_add(list, g_strdup(link));
    return !text || runner_write(runner, link, text, -1, error);
}

static bool add_file(Sources *sources, const Runner *runner, const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path), *base = g_path_get_basename(path);
    if (access(path, R_OK) != 0 || g_file_test(path, G_FILE_TEST_IS_DIR))
        return fail_input(error, "%s: %s", path, g_strerror(access(path, R_OK) ? errno : EISDIR));
    if (format_of(path) < 0)
        return fail_input(
            error, "%s: expected a file that ends in .v, .sv, .vhd, .blif, .aig, .aag or .json",
            path);
    job_note_input(runner->job, path);
    const char *link = sources_add_folder(sources, runner, folder, error);
    g_autofree char *text = NULL;
    gsize length = 0;
    if (!link || (sources_is_verilog(path) && !g_file_get_contents(path, &text, &length, error)))
        return false;
    size_t mark =
        text && g_str_has_prefix(text, TEXT_BYTE_ORDER_MARK) ? strlen(TEXT_BYTE_ORDER_MARK) : 0;
    if (text && !stray_bytes_check(path, text + mark, length - mark, sources->targets, error))
        return false;
    if (!mark && matches("[\\w.+-]+\\z", base))
        g_ptr_array_add(sources->originals, g_strconcat(link, "/", base, NULL));
    else if (!add_alias(sources, sources->originals, runner, path, mark ? text + mark : NULL,
                        error))
        return false;
    g_autofree char *rebased = text ? array_bounds_rebase(text + mark) : NULL;
    if (rebased)
        return add_alias(sources, sources->files, runner, path, rebased, error);
    g_ptr_array_add(sources->files,
                    g_strdup(sources->originals->pdata[sources->originals->len - 1]));
    return true;
}

bool sources_add_library_file(Sources *sources, const Runner *runner, const char *path,
                              const char *text, GError **error) {
    text += g_str_has_prefix(text, TEXT_BYTE_ORDER_MARK) ? strlen(TEXT_BYTE_ORDER_MARK) : 0;
    g_autofree char *rebased = array_bounds_rebase(text);
    if (!(stray_bytes_check(path, text, strlen(text), sources->targets, error) &&
          add_alias(sources, sources->originals, runner, path, text, error) &&
          add_alias(sources, sources->files, runner, path, rebased ? rebased : text, error)))
        return false;
    g_ptr_array_add(sources->library_files,
                    g_strdup(sources->files->pdata[sources->files->len - 1]));
    return true;
}

static bool check_words(const Sources *sources, char *const *paths, GError **error) {
    const char *top = sources->plan.top;
    if (top && !matches(IDENTIFIER "\\z", top))
        return fail_input(error, "%s '%s': expected a module's name",
                          source_top_option(&sources->plan), top);
    bool vhdl = *paths != NULL; /* whether the parameters are generics, which go to GHDL */
    bool enums = sources->plan.systemverilog, hdl = false;
    for (; *paths; paths++) {
        vhdl = vhdl && sources_is_vhdl(*paths);
        hdl = hdl || sources_is_hdl(*paths);
        enums = enums || is_systemverilog(*paths);
    }
    if (!hdl && *sources->plan.params)
        return fail_input(error,
                          "%s: only Verilog and VHDL have parameters, and a netlist has none",
                          source_param_option(&sources->plan));
    enums = enums && sources->plan.role != SOURCE_RULES;
    for (char *const *param = sources->plan.params; *param; param++)
        if (vhdl && !matches(IDENTIFIER "=(-?[0-9][0-9_]*|[A-Za-z]\\w*|'[\\w-]'|\"[\\w./+-]*\")\\z",
                             *param))
            return fail_input(error,
                              "%s '%s': expected NAME=VALUE, with a number such as 12, a literal "
                              "such as true or '1', or a word in double quotes",
                              source_param_option(&sources->plan), *param);
        else if (!vhdl &&
                 !(enums && matches(IDENTIFIER "=(" IDENTIFIER "::)?" IDENTIFIER "\\z", *param)) &&
                 !matches(
                     IDENTIFIER
                     "=(-?[0-9][0-9_]*|-?[0-9]*'[sS]?[bodhBODH][[:xdigit:]_]+|\"[\\w./+-]*\")\\z",
                     *param))
            return fail_input(error,
                              "%s '%s': expected NAME=VALUE, with a number such as 12 or "
                              "8'hff, %sor a word in double quotes",
                              source_param_option(&sources->plan), *param,
                              enums ? "a constant such as PACKAGE::NAME, " : "");
    for (char *const *macro = sources->plan.defines; *macro; macro++)
        if (!matches(IDENTIFIER "(=[^\\r\\n]*)?\\z", *macro))
            return fail_input(error, "--define '%s': expected NAME or NAME=VALUE, on one line",
                              *macro);
    return true;
}

GStrv sources_split(const char *assignment) {
    return strchr(assignment, '=') ? g_strsplit(assignment, "=", 2) : NULL;
}

static bool write_macros(const Sources *sources, const Runner *runner, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (char *const *macro = sources->plan.defines; *macro; macro++) {
        g_auto(GStrv) sides = sources_split(*macro);
        g_string_append_printf(text, "`define %s %s \n", sides ? sides[0] : *macro,
                               sides ? sides[1] : "1");
    }
    return runner_write(runner, MACROS, text->str, -1, error);
}

static Sources *sources_new(SourcePlan plan, const char *prefix) {
    Sources *sources = g_new(Sources, 1);
    *sources = (Sources){.plan = plan,
                         .original_params = plan.params,
                         .files = g_ptr_array_new_with_free_func(g_free),
                         .originals = g_ptr_array_new_with_free_func(g_free),
                         .opened = g_ptr_array_new_with_free_func(g_free),
                         .includes = g_ptr_array_new_with_free_func(g_free),
                         .links = g_ptr_array_new_with_free_func(g_free),
                         .targets = g_ptr_array_new_with_free_func(g_free),
                         .library_modules = g_ptr_array_new_with_free_func(g_free),
                         .library_files = g_ptr_array_new_with_free_func(g_free),
                         .prefix = prefix};
    return sources;
}

Sources *sources_stage_beside(const Runner *runner, const char *path, GError **error) {
    g_autoptr(Sources) sources =
        sources_new(source_plan_default(SOURCE_DESIGN), SOURCES_LINK "_beside");

    return add_file(sources, runner, path, error) && sources_add_folder(sources, runner, ".", error)
               ? g_steal_pointer(&sources)
               : NULL;
}

Sources *sources_link(const Runner *runner, char *const *paths, const SourcePlan *plan,
                      GError **error) {
    g_autoptr(Sources) sources = sources_new(*plan, SOURCES_LINK);
    g_ptr_array_add(sources->files, g_strdup(MACROS));
    g_ptr_array_add(sources->originals, g_strdup(MACROS));
    if (!check_words(sources, paths, error) || !write_macros(sources, runner, error))
        return NULL;
    for (char *const *list = sources->plan.lists; *list; list++)
        job_note_input(runner->job, *list);
    for (char *const *folder = sources->plan.includes; *folder; folder++)
        if (!sources_add_folder(sources, runner, *folder, error))
            return NULL;
    for (; *paths; paths++)
        if (!add_file(sources, runner, *paths, error))
            return NULL;
    return sources_add_folder(sources, runner, ".", error) ? g_steal_pointer(&sources) : NULL;
}

void sources_free(Sources *sources) {
    g_ptr_array_unref(sources->files);
    g_ptr_array_unref(sources->originals);
    g_ptr_array_unref(sources->opened);
    g_ptr_array_unref(sources->includes);
    g_ptr_array_unref(sources->links);
    g_ptr_array_unref(sources->targets);
    g_ptr_array_unref(sources->library_modules);
    g_ptr_array_unref(sources->library_files);
    g_free(sources->top);
    g_free(sources);
}

void sources_append_reading_as(const Sources *sources, bool defer, GString *script) {
    for (guint f = 0; f < sources->files->len; f++) {
        const char *file = sources->files->pdata[f];
        const char *reader =
            g_str_equal(file, SOURCES_RTLIL) ? "read_rtlil" : formats[format_of(file)].reader;
        g_string_append(script, reader);
        if (g_str_has_prefix(reader, "read_verilog")) {
            g_string_append_printf(script, "%s%s", defer ? " -defer" : "",
                                   sources->plan.systemverilog ? " -sv" : "");
            for (guint i = 0; i < sources->includes->len; i++)
                g_string_append_printf(script, " %s", (char *)sources->includes->pdata[i]);
        } else if (g_str_equal(reader, "read_aiger")) {
            g_string_append_printf(script, " -clk_name plygate_clock -module_name %s",
                                   sources->plan.top ? sources->plan.top : "aiger");
        }
        g_string_append_printf(script, " %s\n", file);
    }
}

void sources_append_reading(const Sources *sources, GString *script) {
    sources_append_reading_as(sources, true, script);
}

GPtrArray *sources_outlines(const Sources *sources, const Runner *runner, GError **error) {
    g_autoptr(GPtrArray) outlines = g_ptr_array_new_with_free_func((GDestroyNotify)outline_free);
    g_autoptr(GHashTable) macros = name_set_new();
    name_set_add_words(macros, SOURCES_PREDEFINED);
    for (guint f = 0; f < sources->files->len; f++) {
        const char *file = sources->files->pdata[f];
        g_autofree char *text =
            sources_is_verilog(file) ? runner_read(runner, file, NULL, error) : g_strdup("");
        if (!text)
            return NULL;
        g_ptr_array_add(outlines, outline_new(text, macros, sources->targets));
    }
    return g_steal_pointer(&outlines);
}

bool sources_are_systemverilog(const Sources *sources) {
    for (guint f = 0; f < sources->originals->len; f++)
        if (is_systemverilog(sources->originals->pdata[f]))
            return true;
    return sources->plan.systemverilog;
}

void sources_add_icarus_arguments(const Sources *sources, const GPtrArray *files,
                                  GStrvBuilder *arguments) {
    g_strv_builder_add(arguments, sources_are_systemverilog(sources) ? "-g2012" : "-g2005");
    for (guint i = 0; i < sources->includes->len; i++)
        g_strv_builder_add(arguments, sources->includes->pdata[i]);
    for (guint f = 0; f < files->len; f++)
        g_strv_builder_add(arguments, files->pdata[f]);
}

char *sources_unmask(const Sources *sources, const char *text) {
    GString *plain = g_string_new(text);
    const char *param = source_param_option(&sources->plan);
    g_string_replace(plain, SOURCES_HOLDER ":0", param, 0);
    g_string_replace(plain, SOURCES_HOLDER ":1", param, 0);
    g_string_replace(plain, "Parameter held.", "Parameter ", 0);
    for (guint i = sources->links->len; i-- > 0;) {
        const char *target = sources->targets->pdata[i];
        g_autofree char *folder = g_strconcat(sources->links->pdata[i], "/", NULL);
        if (g_str_equal(target, "."))
            g_string_replace(plain, folder, "", 0);
        g_string_replace(plain, sources->links->pdata[i], target, 0);
    }
    return g_string_free(plain, FALSE);
}

/* Yosys lists the files that it has opened as a rule for `make`. */
static void note_opened(const Sources *sources, const Runner *runner) {
    g_autofree char *rule = runner_read(runner, "opened.d", NULL, NULL);
    g_auto(GStrv) words = g_regex_split_simple("(?<!\\\\)\\s+", rule ? rule : "", G_REGEX_RAW, 0);
    for (char **word = words; *word; word++) {
        g_autoptr(GString) file = g_string_new(*word);
        g_string_replace(file, "\\ ", " ", 0);
        if ((!g_str_has_prefix(file->str, SOURCES_LINK) && !g_path_is_absolute(file->str)) ||
            g_ptr_array_find_with_equal_func(sources->opened, file->str, g_str_equal, NULL))
            continue;
        g_ptr_array_add(sources->opened, g_strdup(file->str));
        g_autofree char *path = sources_path(runner, file->str), *real = realpath(path, NULL);
        if (real)
            job_note_input(runner->job, real);
    }
}

char *sources_path(const Runner *runner, const char *file) {
    return g_path_is_absolute(file) ? g_strdup(file) : g_build_filename(runner->folder, file, NULL);
}

bool sources_run_yosys(const Sources *sources, const Runner *runner, const char *script,
                       const char *resource, GError **error) {
    g_autofree char *whole = g_strconcat(script, resource ? builtin_text(resource) : "", NULL);
    int status = 0;
    if (!runner_write(runner, "design.ys", whole, -1, error) ||
        !tool_run(runner, ARGV("yosys", "-q", "-E", "opened.d", "-s", "design.ys"), "yosys.log",
                  &status, error))
        return false;
    note_opened(sources, runner);
    g_autofree char *line = status ? tool_complaint(runner, "yosys.log") : NULL;
    g_autofree char *plain = status ? sources_unmask(sources, line) : NULL;
    return status == 0 || fail_input(error, "Yosys refuses the design: %.400s", plain);
}

static void append_type(const Sources *sources, char *const *params, GString *text) {
    g_string_append_printf(text, "\\%s ", sources->top);
    for (char *const *param = params; *param; param++) {
        g_auto(GStrv) sides = sources_split(*param);
        g_string_append_printf(text, "%s.%s(%s)%s", param == params ? "#(" : ", ", sides[0],
                               sides[1], param[1] ? "" : ") ");
    }
}

void sources_append_type(const Sources *sources, GString *text) {
    append_type(sources, sources->plan.params, text);
}

void sources_append_original_type(const Sources *sources, GString *text) {
    append_type(sources, sources->original_params, text);
}
