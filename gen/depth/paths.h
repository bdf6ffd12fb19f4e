/* The endpoints of a design, and the longest path to each. */
#pragma once

#include "depth/aliases.h"
#include "depth/design.h"

/* How the name of an endpoint starts if the design gives it none. A number follows. */
#define PATHS_UNNAMED "(unnamed "

/* An output, a register, or a pin of a cell that cuts paths. */
typedef struct {
    const char *name;           /* in UTF-8, and no other endpoint's */
    const char *const *aliases; /* its other names, and then NULL */
    const char *clock;          /* or NULL */
    guint node, named;          /* as in End: that of its deepest pin */
    int depth, carries;
    bool chosen_by_alias; /* --to matches one of its aliases, but not `name` */
} Endpoint;

typedef struct {
    const Design *design;
    int *level;        /* by node; negative where no path of --from leads */
    int *carries;      /* by node, on that path; NULL in a model without carry cells */
    GArray *endpoints; /* of Endpoint, the deepest first */
    Aliases *aliases;
    GStringChunk *names;
} Paths;

/* Between --from and --to. A pattern that matches nothing is bad input, and so is a loop. */
Paths *paths_find(const Design *design, GError **error);
void paths_free(Paths *paths);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Paths, paths_free)

static inline const Endpoint *paths_endpoint(const Paths *paths, guint index) {
    return &g_array_index(paths->endpoints, Endpoint, index);
}

static inline int paths_depth(const Paths *paths) {
    return paths->endpoints->len ? paths_endpoint(paths, 0)->depth : 0;
}

/* Of guint: the nodes of the path to an endpoint, from its start, less unnamed aliases. */
GArray *paths_trace(const Paths *paths, const Endpoint *endpoint);

/* Where the user wrote the endpoint, or else the last gate before it that has a place; or NULL. */
char *paths_place(const Paths *paths, const Endpoint *endpoint);

/* Of guint, by depth: how many endpoints have it. */
GArray *paths_histogram(const Paths *paths);

/* Whether the pattern matches any of the endpoint's names. A vector's name matches each of its
 * bits. */
bool endpoint_matches(const Endpoint *endpoint, GPatternSpec *glob);

/* What a step's wire is called, in UTF-8; where it has no name, its gate in brackets. */
char *step_wire(const Node *node);

static inline const char *step_gate(const Node *node) {
    return node->type ? node->type->name : "start";
}
