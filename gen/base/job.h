/* What a running command shares with the thread that watches it: what it is doing, and what
 * must be undone if it is interrupted. Only a search polls for an interrupt. */
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
    GMutex lock;         /* guards the fields, and any step that an interrupt must not cut in two */
    char *activity;      /* or NULL */
    gint64 since;        /* monotonic time at which the activity began */
    GPid child;          /* leader of the process group of the running tool, or 0 */
    char *scratch;       /* a temporary folder, or NULL */
    int scratch_lock;    /* a descriptor of that folder, whose lock shows that it is in use */
    void *reserve;       /* see job_reserve_memory */
    GPtrArray *inputs;   /* see job_note_input; or NULL */
    gint64 deadline;     /* monotonic time at which the watcher ends the command, or 0 */
    char *checkpoint;    /* the unfinished book from which a later run can go on; or NULL */
    bool may_stop_early; /* the command has a use for the best that a search has so far */
    atomic_bool searching,
        stop_requested; /* the first interrupt in such a search only sets `stop_requested` */
} Job;

/* Takes the job's lock. `g_autoptr(JobLock) held = job_lock(job)` keeps it to the end of a block.
 */
typedef Job JobLock;
JobLock *job_lock(Job *job);
void job_unlock(JobLock *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JobLock, job_unlock)

void job_progress(Job *job, const char *format, ...) G_GNUC_PRINTF(2, 3);
void job_idle(Job *job);

/* Records a file that the command reads, so that no output replaces it. */
void job_note_input(Job *job, const char *path);

/* The input that is the same file as `path`, through any symbolic or hard link; or NULL. */
const char *job_input_at(const Job *job, const char *path);

/* Sets or lifts the deadline. The work in between need not poll for it. */
void job_set_deadline(Job *job, gint64 deadline);
void job_lift_deadline(Job *job);

/* The job's one temporary folder, which it owns until job_drop_scratch. This also removes the
 * folders of runs that were killed. */
const char *job_make_scratch(Job *job, GError **error);
void job_drop_scratch(Job *job);

/* Kills the running tool with its children and reaps it. The caller holds the lock. */
void job_end_child(Job *job);

/* Kills the tool and removes the scratch folder. The caller may already hold the lock. The lock is
 * never released, because the process is about to exit; so if several threads call this, only one
 * returns. */
void job_abandon(Job *job);

/* Sets aside memory for job_abandon, which needs some to list a folder when none may be left. */
void job_reserve_memory(Job *job);
