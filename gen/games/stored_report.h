/* The report on a stored core, with the size and depth of the netlist in its file. */
#pragma once

#include "games/game.h"

/* `core` was built for a request with `stored`, and `text` is that file. If the text is not laid
 * out as plygate writes it, the report has no size or depth, and `unmeasured` says why. */
json_t *stored_report(const Request *request, const Core *core, const char *text,
                      GError **unmeasured);
