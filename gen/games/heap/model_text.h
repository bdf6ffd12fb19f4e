/* A heap game as the file that plygate/model.h opens. */
#pragma once

#include "plygate/search.h"

#include <glib.h>

/* Without a search the model plays perfectly. A misere subtraction game needs a search. */
GString *heap_model_text(const PlygateHeapGame *game, const PlygateSearch *search);
