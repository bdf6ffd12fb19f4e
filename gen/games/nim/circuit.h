/* The circuits of Nim. */
#pragma once

#include "plan/plan.h"

/* Of ARCH_FPGA. With any but the first, NIM_DIRECT empties a heap where it cannot win. */
typedef enum {
    NIM_PLAIN,    /* a selector tree that suits a synthesis tool */
    NIM_TREE,     /* one that takes two words at a time throughout */
    NIM_CHAINED,  /* a selector of fewer LUTs */
    NIM_LUTS,     /* direct: already in four-input LUTs, small and shallow at once */
    NIM_PARALLEL, /* direct and policy: several trees at once */
    NIM_EAGER,    /* policy: that, with a subtraction at every heap */
    NIM_STRUCTURES
} NimStructure;

typedef struct {
    int heaps, bits;
    NimCircuit circuit;
    bool early;  /* tick and controller: stop at the first outcome 1 */
    bool misere; /* direct: whoever takes the last stone loses */
    NimStructure structure;
} NimShape;

/* Declares the ports and registers of the circuit, with no logic. */
void nim_declare_ports(const NimShape *shape, Net *net);

/* NIM_DIRECT has no form in ARCH_AC0. */
Net *nim_build(const NimShape *shape, Arch arch);
