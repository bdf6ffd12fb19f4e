#include "hdl/data_files.h"

#include "base/error.h"

#include <errno.h>

static bool make_folder(const Runner *runner, const char *path, GError **error) {
    g_autoptr(JobLock) uninterrupted = job_lock(runner->job);
    return g_mkdir_with_parents(path, 0777) == 0 ||
           fail_undecided(error, "cannot make %s: %s", path, g_strerror(errno));
}

/* `linked` is a link to a user's folder, and then the name that the design uses. */
static bool copy_file(const Runner *runner, const char *linked, GError **error) {
    const char *name = strchr(linked, '/') + 1;
    g_autofree char *wanted = g_build_filename("/" SIMULATION_FOLDER, name, NULL);
    g_autofree char *copy = g_canonicalize_filename(wanted, NULL);
    if (!g_str_has_prefix(copy, "/simulation/"))
        return fail_undecided(error, "the design reads %s, over 3 folders above its source", name);
    g_autofree char *path = g_build_filename(runner->folder, copy, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    gsize length = 0, other_length = 0;
    g_autofree char *data = runner_read(runner, linked, &length, error);
    g_autofree char *other = runner_read(runner, copy, &other_length, NULL);
    if (data && other && (length != other_length || memcmp(data, other, length) != 0))
        return fail_undecided(error, "the design reads two different files named %s", name);
    return data && make_folder(runner, parent, error) &&
           runner_write(runner, copy, data, (gssize)length, error);
}

bool data_files_copy(const Sources *sources, const Runner *runner, GError **error) {
    g_autofree char *folder = g_build_filename(runner->folder, SIMULATION_FOLDER, NULL);
    if (!make_folder(runner, folder, error))
        return false;
    for (guint i = 0; sources && i < sources->opened->len; i++) {
        const char *file = sources->opened->pdata[i];
        if (g_str_has_prefix(file, SOURCES_LINK) && strchr(file, '/') &&
            !sources_is_verilog(file) && !copy_file(runner, file, error))
            return false;
    }
    return true;
}

bool data_files_run(const Runner *runner, const char *const *argv, const char *log, int *status,
                    GError **error) {
    g_autofree char *folder = g_build_filename(runner->folder, SIMULATION_FOLDER, NULL);
    g_autofree char *log_from_there = g_strconcat(FROM_SIMULATION, log, NULL);
    Runner inner = *runner;
    inner.folder = folder;
    return tool_run(&inner, argv, log_from_there, status, error);
}
