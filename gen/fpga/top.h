/* The design around a core: MODULE_top, with the pins clk, rx and tx. */
#pragma once

#include "core/core.h"

/* The core with a serial console, or between flip-flops if there is no board. It needs only the
 * core's file. NULL if no console can show the game. `tied` reports whether some of the core's
 * inputs are constant. */
GString *top_emit(const Core *core, bool console, uint32_t seed, bool *tied, GError **error);
