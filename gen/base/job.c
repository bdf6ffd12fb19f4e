#include "base/job.h"

#include "base/error.h"

#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>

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

void job_set_deadline(Job *job, gint64 deadline) {
    job_lock(job);
    job->deadline = deadline;
    job_unlock(job);
}

void job_lift_deadline(Job *job) {
    job_set_deadline(job, 0);
}

const char *job_make_scratch(Job *job, GError **error) {
    g_autoptr(JobLock) held = job_lock(job);
    g_assert(!job->scratch);
    job->scratch = g_dir_make_tmp("plygate-XXXXXX", error);
    if (!job->scratch)
        g_prefix_error(error, "cannot make a temporary folder (set TMPDIR to another): ");
    return job->scratch;
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int type G_GNUC_UNUSED, struct FTW *walk G_GNUC_UNUSED) {
    (void)remove(path);
    return 0;
}

static void remove_scratch(Job *job) {
    enum { OPEN_FOLDERS = 16 };
    if (job->scratch)
        nftw(job->scratch, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

void job_drop_scratch(Job *job) {
    job_lock(job);
    remove_scratch(job);
    g_clear_pointer(&job->scratch, g_free);
    job_unlock(job);
}

void job_end_child(Job *job) {
    if (!job->child)
        return;
    kill(-job->child, SIGKILL);
    /* Orphans of the group are ours to reap too where the program is a subreaper. */
    while (waitpid(-job->child, NULL, 0) > 0) {
    }
    job->child = 0;
}

void job_abandon(Job *job) {
    if (locked_by_this_thread != job)
        job_lock(job);
    job_end_child(job);
    g_clear_pointer(&job->reserve, g_free);
    remove_scratch(job); /* its name is not freed, as other threads may still be reading it */
}

void job_reserve_memory(Job *job) {
    /* Large enough for malloc to map it apart, and so to give it back for any thread to use. */
    enum { RESERVE_BYTES = 2 << 20 };
    job->reserve = g_malloc(RESERVE_BYTES);
}
