/* A subtraction certificate from anywhere. Nothing here shares code with the solver. */
#pragma once

#include "base/result.h"
#include "plygate/subtraction.h"

enum { CERTIFICATE_MOST_MEGABYTES = 64 };

/* The witness at a heap that it marks as lost. */
#define NO_WITNESS INT64_MIN

typedef struct {
    size_t preperiod, period; /* `period` is 0 where none is claimed */
    size_t window_start, window_repeat;
    json_t *window; /* its values, or NULL */
} PeriodClaim;

typedef struct {
    PlygateMoves moves;
    size_t max_heap;
    bool *claimed;         /* as winning, by heap */
    int64_t *witness;      /* by heap */
    PeriodClaim period[2]; /* of the outcomes, and of the Grundy values */
} Certificate;

/* Whether a file's object is meant as a certificate, however malformed. */
bool certificate_is(const json_t *object);

/* These refuse a malformed file. What it claims is not yet checked. */
Certificate *certificate_from_json(const char *path, const json_t *object, GError **error);
Certificate *certificate_read(const char *path, GError **error);
void certificate_free(Certificate *certificate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Certificate, certificate_free)

/* Gives `ok`, and for a false certificate exit 1, `error` and the first wrong `heap`. */
void certificate_check(const Certificate *certificate, Result *result);
