/* A netlist. Constants are folded and equal gates are shared as gates are added. Each gate comes
 * after its inputs, so wire order is a topological order. */
#pragma once

#include "net/truth.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    ARCH_FPGA, /* NOT, and AND, OR and XOR of two inputs: a wider gate becomes a tree */
    ARCH_AC0,  /* NOT, and AND and OR of any fan-in: an XOR is spelt out */
} Arch;

typedef uint32_t Wire;
enum { WIRE_0, WIRE_1 };

/* Wires, least significant first. The net owns the storage; {0} is the empty bus. */
typedef struct {
    Wire *bit;
    int width;
    int capacity; /* 0 where bus_push must copy first */
} Bus;

/* A bus of the listed wires, which lives to the end of the enclosing block. */
#define BUS(...) ((Bus){(Wire[]){__VA_ARGS__}, sizeof((Wire[]){__VA_ARGS__}) / sizeof(Wire), 0})

/* A net that has been mapped has GATE_LUT in place of the other logic. */
typedef enum {
    GATE_CONSTANT,
    GATE_SOURCE,
    GATE_NOT,
    GATE_AND,
    GATE_OR,
    GATE_XOR,
    GATE_LUT
} GateKind;

typedef struct {
    const char *name; /* or NULL; a source is named as Verilog selects it: "board[3]" */
    Wire wire;
    GateKind kind;
    int fanin;
    Truth table; /* of a LUT */
    Wire in[];   /* sorted, except in a LUT */
} Gate;

typedef enum { PORT_INPUT, PORT_OUTPUT, PORT_REGISTER } PortKind;

typedef struct {
    const char *name;
    PortKind kind;
    bool scalar; /* declared without a range */
    Bus bus;
    Bus next;   /* a register's value after the clock's rising edge */
    int offset; /* bits in the earlier ports of the same kind */
} Port;

typedef struct Net Net;

Net *net_new(Arch arch);
void net_free(Net *net);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Net, net_free)

/* An empty array that owns its nets. */
GPtrArray *net_array_new(void);

static inline void net_swap(Net **a, Net **b) {
    Net *held = *a;
    *a = *b;
    *b = held;
}

Arch net_arch(const Net *net);
Wire net_size(const Net *net);
const Gate *net_gate(const Net *net, Wire wire);
bool gate_is_logic(const Gate *gate);

/* Zeroed memory that lasts until the net is swept or freed. */
void *net_alloc(Net *net, size_t bytes);

/* Ports. A width of SCALAR declares one bit without a range. A net with a register also has
 * the input `clk`, which is no wire of the graph. */
enum { SCALAR = 0 };
Bus net_input(Net *net, const char *name, int width);
Bus net_register(Net *net, const char *name, int width);
void net_set_next(Net *net, const char *name, Bus next);
void net_output(Net *net, const char *name, Bus bus);
void net_output_bit(Net *net, const char *name, Wire wire);

/* Declares a port with no logic behind it: an output is 0, and a register keeps its value. */
void net_declare(Net *net, PortKind kind, const char *name, int width);

/* Whether two nets have the same ports and registers, in the same order. */
bool net_same_ports(const Net *a, const Net *b);

/* Removes the last port, if it is an output of this name. */
void net_drop_output(Net *net, const char *name);

int net_port_count(const Net *net);
const Port *net_port(const Net *net, int index);
const Port *net_find_port(const Net *net, const char *name);
int net_port_bits(const Net *net, PortKind kind);
bool net_is_clocked(const Net *net);

/* Loops over the ports in order, or over those of one kind. The body must not add a port to `net`.
 */
#define net_foreach_port(net, port) net_foreach_port_of (net, ANY_PORT_KIND, port)
/* NOLINTBEGIN(bugprone-macro-parentheses): `port` is a name that the loop declares */
#define net_foreach_port_of(net, kind, port)                                                       \
    for (const Port *port = net_next_port(net, kind, NULL); port;                                  \
         port = net_next_port(net, kind, port))
/* NOLINTEND(bugprone-macro-parentheses) */
enum { ANY_PORT_KIND = -1 };
const Port *net_next_port(const Net *net, int kind, const Port *previous);

/* Arrays of Wire. Sources are the input and register bits; sinks are the outputs and next-state
 * bits. */
GArray *net_sources(const Net *net);
GArray *net_sinks(const Net *net);

/* The wires that a port consumes: an output's value, a register's next value, or none. */
Bus port_sinks(const Port *port);

Wire net_not(Net *net, Wire wire);
Wire net_all(Net *net, Bus inputs);
Wire net_any(Net *net, Bus inputs);
Wire net_and(Net *net, Wire a, Wire b);
Wire net_or(Net *net, Wire a, Wire b);
Wire net_xor(Net *net, Wire a, Wire b);
Wire net_mux(Net *net, Wire select, Wire then, Wire otherwise);

/* Up to LUT_INPUTS wires, of which those that make no difference are dropped. */
Wire net_lut(Net *net, Bus inputs, Truth table);

/* Names a gate and returns it. The first name of a gate stays; a name is used once only. */
Wire net_name(Net *net, Wire wire, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Puts `prefix` before the names given from now on, so that a part can be built twice. */
void net_name_scope(Net *net, const char *prefix);

/* Removes the gates that no output or register needs. Wires are renumbered, which invalidates every
 * bus except those of the ports. */
void net_sweep(Net *net);
