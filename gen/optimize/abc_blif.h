/* Runs ABC on BLIF files in the working folder, and reads back the network of LUTs that it writes.
 */
#pragma once

#include "net/blif_read.h"
#include "run/tool.h"

enum { ABC_MOST_INPUTS = 6 };

/* An input of the network, or a LUT with its cover as in BlifStatement. */
typedef struct {
    const char *name;
    const char *cubes; /* NULL for an input */
    guint cube_count;
    bool value;
    guint count;
    BlifSignal in[ABC_MOST_INPUTS];
} AbcSignal;

/* Signals are numbered as they appear in the file: the inputs, then the outputs, then the rest. */
typedef struct {
    GArray *signals; /* of AbcSignal */
    GArray *outputs; /* of BlifSignal */
    GArray *order;   /* of BlifSignal: those that the outputs depend on, each after its inputs */
    GStringChunk *strings;
} AbcNetwork;

void abc_network_free(AbcNetwork *network);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbcNetwork, abc_network_free)

static inline const AbcSignal *abc_signal(const AbcNetwork *network, BlifSignal signal) {
    return &g_array_index(network->signals, AbcSignal, signal);
}

bool abc_execute(const Runner *runner, const char *commands, GError **error);

/* ABC exits with 0 after most failures. So this fails unless the file is a complete network without
 * loops, of LUTs with up to `width` inputs. */
AbcNetwork *abc_read(const Runner *runner, const char *file, guint width, GError **error);

/* Writes `blif` as in.blif, runs `script` on it, and reads the result. */
AbcNetwork *abc_transform(const Runner *runner, const GString *blif, const char *script,
                          guint width, GError **error);

/* Reports a result that is not what was asked for, with the cause from ABC's log. Returns false. */
bool abc_fail(const Runner *runner, GError **error);
