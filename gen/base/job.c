#include "base/job.h"

#include "base/error.h"

#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define SCRATCH_PREFIX "plygate-"

/* Memory can run out in a step that holds the lock, and job_abandon must not then wait for it. */
static _Thread_local const Job *locked_by_this_thread;

JobLock *job_lock(Job *job) {
    g_mutex_lock(&job->lock);
    locked_by_this_thread = job;
    return job;
}

void job_unlock(JobLock *job) {
    locked_by_this_thread = NULL;
    g_mutex_unlock(&job->lock);
}

static void set_activity(Job *job, char *activity) {
    job_lock(job);
    g_free(job->activity);
    job->activity = activity;
    job->since = g_get_monotonic_time();
    job_unlock(job);
}

void job_progress(Job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_activity(job, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void job_idle(Job *job) {
    set_activity(job, NULL);
}

void job_note_input(Job *job, const char *path) {
    if (!job->inputs)
        job->inputs = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(job->inputs, g_strdup(path));
}

const char *job_input_at(const Job *job, const char *path) {
    struct stat file, input;
    if (!job->inputs || stat(path, &file) != 0)
        return NULL;
    for (guint i = 0; i < job->inputs->len; i++)
        if (stat(job->inputs->pdata[i], &input) == 0 && input.st_dev == file.st_dev &&
            input.st_ino == file.st_ino)
            return job->inputs->pdata[i];
    return NULL;
}

void job_set_deadline(Job *job, gint64 deadline) {
    job_lock(job);
    job->deadline = deadline;
    job_unlock(job);
}

void job_lift_deadline(Job *job) {
    job_set_deadline(job, 0);
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int type G_GNUC_UNUSED, struct FTW *walk G_GNUC_UNUSED) {
    (void)remove(path);
    return 0;
}

static void remove_tree(const char *folder) {
    enum { OPEN_FOLDERS = 16 };
    if (folder)
        nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

/* A scratch folder is marked by an empty subfolder of this name. The name includes the folder's own
 * name, so a user's copy is not marked, and the host name, because another machine's lock may not
 * be visible here. */
static char *scratch_mark(const char *folder) {
    g_autofree char *name = g_path_get_basename(folder);
    return g_strdup_printf("%s/.scratch-%s-%s", folder, name, g_get_host_name());
}

/* A run locks its folder before it marks it, so one that is marked and not locked is abandoned. */
static void remove_abandoned_scratch(void) {
    g_autoptr(GDir) listing = g_dir_open(g_get_tmp_dir(), 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        if (!g_str_has_prefix(name, SCRATCH_PREFIX))
            continue;
        g_autofree char *folder = g_build_filename(g_get_tmp_dir(), name, NULL);
        g_autofree char *mark = scratch_mark(folder);
        struct stat status;
        if (lstat(folder, &status) != 0 || !S_ISDIR(status.st_mode) || status.st_uid != getuid() ||
            access(mark, F_OK) != 0)
            continue;
        int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (lock < 0)
            continue;
        if (flock(lock, LOCK_EX | LOCK_NB) == 0)
            remove_tree(folder);
        close(lock);
    }
}

const char *job_make_scratch(Job *job, GError **error) {
    remove_abandoned_scratch();
    g_autoptr(JobLock) held = job_lock(job);
    g_assert(!job->scratch);
    job->scratch = g_dir_make_tmp(SCRATCH_PREFIX "XXXXXX", error);
    if (!job->scratch) {
        g_prefix_error(error, "cannot make a temporary folder (set TMPDIR to another): ");
        return NULL;
    }
    g_autofree char *mark = scratch_mark(job->scratch);
    job->scratch_lock = open(job->scratch, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (job->scratch_lock >= 0 && flock(job->scratch_lock, LOCK_EX) == 0)
        mkdir(mark, 0700);
    return job->scratch;
}

void job_drop_scratch(Job *job) {
    job_lock(job);
    remove_tree(job->scratch);
    if (job->scratch && job->scratch_lock >= 0)
        close(job->scratch_lock);
    g_clear_pointer(&job->scratch, g_free);
    job_unlock(job);
}

void job_end_child(Job *job) {
    if (!job->child)
        return;
    kill(-job->child, SIGKILL);
    /* If the program is a subreaper, it must also reap the group's orphans. */
    while (waitpid(-job->child, NULL, 0) > 0) {
    }
    job->child = 0;
}

void job_abandon(Job *job) {
    if (locked_by_this_thread != job)
        job_lock(job);
    job_end_child(job);
    g_clear_pointer(&job->reserve, g_free);
    remove_tree(job->scratch); /* its name is not freed, as other threads may still be reading it */
}

void job_reserve_memory(Job *job) {
    /* Large enough that malloc maps it separately, so freeing it returns memory that any thread can
     * use. */
    enum { RESERVE_BYTES = 2 << 20 };
    job->reserve = g_malloc(RESERVE_BYTES);
}
