#include "verify/keep.h"

#include "base/folder.h"
#include "base/ownership.h"

/* Verilator's object folder and the links to the user's files are not copied. */
bool keep_files(const VerifyContext *context, const VerifyPlan *plan, bool passed, GError **error) {
    const Runner *runner = &context->runner;
    g_autofree char *kept = g_canonicalize_filename(plan->keep, NULL);
    g_autofree char *output =
        passed && plan->output ? g_canonicalize_filename(plan->output, NULL) : NULL;
    Destination to = {.option = "--keep",
                      .folder = plan->keep,
                      .owner = context->contract->module,
                      .working = true,
                      .spares_core = g_strcmp0(kept, output) != 0};
    g_autoptr(GDir) listing = g_dir_open(runner->folder, 0, error);
    if (!listing)
        return false;
    g_autoptr(GArray) files = folder_files_new();
    for (const char *name = NULL; (name = g_dir_read_name(listing));) {
        FolderFile file = {0};
        file.data = g_str_has_prefix(name, SOURCES_LINK)
                        ? NULL
                        : runner_read(runner, name, &file.length, NULL);
        if (file.data) {
            file.name = g_strdup(name);
            /* The files that -o also writes get the same seals. */
            file.verbatim = !is_named_after(name, to.owner);
            g_array_append_val(files, file);
        }
    }
    return folder_write(runner->job, &to, files, NULL, error);
}
