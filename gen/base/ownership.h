/* The one rule for a user's folder: plygate replaces or deletes a file only if the folder's
 * manifest or the file's seal shows that plygate wrote exactly that content, for the same owner. */
#pragma once

#include "base/manifest.h"

/* A request by one owner to write in one folder. */
typedef struct {
    const char *folder;
    const char *owner;
    bool working; /* it writes the working files of --keep */
    Manifest *manifest;
} Claim;

/* Whether the name is that of the core `owner`, with an ending such as ".v" or "_tb.v". */
bool is_named_after(const char *name, const char *owner);

/* Reads the folder's manifest into the claim. False if some other file has the manifest's name. */
bool ownership_read_manifest(Claim *claim);

/* NULL if the claim may write `name`; otherwise why not, as a clause that starts with "which".
 * `digest` is that of the new content, or NULL if that is not known yet. */
char *ownership_objection(const Claim *claim, const char *name, const char *digest);

/* Whether writing `next` would change an existing or listed file, ignoring the list of outputs in
 * its recorded command. Returns `unknown` if there is no such file. */
bool ownership_changes(const Claim *claim, const char *name, const GString *next, bool unknown);

/* The sorted names of the owner's unedited files: all of them, or only the working files. */
GPtrArray *ownership_list(const Claim *claim, bool only_working);

/* Enters a file in the manifest. Call it before the file is replaced. */
void ownership_record(const Claim *claim, const char *name, const char *digest);
