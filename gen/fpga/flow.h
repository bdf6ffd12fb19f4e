/* From a core to its figures on a chip, and to a bitstream for a board. */
#pragma once

#include "base/folder.h"
#include "core/core.h"
#include "fpga/device.h"

typedef struct {
    const Device *device;
    int mhz; /* the least that is acceptable; or 0 */
    int placements;
    bool all_families; /* count the LUTs on the other vendors' chips too */
    double seconds;
} FpgaPlan;

/* A design that does not fit or misses its clock is exit 1 in the result. Otherwise this adds the
 * design's files to `files`. */
bool fpga_run(const Request *request, const Core *core, const FpgaPlan *plan, Result *result,
              GArray *files, GError **error);
