/* Reads back the LUTs of a core as emit/verilog.c has written them. It reads no other Verilog. */
#pragma once

#include "emit/target.h"

/* `text` is a file for `target`. The net has its LUTs, and the ports and registers of `like`. Of
 * the LUTs' names it has those that start with `kept`. A fault is bad input, with a message that
 * does not name the file. */
Net *mapped_read(const char *text, const Target *target, const Net *like, const char *kept,
                 GError **error);
