/* Errors, sorted by the exit status that they lead to. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    EXIT_HOLDS = 0,
    EXIT_FAILED = 1,    /* a check has a counterexample */
    EXIT_BAD_INPUT = 2, /* the user can correct it */
    EXIT_UNDECIDED = 3, /* a tool is missing, crashed or ran out of time; or memory ran out */
} ExitStatus;

/* Each sets *error and returns false, so that a caller can `return fail_input(...)`. */
bool fail_check(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool fail_input(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool fail_undecided(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The file `shown` gave the errno `number`. That is bad input, unless memory ran out. */
bool fail_file(GError **error, const char *shown, int number);

/* A failed allocation is the one error that is not returned: GLib and the C++ runtime abort on it,
 * with errno at ENOMEM. This does the same for a library that only reports the failure, so that
 * a program has one place to handle them all (see cli/memory.h). */
_Noreturn void abort_out_of_memory(void);

/* An error of GLib's own is about a file that the user named, and so is bad input. */
ExitStatus error_status(const GError *error);
