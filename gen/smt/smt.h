/* Z3's C API in brief: terms, a circuit as terms, and a solver with a deadline. */
#pragma once

#include "net/port_values.h"

#include <z3.h>

typedef struct {
    Z3_context z;
    const Net *circuit; /* or NULL */
    Z3_ast *wires;
} Smt;

/* `circuit` has no registers. Terms live as long as the Smt. */
Smt *smt_new(const Net *circuit);
void smt_free(Smt *smt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Smt, smt_free)

/* A bit of one of the circuit's ports, and some of its bits as a bit-vector. */
Z3_ast smt_bit(const Smt *smt, const char *port, int bit);
Z3_ast smt_field(const Smt *smt, const char *port, int start, int width);
Z3_ast smt_port(const Smt *smt, const char *port);

Z3_ast smt_flag(const Smt *smt); /* a new Boolean unknown */
Z3_ast smt_truth(const Smt *smt, bool value);
Z3_ast smt_number(const Smt *smt, uint64_t value, int width);
Z3_ast smt_is(const Smt *smt, Z3_ast word, uint64_t value);
Z3_ast smt_test(const Smt *smt, Z3_ast word, int bit);

#define SMT_LIST(...)                                                                              \
    sizeof((Z3_ast[]){__VA_ARGS__}) / sizeof(Z3_ast), (Z3_ast[]) {                                 \
        __VA_ARGS__                                                                                \
    }
#define smt_and(smt, ...) Z3_mk_and((smt)->z, SMT_LIST(__VA_ARGS__))
#define smt_or(smt, ...) Z3_mk_or((smt)->z, SMT_LIST(__VA_ARGS__))
#define smt_not(smt, a) Z3_mk_not((smt)->z, a)
#define smt_eq(smt, a, b) Z3_mk_eq((smt)->z, a, b)
#define smt_implies(smt, a, b) Z3_mk_implies((smt)->z, a, b)
#define smt_if(smt, a, b, c) Z3_mk_ite((smt)->z, a, b, c)

/* Of an array of Boolean terms, which may be empty. */
Z3_ast smt_all(const Smt *smt, const GPtrArray *terms);
Z3_ast smt_any(const Smt *smt, const GPtrArray *terms);
Z3_ast smt_at_most(const Smt *smt, const GPtrArray *terms, unsigned most);

typedef struct {
    const Smt *smt;
    Z3_solver solver;
    Z3_model model; /* of the last check that was satisfiable */
} Solver;

/* `logic` is "QF_BV" for one question on words, or "QF_FD" for a series on flags and counts. */
Solver solver_new(const Smt *smt, const char *logic);
void solver_clear(Solver *solver);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Solver, solver_clear)

void solver_assert(Solver *solver, Z3_ast fact);

/* Whether the facts can all hold; Z3_L_UNDEF once past `deadline`, which is monotonic.
 * Lack of memory is never that answer: here, as in every call to Z3, it is abort_out_of_memory. */
Z3_lbool solver_check(Solver *solver, gint64 deadline);

/* After a satisfiable check: asserts `wish` if the result is still satisfiable, and its negation
 * otherwise. A series of such calls makes the model independent of the one that Z3 found first. */
void solver_wish(Solver *solver, Z3_ast wish);

bool solver_value(const Solver *solver, Z3_ast flag);

/* The circuit's inputs in the model, with the outputs that they give. */
PortValues *solver_values(const Solver *solver);
