/* Converts a board for the reference library: to its C struct, and to a model file. */
#pragma once

#include "games/line/board.h"
#include "plygate/search.h"

/* Points into `board`. */
PlygateLineGame board_model(const Board *board);

/* `law` and `search` may each be NULL; given both, the model plays by the search. */
GString *line_model_text(const Board *board, PlygatePromise promise, const PlygateLaw *law,
                         const PlygateSearch *search);
