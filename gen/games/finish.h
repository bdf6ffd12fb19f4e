/* What is done to any game's core once it is built: --optimize, --target and --pipeline. */
#pragma once

#include "games/game.h"

/* Refuses options that do not go together, before any work. */
bool finish_check(const Options *options, GError **error);

bool finish_core(const Game *game, const Request *request, Core *core, GError **error);

/* Whether these options give a core in LUTs. */
bool wants_mapping(const Options *options);

/* Adds the count and the depth of a mapped core's LUTs to its facts. */
void describe_mapping(const Request *request, Core *core);
