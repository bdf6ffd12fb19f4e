/* The wrappers' files that lie beside a stored core, read from disk to be checked. */
#pragma once

#include "wrap/table.h"

enum { STORED_MOST_MEGABYTES = 256 };

typedef struct {
    GPtrArray *wrappers; /* of `const Wrapper *`, with the checks that suit these files */
    GArray *files;       /* of FolderFile */
    GPtrArray *paths;    /* of the same files */
} StoredWrappers;

/* Reads every file that the chosen wrappers have, from the folder of `path`. One that is missing is
 * bad input. */
StoredWrappers *stored_wrappers_read(const GPtrArray *chosen, const Core *core, const char *path,
                                     uint32_t seed, GError **error);
void stored_wrappers_free(StoredWrappers *stored);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StoredWrappers, stored_wrappers_free)
