/* Advice for the person who is to move. */
#pragma once

#include "core/core.h"

/* Appends a line with a move at an unfinished position, and says where it comes from: the game's
 * solution, a quick solution of the rest of the game, or else the core's own move. Fails if the
 * quick solution fails its check. */
bool hint_say(const Core *core, const uint64_t *state, GString *text, GError **error);
