/* The board and the move of a heap game, as wires. */
#pragma once

#include "net/bus.h"

typedef struct {
    int count, bits;
    const Bus *heap;
    Selection (*select)(Net *net, Bus wanted, const Bus *words); /* such as bus_select_first */
} Heaps;

typedef struct {
    Wire valid;
    Bus heap;
    Bus size; /* the heap's new size */
} HeapMove;

static inline Heaps heaps_split(Net *net, Bus board, int bits) {
    return (Heaps){board.width / bits, bits, bus_split(net, board, bits), bus_select_first};
}

/* Bit k of every heap. */
static inline Bus heaps_column(Net *net, Heaps heaps, int k) {
    return bus_column(net, heaps.heap, heaps.count, k);
}

/* For each heap, whether it has a bit of `mask`. */
static inline Bus heaps_sharing(Net *net, Heaps heaps, Bus mask) {
    Bus shares = bus_new(net, heaps.count);
    for (int i = 0; i < heaps.count; i++)
        shares.bit[i] = net_any(net, bus_and(net, heaps.heap[i], mask));
    return shares;
}

static inline void heap_move_output(Net *net, HeapMove move) {
    net_output_bit(net, "valid", move.valid);
    net_output(net, "heap", bus_name(net, move.heap, "heap"));
    net_output(net, "size", bus_name(net, move.size, "size"));
}

static inline void heap_move_declare(Net *net, int heaps, int bits) {
    heap_move_output(net, (HeapMove){WIRE_0, bus_new(net, index_width(heaps)), bus_new(net, bits)});
}
