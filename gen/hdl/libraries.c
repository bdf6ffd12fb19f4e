#include "base/error.h"
#include "base/regex.h"
#include "hdl/outline.h"
#include "hdl/source_files.h"

typedef struct {
    char *path, *text;
    gsize length;
    Outline *outline;
} LibraryFile;

typedef struct {
    Sources *sources;
    const Runner *runner;
    GPtrArray *files;    /* of LibraryFile */
    GHashTable *offered; /* the first unit of each name in those files */
    GHashTable *taken;   /* the units that are needed */
    GHashTable *macros;
    GHashTable *known;  /* the names that the design declares, or that have been looked for */
    GPtrArray *pending; /* the names to look for */
} Search;

static void library_file_free(gpointer data) {
    LibraryFile *file = data;
    g_clear_pointer(&file->outline, outline_free);
    g_free(file->path);
    g_free(file->text);
    g_free(file);
}

/* Sorted, so that every run reads the files in the same order. */
static void want(Search *search, GHashTable *names) {
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(names), (GCompareFunc)strcmp);
    for (const GList *name = sorted; name; name = name->next)
        g_ptr_array_add(search->pending, g_strdup(name->data));
}

static bool scan_design(Search *search, GError **error) {
    const Sources *sources = search->sources;
    for (guint f = 0; f < sources->files->len; f++) {
        g_autofree char *text = runner_read(search->runner, sources->files->pdata[f], NULL, error);
        if (!text)
            return false;
        bool verilog = sources_is_verilog(sources->files->pdata[f]);
        g_autoptr(Outline) outline =
            outline_new(verilog ? text : "", search->macros, sources->targets);
        if (!verilog)
            name_set_add_words(outline->uses, text);
        want(search, outline->uses);
        for (guint u = 0; u < outline->units->len; u++) {
            const Unit *unit = outline->units->pdata[u];
            g_hash_table_add(search->known, g_strdup(unit->name));
            want(search, unit->uses);
        }
    }
    return true;
}

static bool open_file(Search *search, const char *path, GError **error) {
    for (guint f = 0; f < search->files->len; f++)
        if (g_str_equal(((LibraryFile *)search->files->pdata[f])->path, path))
            return true;
    LibraryFile *file = g_new0(LibraryFile, 1);
    g_ptr_array_add(search->files, file);
    file->path = g_strdup(path);
    g_autofree char *folder = g_path_get_dirname(path);
    job_note_input(search->runner->job, path);
    if (!g_file_get_contents(path, &file->text, &file->length, error) ||
        !sources_add_folder(search->sources, search->runner, folder, error))
        return false;
    if (strlen(file->text) != file->length)
        return fail_input(error, "%s: expected Verilog text, with no zero byte", path);
    file->outline = outline_new(file->text, search->macros, search->sources->targets);
    want(search, file->outline->uses);
    for (guint u = 0; u < file->outline->units->len; u++) {
        Unit *unit = file->outline->units->pdata[u];
        if (!g_hash_table_contains(search->offered, unit->name))
            g_hash_table_insert(search->offered, unit->name, unit);
    }
    return true;
}

static char *find_in_folder(const char *folder, const char *name, const char *const *endings) {
    for (; *endings; endings++) {
        g_autofree char *base = g_strconcat(name, *endings, NULL);
        g_autofree char *path = g_build_filename(folder, base, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static char *find_in_folders(const SourcePlan *plan, const char *name) {
    const char *const *endings = (const char *const *)plan->library_endings;
    char *path = NULL;
    for (char *const *folder = plan->library_folders; !path && *folder; folder++)
        if (!(path = find_in_folder(*folder, name, ARGV(".v", ".sv"))))
            path = find_in_folder(*folder, name, endings);
    return path;
}

static bool look_for(Search *search, const char *name, GError **error) {
    if (!g_hash_table_add(search->known, g_strdup(name)))
        return true;
    g_autofree char *path = g_hash_table_contains(search->offered, name)
                                ? NULL
                                : find_in_folders(&search->sources->plan, name);
    if (path && !open_file(search, path, error))
        return false;
    Unit *unit = g_hash_table_lookup(search->offered, name);
    if (unit) {
        g_hash_table_add(search->taken, unit);
        want(search, unit->uses);
    }
    return true;
}

/* Directives stay, because an `ifdef or a `define may reach beyond the unit. */
static void blank(char *text, const Unit *unit) {
    g_autoptr(GRegex) directive = g_regex_new(
        "//[^\\n]*|/\\*(?s:.*?)\\*/|\"(?:[^\"\\\\\\n]|\\\\.)*\"|"
        "(`(?:ifn?def|elsif|undef)\\s+\\w+|`(?:else|endif)\\b|`define\\b(?:\\\\\\r?\\n|[^\\n])*)",
        G_REGEX_RAW, 0, NULL);
    g_autofree char *original = g_strndup(text + unit->start, unit->end - unit->start);
    for (size_t i = unit->start; i < unit->end; i++)
        text[i] = text[i] == '\n' ? '\n' : ' ';
    regex_foreach (directive, original, match) {
        int start = -1, end = -1;
        if (g_match_info_fetch_pos(match, 1, &start, &end) && start >= 0)
            memcpy(text + unit->start + start, original + start, end - start);
    }
}

static bool stage_file(const Search *search, LibraryFile *file, GError **error) {
    for (guint u = 0; u < file->outline->units->len; u++) {
        const Unit *unit = file->outline->units->pdata[u];
        bool taken = g_hash_table_contains(search->taken, unit);
        if (!taken)
            blank(file->text, unit);
        if (taken || (!unit->end && g_hash_table_lookup(search->offered, unit->name) == unit))
            g_ptr_array_add(search->sources->library_modules, g_strdup(unit->name));
    }
    return sources_add_library_file(search->sources, search->runner, file->path, file->text, error);
}

bool libraries_stage(Sources *sources, const Runner *runner, GError **error) {
    const SourcePlan *plan = &sources->plan;
    if (!*plan->library_files && !*plan->library_folders)
        return true;
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(library_file_free),
                         pending = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) offered = g_hash_table_new(g_str_hash, g_str_equal),
                          taken = g_hash_table_new(NULL, NULL), macros = name_set_new(),
                          known = name_set_new();
    Search search = {sources, runner, files, offered, taken, macros, known, pending};
    name_set_add_words(macros, SOURCES_PREDEFINED);
    if (plan->top)
        g_ptr_array_add(pending, g_strdup(plan->top));
    for (char *const *folder = plan->library_folders; *folder; folder++)
        if (!sources_add_folder(sources, runner, *folder, error))
            return false;
    if (!scan_design(&search, error))
        return false;
    for (char *const *path = plan->library_files; *path; path++)
        if (!open_file(&search, *path, error))
            return false;
    for (guint n = 0; n < pending->len; n++)
        if (!look_for(&search, pending->pdata[n], error))
            return false;
    for (guint f = 0; f < files->len; f++)
        if (!stage_file(&search, files->pdata[f], error))
            return false;
    return true;
}
