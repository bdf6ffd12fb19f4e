/* nextpnr places and routes design.json, and icepack makes the bitstream. */
#pragma once

#include "fpga/device.h"
#include "run/tool.h"

typedef struct {
    const Runner *runner;
    const Device *device;
    int mhz; /* to aim for, or 0 */
} Placer;

/* What the design needs of one resource, and what the chip has. */
typedef struct {
    json_int_t used, available;
} Usage;

bool place_count_cells(const Placer *placer, Usage *logic_cells, Usage *block_rams, GError **error);

/* Leaves SEED.asc, and gives its clock's highest frequency. */
bool place_and_route(const Placer *placer, int seed, double *mhz, GError **error);

/* From SEED.asc to design.bin. */
bool place_pack(const Placer *placer, int seed, GError **error);
