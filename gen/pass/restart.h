/* Keeps a restart effective in a simulator, where registers begin as X.
 *
 * A mapped net may be right on every 0 and 1, and still hold an X for ever: `q & ~q` is 0 in
 * hardware and X in Verilog. */
#pragma once

#include "net/net.h"

/* Ensures that a clock edge with `rst` or `start` clears every X in the registers of `mapped`.
 * Where an X could persist, it inserts a multiplexer, made of LUTs of up to `width` inputs, before
 * the register. `plain` is the circuit before mapping, in which a restart loads only constants and
 * inputs. A net without those two inputs is unchanged. */
void restart_flush_unknowns(Net **mapped, const Net *plain, int width);
