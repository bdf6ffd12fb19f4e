#include "verify/keep.h"

#include "base/error.h"
#include "base/folder.h"
#include "base/ownership.h"

/* Verilator's folder of objects stays behind, and so do the links to a user's files. */
bool keep_files(const VerifyContext *context, const VerifyPlan *plan, GError **error) {
    const Runner *runner = &context->runner;
    const char *folder = plan->keep;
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
            g_array_append_val(files, file);
        }
    }
    if (plan->dut)
        for (char *const *own = option_texts(plan->dut, &opt_dut); *own; own++)
            if (!folder_spares("--keep", folder, files, *own, NULL))
                return fail_input(
                    error,
                    "--keep '%s': the output would replace your core %s; choose another folder",
                    folder, *own);
    g_autofree char *replay = g_strconcat(context->core->module, "_failure.v", NULL);
    if (!folder_write(runner->job, "--keep", folder, files, error))
        return false;
    ownership_remove_stale(folder, replay, files);
    ownership_remove_stale(folder, "failure.vcd", files);
    return true;
}
