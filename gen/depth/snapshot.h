/* A module of word-level cells as Yosys writes it in JSON, indexed by bit. */
#pragma once

#include "base/json.h"
#include "depth/design.h"

typedef struct {
    json_t *cell; /* that drives it; or NULL */
    const char *cell_name;
    guint position;  /* in that cell's output */
    bool given;      /* an input port, or a variable that keeps its initial value */
    bool unsure;     /* it is on a pin whose direction Yosys does not know */
    guint last_name; /* in `names`; or 0 */
} Net;

typedef struct {
    const char *wire;
    json_t *about; /* the wire's entry in `netnames` */
    guint position, previous;
} NetName;

/* Net 0 stands for every constant. A net's last name is its best: the user's, and the outermost. */
typedef struct {
    json_t *module;
    Net *nets;
    guint count;
    GArray *names; /* of NetName, from 1 */
} Snapshot;

/* What formal/depth_open.ys leaves. */
typedef struct {
    const Design *design;
    const Runner *runner;
    json_t *modules; /* by name, as they are written */
    json_t *flat;    /* the top module alone, with its constants folded */
    const char *log;
} Elaboration;

/* The modules in a file of the working folder, by name. */
json_t *snapshot_load(const Runner *runner, const char *file, GError **error);

Snapshot snapshot_index(json_t *module);
void snapshot_clear(Snapshot *snapshot);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Snapshot, snapshot_clear)

static inline const NetName *snapshot_name(const Snapshot *snapshot, guint index) {
    return index ? &g_array_index(snapshot->names, NetName, index) : NULL;
}

static inline guint net_at(const json_t *bits, size_t position) {
    return (guint)json_integer_value(json_array_get(bits, position));
}

static inline json_t *snapshot_pin(const json_t *cell, const char *pin) {
    return json_object_get(json_object_get(cell, "connections"), pin);
}

/* Of a module, cell or wire; or NULL. */
static inline const char *snapshot_attribute(const json_t *object, const char *name) {
    return json_text_at(json_object_get(object, "attributes"), name);
}

/* "FILE:LINE" of a module, cell or wire; or NULL. */
char *snapshot_place(const Design *design, const json_t *object);

/* Where a wire of the flat design is declared. `wire` is NULL if that is not known. */
typedef struct {
    json_t *module, *instance, *wire;
    const char *name;
} Declaration;

/* Follows a name such as "u.v.sum" from `top`, through the `modules` as they are written. */
Declaration snapshot_declaration(const json_t *modules, json_t *top, const char *path);

/* Such as "sum[3]". */
char *snapshot_bit_name(const NetName *name);

bool snapshot_is_multiplexer(const json_t *cell);

/* Appends the nets that a multiplexer may pass to this one. */
void snapshot_choices(const Net *net, GArray *nets);

/* By net: whether an output port, a memory or an instance depends on it, through any registers. */
bool *snapshot_live_nets(const Snapshot *snapshot);
