/* MODULE.h: the register map of the buses, and functions that play through it. */
#pragma once

#include "wrap/referee.h"

GString *header_emit(const Core *core, const Referee *referee);

/* Refuses a module whose MODULE.h would hide a system header from a compiler that is given the
 * folder with -I. Letter case is ignored, as some file systems ignore it. */
bool header_check_name(const char *module, GError **error);
