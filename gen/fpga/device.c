#include "fpga/device.h"

const char *const board_names[] = {
    [BOARD_ICEBREAKER] = "icebreaker", [BOARD_ICESTICK] = "icestick"};

/* docs/guides/fpga.md says where the pins come from. */
const Device devices[] = {
    [BOARD_ICEBREAKER] = {"iCEBreaker (iCE40 UP5K)", "up5k", "sg48", 12, .clk = 35, .rx = 6,
                          .tx = 9},
    [BOARD_ICESTICK] = {"iCEstick (iCE40 HX1K)", "hx1k", "tq144", 12, .clk = 21, .rx = 9, .tx = 8},
    [BOARD_NONE] = {"iCE40 HX8K", "hx8k", "ct256"},
};

GString *device_pins(const Device *device) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "# %s\nset_io clk %d\nset_io rx %d\nset_io tx %d\n", device->title,
                    device->clk, device->rx, device->tx);
    return text;
}
