/* The chips and boards that a core is placed on. */
#pragma once

#include <glib.h>

typedef enum { BOARD_ICEBREAKER, BOARD_ICESTICK, BOARD_NONE } BoardName;

extern const char *const board_names[BOARD_NONE];

typedef struct {
    const char *title;
    const char *chip, *package; /* as nextpnr-ice40 names them */
    int mhz;                    /* of the board's oscillator; 0: a bare chip, with no pins */
    int clk, rx, tx;
} Device;

/* By BoardName. With no board, a core is placed on an HX8K. */
extern const Device devices[BOARD_NONE + 1];

/* The pins, as nextpnr's --pcf takes them. */
GString *device_pins(const Device *device);
