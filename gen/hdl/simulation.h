/* Runs a user's original source in an event-driven simulator, on a file of inputs. */
#pragma once

#include "hdl/sources.h"

/* Both files are in the runner's folder, and have one line for each step. A line has one character
 * for each bit of the ports, in the order of their list, and the leftmost bit of a port first.
 * The stimulus has 0 and 1. In the response, any other character is an unknown bit. */
#define SIMULATION_STIMULUS "plygate_stimulus.txt"
#define SIMULATION_RESPONSE "plygate_response.txt"

typedef struct {
    const char *name; /* as synthesis reports it */
    int width;
} SimulationPort;

static inline int ports_width(const SimulationPort *ports) {
    int width = 0;
    for (; ports->name; ports++)
        width += ports->width;
    return width;
}

/* A step sets the inputs, lets the design settle, and then gives `cycles` clock cycles. Each is a
 * rising and then a falling edge, with time to settle after both. The outputs are read last. */
typedef struct {
    const Sources *sources;        /* already elaborated, so that the top is known */
    const SimulationPort *inputs;  /* all but the clock; ends in a port with no name */
    const SimulationPort *outputs; /* those to record; ends likewise */
    const char *clock;             /* or NULL; it is low at the start */
    int cycles;
} Simulation;

/* Runs iverilog as tool_run does, with the design's assertions off where Icarus can do that. */
bool icarus_compile(const Runner *runner, const char *const *argv, const char *log, int *status,
                    GError **error);

/* Each writes the response. A design that stops itself, as at a range error, leaves it short; the
 * simulator's message, with the user's file names, then goes to `*stopped` if there is one. A
 * source that the simulator does not accept is an `undecided` error that keeps the simulator's
 * cause. */
bool simulate_verilog(const Simulation *simulation, const Runner *runner, char **stopped,
                      GError **error);
bool simulate_vhdl(const Simulation *simulation, const Runner *runner, char **stopped,
                   GError **error);
