#include "smt/smt.h"

#include "base/error.h"
#include "net/eval.h"

#include <errno.h>

static Z3_ast gate_term(const Smt *smt, const Gate *gate) {
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    for (int i = 0; i < gate->fanin; i++)
        g_ptr_array_add(inputs, smt->wires[gate->in[i]]);
    switch (gate->kind) {
    case GATE_CONSTANT:
        return smt_truth(smt, gate->wire == WIRE_1);
    case GATE_SOURCE:
        return smt_flag(smt);
    case GATE_NOT:
        return smt_not(smt, inputs->pdata[0]);
    case GATE_AND:
        return smt_all(smt, inputs);
    case GATE_OR:
        return smt_any(smt, inputs);
    default:
        return Z3_mk_xor(smt->z, inputs->pdata[0], inputs->pdata[1]);
    }
}

/* Z3's own handler prints to standard output and exits with 1, which would mean a failed check.
 * Any error but lack of memory is a wrong call, and so a bug here. */
static void on_error(Z3_context z, Z3_error_code code) {
    if (code == Z3_MEMOUT_FAIL || errno == ENOMEM)
        abort_out_of_memory();
    g_error("Z3: %s", Z3_get_error_msg(z, code));
}

Smt *smt_new(const Net *circuit) {
    Smt *smt = g_new0(Smt, 1);
    smt->z = Z3_mk_context(NULL);
    if (!smt->z)
        abort_out_of_memory();
    Z3_set_error_handler(smt->z, on_error);
    smt->circuit = circuit;
    if (circuit) {
        smt->wires = g_new0(Z3_ast, net_size(circuit));
        for (Wire wire = 0; wire < net_size(circuit); wire++)
            smt->wires[wire] = gate_term(smt, net_gate(circuit, wire));
    }
    return smt;
}

void smt_free(Smt *smt) {
    Z3_del_context(smt->z);
    g_free(smt->wires);
    g_free(smt);
}

Z3_ast smt_bit(const Smt *smt, const char *port, int bit) {
    return smt->wires[net_find_port(smt->circuit, port)->bus.bit[bit]];
}

Z3_ast smt_field(const Smt *smt, const char *port, int start, int width) {
    if (width == 1)
        return smt_if(smt, smt_bit(smt, port, start), smt_number(smt, 1, 1), smt_number(smt, 0, 1));
    int half = width / 2;
    return Z3_mk_concat(smt->z, smt_field(smt, port, start + half, width - half),
                        smt_field(smt, port, start, half));
}

Z3_ast smt_port(const Smt *smt, const char *port) {
    return smt_field(smt, port, 0, net_find_port(smt->circuit, port)->bus.width);
}

Z3_ast smt_flag(const Smt *smt) {
    return Z3_mk_fresh_const(smt->z, "flag", Z3_mk_bool_sort(smt->z));
}

Z3_ast smt_truth(const Smt *smt, bool value) {
    return value ? Z3_mk_true(smt->z) : Z3_mk_false(smt->z);
}

Z3_ast smt_number(const Smt *smt, uint64_t value, int width) {
    return Z3_mk_unsigned_int64(smt->z, value, Z3_mk_bv_sort(smt->z, width));
}

Z3_ast smt_is(const Smt *smt, Z3_ast word, uint64_t value) {
    return smt_eq(smt, word, Z3_mk_unsigned_int64(smt->z, value, Z3_get_sort(smt->z, word)));
}

Z3_ast smt_test(const Smt *smt, Z3_ast word, int bit) {
    return smt_is(smt, Z3_mk_extract(smt->z, bit, bit, word), 1);
}

Z3_ast smt_all(const Smt *smt, const GPtrArray *terms) {
    return terms->len ? Z3_mk_and(smt->z, terms->len, (Z3_ast *)terms->pdata) : Z3_mk_true(smt->z);
}

Z3_ast smt_any(const Smt *smt, const GPtrArray *terms) {
    return terms->len ? Z3_mk_or(smt->z, terms->len, (Z3_ast *)terms->pdata) : Z3_mk_false(smt->z);
}

Z3_ast smt_at_most(const Smt *smt, const GPtrArray *terms, unsigned most) {
    return terms->len > most ? Z3_mk_atmost(smt->z, terms->len, (Z3_ast *)terms->pdata, most)
                             : Z3_mk_true(smt->z);
}

Solver solver_new(const Smt *smt, const char *logic) {
    Z3_solver solver = Z3_mk_solver_for_logic(smt->z, Z3_mk_string_symbol(smt->z, logic));
    Z3_solver_inc_ref(smt->z, solver);
    return (Solver){smt, solver, NULL};
}

static void drop_model(Solver *solver) {
    if (solver->model)
        Z3_model_dec_ref(solver->smt->z, solver->model);
    solver->model = NULL;
}

void solver_clear(Solver *solver) {
    drop_model(solver);
    Z3_solver_dec_ref(solver->smt->z, solver->solver);
}

void solver_assert(Solver *solver, Z3_ast fact) {
    Z3_solver_assert(solver->smt->z, solver->solver, fact);
}

static void set_timeout(Solver *solver, gint64 milliseconds) {
    Z3_context z = solver->smt->z;
    Z3_params parameters = Z3_mk_params(z);
    Z3_params_inc_ref(z, parameters);
    Z3_params_set_uint(z, parameters, Z3_mk_string_symbol(z, "timeout"), (unsigned)milliseconds);
    Z3_solver_set_params(z, solver->solver, parameters);
    Z3_params_dec_ref(z, parameters);
}

/* Why the last check gave no answer. Z3 names memory if its own allocator failed, but gives no such
 * reason for a C++ exception from `new` or from starting its timer's thread. Those set errno. */
static bool lacked_memory(const Solver *solver) {
    return errno == ENOMEM ||
           strstr(Z3_solver_get_reason_unknown(solver->smt->z, solver->solver), "memory");
}

Z3_lbool solver_check(Solver *solver, gint64 deadline) {
    gint64 left = (deadline - g_get_monotonic_time()) / G_TIME_SPAN_MILLISECOND;
    if (left <= 0)
        return Z3_L_UNDEF;
    if (left < UINT32_MAX)
        set_timeout(solver, left);
    errno = 0;
    Z3_lbool answer = Z3_solver_check(solver->smt->z, solver->solver);
    if (answer == Z3_L_UNDEF && lacked_memory(solver))
        abort_out_of_memory();
    if (answer == Z3_L_TRUE) {
        drop_model(solver);
        solver->model = Z3_solver_get_model(solver->smt->z, solver->solver);
        Z3_model_inc_ref(solver->smt->z, solver->model);
    }
    return answer;
}

void solver_wish(Solver *solver, Z3_ast wish) {
    bool granted = solver_value(solver, wish);
    if (!granted) {
        Z3_solver_push(solver->smt->z, solver->solver);
        solver_assert(solver, wish);
        granted = solver_check(solver, G_MAXINT64) == Z3_L_TRUE;
        Z3_solver_pop(solver->smt->z, solver->solver, 1);
    }
    solver_assert(solver, granted ? wish : smt_not(solver->smt, wish));
}

bool solver_value(const Solver *solver, Z3_ast flag) {
    Z3_ast value = NULL;
    return Z3_model_eval(solver->smt->z, solver->model, flag, true, &value) &&
           Z3_get_bool_value(solver->smt->z, value) == Z3_L_TRUE;
}

PortValues *solver_values(const Solver *solver) {
    const Net *circuit = solver->smt->circuit;
    PortValues *values = values_new(circuit);
    net_foreach_port_of (circuit, PORT_INPUT, port)
        for (int i = 0; i < port->bus.width; i++)
            values_set_bit(values, port, i,
                           solver_value(solver, solver->smt->wires[port->bus.bit[i]]));
    values_evaluate(values);
    return values;
}
