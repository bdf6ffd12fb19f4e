/* A cache of the relation's rows that have recently exposed a fault. */
#pragma once

#include "optimize/relation.h"

/* Where the rows come from. */
typedef struct {
    const Relation *relation;
    const PathRows *paths;
} RowSource;

typedef struct {
    Rows rows;
    uint32_t *key; /* by row: 0, or the odd key of a path's row */
    bool *useful;  /* by row: it has caught a fault since the hand last passed */
    size_t hand;   /* the next row that may be replaced, as in the clock algorithm */
} RowCache;

/* Empty, with room for `blocks`. */
RowCache row_cache_new(const Relation *relation, int outputs, size_t blocks);
void row_cache_clear(RowCache *cache);

/* Sets the number of blocks. New ones get the likeliest rows, and all of them if there is room. */
void row_cache_resize(RowCache *cache, size_t blocks, RowSource source, Rng *rng);

/* Copies a row in place of one that has been of no use. */
void row_cache_add(RowCache *cache, const Rows *from, size_t row, uint32_t key);

/* After the paths have changed: brings the copies of their rows up to date. */
void row_cache_renew(RowCache *cache, RowSource source, Rng *rng);

static inline uint32_t path_key(const PathRows *paths, size_t row) {
    return g_array_index(paths->keys, uint32_t, row % paths->keys->len) | 1;
}
