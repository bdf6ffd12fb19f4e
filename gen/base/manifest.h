/* The list of what plygate wrote in a folder, and for whom. docs/reference/formats.md has the
 * format. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define MANIFEST_NAME ".plygate-files"

/* The owner of a file in a version 1 manifest, which does not record owners. */
#define OWNER_UNKNOWN "?"

typedef struct {
    char *digest;
    char *owner;  /* a core's module; or a word with a colon, for output that is no core's */
    bool working; /* it was written by --keep alone */
} ManifestEntry;

/* A ManifestEntry for each file's name. */
typedef GTree Manifest;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Manifest, g_tree_unref)

Manifest *manifest_new(void);
void manifest_put(Manifest *manifest, const char *name, const char *digest, const char *owner,
                  bool working);

/* Adds the entries of either version, and skips other lines, such as git's conflict marks. False if
 * the text is no manifest of a known version. */
bool manifest_parse(Manifest *manifest, const char *text);

GString *manifest_text(Manifest *manifest);
