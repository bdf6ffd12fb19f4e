/* Makes one netlist of a BLIF model and those below it. */
#pragma once

#include "depth/blif_models.h"

/* The model `name`; or if that is NULL, the one that no other uses. */
BlifModel *blif_find_top(const BlifLibrary *library, const char *name, GError **error);

/* The library must define every model in use. The result takes over its strings and the top's
 * netlist. The names of the black boxes in use are added to `black_boxes`. */
Netlist *blif_flatten(BlifLibrary *library, BlifModel *top, GPtrArray *black_boxes, GError **error);
