/* The specification of a search: the outputs that are allowed on each row of inputs. */
#pragma once

#include "optimize/rng.h"
#include "optimize/rows.h"

/* Rows that apply only to the games that the current network plays. */
typedef struct {
    Rows rows;
    GArray *keys; /* of uint32_t, by row: a hash of its inputs */
    int64_t work; /* spent on finding them; see kernel_work */
} PathRows;

static inline void path_rows_clear(PathRows *paths) {
    rows_clear(&paths->rows);
    g_clear_pointer(&paths->keys, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PathRows, path_rows_clear)

typedef struct Relation Relation;
struct Relation {
    Rows rows;
    size_t leading; /* how many rows, at the start, are the likeliest to catch a fault */

    /* NULL unless the relation is about whole games, and so cannot be judged row by row. Given a
     * network that keeps it, this gives more rows. That network is right on them, and any other
     * that is right on both them and `rows` keeps the relation too. */
    PathRows (*paths)(const Relation *relation, const Luts *luts, Rng *rng);
};
