/* Compares a netlist with the user's original source, which runs in an event-driven simulator.
 * Nothing is solved or proved from a netlist until this has found no difference. */
#pragma once

#include "hdl/netlist.h"
#include "hdl/simulation.h"
#include "net/cases.h"

/* The inputs of the netlist, one step after another. */
typedef struct {
    Cases *steps;    /* on a net whose inputs have the same names as the netlist's */
    GArray *watched; /* of uint32_t: for each step, a bit for each of the simulation's outputs */
} Stimulus;

enum { STIMULUS_STEPS = 1 << 14 };
#define WATCH_ALL UINT32_MAX

Stimulus stimulus_new(const Net *ports);
void stimulus_add(Stimulus *stimulus, const PortValues *values, uint32_t watched);
void stimulus_clear(Stimulus *stimulus);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stimulus, stimulus_clear)

/* The ports of the user's top module, and the port of the probed net that carries each. */
typedef struct {
    GArray *ports[2];       /* of SimulationPort, by PORT_INPUT and PORT_OUTPUT */
    GPtrArray *carriers[2]; /* their names */
    const char *clock;      /* or NULL */
} Boundary;

Boundary *boundary_new(void);
void boundary_add(Boundary *boundary, PortKind kind, const char *name, int width,
                  const char *carrier);

/* Of a net whose ports are the top module's own. */
Boundary *boundary_of(const Net *net);
void boundary_free(Boundary *boundary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Boundary, boundary_free)

typedef struct {
    const Sources *sources;
    const HdlNetlist *netlist;
    const Boundary *boundary;
    int cycles; /* of the clock, in each step */
} HdlComparison;

typedef struct {
    char *summary; /* one line; NULL if there is no difference */
    char *detail;  /* the inputs and both answers */
    size_t step;
} Difference;

/* An output is compared where it is watched, unless the netlist leaves a bit of it undefined. A
 * source that cannot be simulated to the last step is an `undecided` error. */
bool hdl_compare(const HdlComparison *comparison, const Stimulus *stimulus, const Runner *runner,
                 Difference *difference, GError **error);
void difference_clear(Difference *difference);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Difference, difference_clear)

/* "Icarus" or "GHDL". */
const char *hdl_simulator(const Sources *sources);
