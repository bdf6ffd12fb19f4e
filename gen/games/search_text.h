/* The part of a model file that describes a search, in every kind of game. */
#pragma once

#include "plygate/search.h"

#include <glib.h>

/* Appends SEARCH (docs/reference/formats.md) for `moves` moves. `search` may be NULL. */
void put_search(GString *text, const PlygateSearch *search, int moves);
