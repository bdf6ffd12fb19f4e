/* Reads graphs and their certificates, as docs/reference/formats.md has them. Messages start with
 * the path.
 */
#pragma once

#include "games/graph/check.h"

/* Whether it has `nodes`, at its top or in `specification`. These look no further than that key. */
bool graph_text_is(const char *text, size_t length);
bool graph_file_is(const char *path);

/* A graph, or the one in a certificate. */
Graph *graph_from_text(const char *path, const char *text, GError **error);
Graph *graph_from_file(const char *path, GError **error);

/* Refuses a malformed certificate. What it claims is not yet checked. */
GraphCertificate *graph_certificate_from_text(const char *path, const char *text, GError **error);
