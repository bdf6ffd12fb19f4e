/* What the parts of lowered_read share. */
#pragma once

#include "depth/liberty.h"
#include "depth/memories.h"
#include "net/blif_read.h"

/* A pad or a tri-state cell, of which a wire may have several. */
typedef struct {
    guint wire;
    guint value; /* the node that it passes on; or NO_NODE */
} SharedDriver;

/* A node has the number of its signal in the file. */
typedef struct {
    Design *design;
    Netlist *netlist;
    TimingGraph *graph; /* the netlist's */
    BlifReader *file;
    const char *const *declared_boxes; /* by the source */
    const char *const *named_boxes;    /* by --black-box */
    GArray *clocks;                    /* of guint, by end: the node of its clock, or NO_NODE */
    GPtrArray *blocks;                 /* of Cell: those that cut every path, which are read last */
    Memories *memories;
    Liberty *liberty;
    GPtrArray *unmodelled; /* of Cell: standard cells with no function, which are read last */
    GArray *shared;        /* of SharedDriver */
    Cell *cell;            /* whose name, attributes and parameters may yet follow */
} Reader;

/* Returns a node to each signal that the file has named since the last call. */
void reader_add_new_signals(const Reader *reader);

/* Adds a node that is no signal of the file. */
guint reader_add_node(const Reader *reader);

/* The inputs are the last of the graph's, from `first` on. */
bool reader_drive(const Reader *reader, guint output, const GateType *type, guint first,
                  GError **error);
bool reader_start_paths(const Reader *reader, guint output, Origin origin, GError **error);
void reader_add_end(const Reader *reader, guint node, guint named, guint clock);

/* The endpoint is "INSTANCE.PIN", or "TYPE.PIN" where the instance has no name. */
void reader_end_at_pin(const Reader *reader, const Cell *cell, guint pin, guint clock);
void reader_list_black_box(const Reader *reader, const Cell *cell);

/* Bad input, with the cell's place and name before the text. */
G_GNUC_PRINTF(4, 5)
bool reader_refuse(const Reader *reader, const Cell *cell, GError **error, const char *format, ...);

void reader_share(const Reader *reader, guint wire, guint value);

/* After the last cell: drives each shared wire. */
bool reader_join_shared(const Reader *reader, GError **error);

/* lowered_cells.c: Yosys's and the vendors' cells, and black boxes. It may take `reader->cell`. */
bool reader_read_cell(Reader *reader, GError **error);
void reader_read_blocks(const Reader *reader);

/* lowered_liberty.c: standard cells. It may take `reader->cell`. */
extern const GateType standard_buffer;
bool reader_read_standard_cell(Reader *reader, const LibertyCell *model, GError **error);
bool reader_read_unmodelled(const Reader *reader, GError **error);
