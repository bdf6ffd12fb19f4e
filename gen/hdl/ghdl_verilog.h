/* Repairs the Verilog that GHDL's synthesis writes, where it does not mean what the VHDL does.
 *
 * GHDL writes each gate of its netlist from a fixed template, so a faulty one is known by its text.
 * A repair runs only on the versions that have its fault. What the Verilog has lost is taken from
 * GHDL's other listings of the same netlist, whose nets have the same names. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *verilog; /* from --out=verilog */
    const char *vhdl;    /* from --out=raw-vhdl */
    const char *raw; /* from --out=raw --disp-noinline; may be NULL unless ghdl_verilog_needs_raw */
    const char *dump;   /* from --out=dump; may be NULL unless ghdl_verilog_needs_dump */
    const char *notes;  /* the warnings before the Verilog */
    const char *source; /* all of the design's files, without comments */
    bool simulated;     /* whether a simulation of the source will check the result */
    const char *folder; /* in which GHDL has run */
    int version;        /* GHDL's major version */
} GhdlListings;

bool ghdl_verilog_needs_raw(const char *verilog);
bool ghdl_verilog_needs_dump(const char *verilog);

/* Whether a module declares one name twice. */
bool ghdl_verilog_has_clash(const char *verilog);

/* A construct that cannot be repaired is bad input, and the message gives its place. */
char *ghdl_verilog_repair(const GhdlListings *listings, GError **error);
