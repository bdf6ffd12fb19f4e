/* Yosys's own reader must see a package before its users. */
#pragma once

#include "hdl/sources.h"

/* Moves each staged file that holds only packages ahead of the first file that uses one of them. */
bool package_order_apply(Sources *sources, const Runner *runner, GError **error);
