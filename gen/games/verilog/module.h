/* A user's rules module, read through Yosys and checked. docs/guides/rules-modules.md gives its
 * ports. */
#pragma once

#include "plan/plan.h"

enum { MODULE_MOST_STATE_BITS = 256, MODULE_MOST_MOVE_BITS = 10 };

/* A wire of the module that is some bits of `state`, or of `move`, and nothing else. */
typedef struct {
    char *name;
    GArray *bits; /* of int: the port's bit for each of its own, the lowest first */
} Field;

typedef struct {
    char *path;     /* as the user gave it */
    char *top;      /* the module's name */
    char *instance; /* in Verilog: its name and parameters, which the name of an instance may follow
                     */
    GStrv modules;  /* the names of all the modules in the file */

    /* Inputs `state` and `move`; outputs `start`, `turn`, `result`, `legal` and `next`; and, where
     * the module has them, `signals`, `symmetries`, `board` and `score`. Only `legal` and `next`
     * depend on `move`. An X where it does not count has become 0. */
    Net *net;
    int state_bits, move_bits;
    int columns, characters;            /* of `board` and of its cells; 0 without one */
    GArray *state_fields, *move_fields; /* of Field, the highest bits first */
} Module;

/* Character number `at` of the drawing: which byte of `board` it is, and what stands before it. A
 * cell is a Verilog string, so its first character is its highest byte. */
int module_board_byte(const Module *module, int at);
const char *module_board_gap(const Module *module, int at, const char *new_line);

void module_free(Module *module);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Module, module_free)
