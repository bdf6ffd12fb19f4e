/* What `plygate depth` says of a design's paths. */
#pragma once

#include "base/folder.h"
#include "base/result.h"
#include "depth/paths.h"

/* How many of the deepest paths to show: --paths, or else `otherwise`. */
static inline guint report_path_count(const Paths *paths, guint otherwise) {
    guint wanted = paths->design->plan->paths;
    return MIN(wanted ? wanted : otherwise, paths->endpoints->len);
}

/* Only the two ends of a long path are shown. Returns the number of steps to skip before `step`. */
static inline guint report_steps_left_out(const GArray *path, guint step, guint most) {
    return path->len > most && step == most / 2 ? path->len - most : 0;
}

void report_text(const Paths *paths, Result *result);
void report_json(const Paths *paths, Result *result);

/* Of FolderFile: the drawings that the plan asks for. */
GArray *report_drawings(const Paths *paths, const json_t *failures);
