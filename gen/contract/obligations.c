#include "contract/obligations.h"

#include "base/error.h"
#include "net/instance.h"

enum { MOST_GATES = 1 << 24 };

typedef struct {
    const Rules *rules;
    Net *net;
    gint64 deadline;
    GHashTable *forced; /* from the arguments of can_force to its wire */
} Unrolling;

static bool is_over(const Unrolling *u) {
    return net_size(u->net) > MOST_GATES || g_get_monotonic_time() > u->deadline;
}

static Wire can_force(Unrolling *u, Bus state, bool mover, int plies);

/* Whether a side can force a win within `plies`, counting this move. The side is the one that
 * makes the move if `mover` is true, and otherwise its opponent. */
static Wire forces(Unrolling *u, const Transition *step, bool mover, int plies) {
    Net *net = u->net;
    Wire at_once = mover ? step->wins : step->loses, later = WIRE_0;
    if (plies == 1 || step->legal == WIRE_0)
        return at_once;
    if (step->again != WIRE_0)
        later = net_and(net, step->again, can_force(u, step->next, mover, plies - 1));
    if (step->again != WIRE_1) {
        Wire passed = can_force(u, step->next, !mover, plies - 1);
        later = net_or(net, later, net_and(net, net_not(net, step->again), passed));
    }
    Wire ended = net_any(net, BUS(step->wins, step->loses, step->draws));
    return net_or(net, at_once, net_and(net, net_not(net, ended), later));
}

/* The side to move needs one move that forces the win, and the other side needs all to. */
static Wire can_force(Unrolling *u, Bus state, bool mover, int plies) {
    Net *net = u->net;
    Bus arguments = {0}, legal = {0}, decisive = {0};
    bus_extend(net, &arguments, BUS(mover, (Wire)plies));
    bus_extend(net, &arguments, state);
    g_autoptr(GBytes) key = g_bytes_new_static(arguments.bit, arguments.width * sizeof(Wire));
    gpointer known = NULL;
    if (g_hash_table_lookup_extended(u->forced, key, NULL, &known))
        return GPOINTER_TO_UINT(known);
    for (Move move = 0; move < u->rules->moves && !is_over(u); move++) {
        Transition step = rules_step(u->rules, net, state, move, plies);
        Wire forced = forces(u, &step, mover, plies);
        bus_push(net, &legal, step.legal);
        bus_push(net, &decisive, net_and(net, step.legal, mover ? forced : net_not(net, forced)));
    }
    Wire result = net_any(net, decisive);
    if (!mover) {
        Wire some = net_any(net, legal);
        result = net_and(net, some, net_not(net, result));
    }
    g_hash_table_insert(u->forced, g_steal_pointer(&key), GUINT_TO_POINTER(result));
    return result;
}

typedef struct {
    Unrolling unrolling;
    Miter *miter;
    Wire open;
    Bus played, broken, misplays;
    Transition *steps; /* by move */
} Claims;

static void claim(Claims *claims, Wire broken, char *statement) {
    bus_push(claims->miter->net, &claims->broken, broken);
    g_ptr_array_add(claims->miter->statements, statement);
}

static Bus no_misplays(Net *net) {
    Bus bus = {0};
    while (bus.width < MISPLAYS)
        bus_push(net, &bus, WIRE_0);
    return bus;
}

static void add_misplay(Claims *claims, Misplay kind, Wire occurs) {
    claims->misplays.bit[kind] = net_or(claims->miter->net, claims->misplays.bit[kind], occurs);
}

/* Claims that in a well-formed, unfinished state the core plays a `good` move if there is one.
 * Returns a wire that is 1 when the claim is false. */
static Wire claim_choice(Claims *claims, Bus good, char *statement) {
    Net *net = claims->miter->net;
    Wire missed = bus_is_zero(net, bus_and(net, good, claims->played));
    Wire possible = net_any(net, good);
    Wire broken = net_all(net, BUS(claims->open, possible, missed));
    claim(claims, broken, statement);
    return broken;
}

/* The legal moves that win within `plies`; or, without `winning`, those that do not lose. */
static Bus good_moves(Claims *claims, bool winning, int plies) {
    Net *net = claims->miter->net;
    Bus good = bus_new(net, claims->played.width);
    for (int move = 0; move < good.width; move++) {
        const Transition *step = &claims->steps[move];
        Wire forced = plies ? forces(&claims->unrolling, step, winning, plies) : WIRE_0;
        good.bit[move] = net_and(net, step->legal, winning ? forced : net_not(net, forced));
    }
    return good;
}

/* Names the misplays where `broken` says that the outputs are no legal move. */
static void name_illegal(Claims *claims, Bus state, Bus outputs, Wire broken) {
    const Rules *rules = claims->unrolling.rules;
    Net *net = claims->miter->net;
    Bus by_kind = no_misplays(net);
    if (rules->gates->misplays) {
        rules->gates->misplays(rules, net, state, outputs, by_kind);
    } else {
        Wire any = net_any(net, good_moves(claims, false, 0));
        by_kind.bit[MISPLAY_NO_MOVE] =
            net_all(net, BUS(claims->open, any, net_not(net, outputs.bit[0])));
    }
    by_kind.bit[MISPLAY_ILLEGAL] = bus_is_zero(net, by_kind);
    for (Misplay kind = 0; kind < MISPLAYS; kind++)
        add_misplay(claims, kind, net_and(net, broken, by_kind.bit[kind]));
}

static void claim_safety(Claims *claims, Bus state, Bus outputs) {
    const Rules *rules = claims->unrolling.rules;
    Net *net = claims->miter->net;
    Wire safe = WIRE_0;
    if (rules->gates->is_safe) {
        safe = rules->gates->is_safe(rules, net, state, outputs);
    } else {
        Bus legal = bus_when(net, claims->open, good_moves(claims, false, 0));
        Wire silent = bus_is_zero(net, outputs), any = net_any(net, legal);
        safe = net_mux(net, any, net_any(net, bus_and(net, legal, claims->played)), silent);
    }
    name_illegal(claims, state, outputs, net_not(net, safe));
    claim(claims, net_not(net, safe),
          g_strdup_printf("the move is %s, or zero when there is none", rules->safety));
}

static void claim_lookahead(Claims *claims, Obligations owed, const Net *circuit, Bus inputs) {
    const Rules *rules = claims->unrolling.rules;
    Net *net = claims->miter->net;
    Wire legal = net_any(net, bus_and(net, good_moves(claims, false, 0), claims->played));
    for (int plies = 1; plies <= owed.win_plies; plies++) {
        Wire missed =
            claim_choice(claims, good_moves(claims, true, plies),
                         plies == 1 ? g_strdup("the move wins at once where one can")
                                    : g_strdup_printf("no win within %d plies is missed", plies));
        add_misplay(claims, MISPLAY_MISSED_WIN, net_and(net, legal, missed));
    }
    if (owed.loss_plies == 0)
        return;
    Wire loses = claim_choice(
        claims, good_moves(claims, false, owed.loss_plies),
        g_strdup_printf("no avoidable loss within %d plies is allowed", owed.loss_plies));
    add_misplay(claims, MISPLAY_AVOIDABLE_LOSS, net_and(net, legal, loses));
    if (!net_find_port(circuit, "winning"))
        return;
    Wire says = net_instance_ports(net, circuit, rules->inputs, inputs, PORTS("winning")).bit[0];
    Wire wrong = net_xor(net, says, net_any(net, good_moves(claims, true, owed.win_plies)));
    add_misplay(claims, MISPLAY_WRONG_WINNING, wrong);
    claim(claims, wrong, g_strdup("`winning` tells whether such a win exists"));
}

bool miter_build(const Rules *rules, const Net *circuit, Obligations owed, gint64 deadline,
                 Miter *miter, GError **error) {
    Net *net = net_new(ARCH_FPGA);
    *miter = (Miter){net, g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GHashTable) forced =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    Claims claims = {{rules, net, deadline, forced}, miter, .misplays = no_misplays(net)};
    Bus state = rules->gates->read(rules, net), inputs = {0};
    for (const char *const *port = rules->inputs; *port; port++)
        bus_extend(net, &inputs, net_find_port(net, *port)->bus);
    Bus outputs = net_instance_ports(net, circuit, rules->inputs, inputs, rules->outputs);
    claims.open = rules->gates->is_open(rules, net, state);
    claims.played = rules->gates->played(rules, net, state, outputs);
    claims.steps = net_alloc(net, rules->moves * sizeof *claims.steps);
    for (Move move = 0; move < rules->moves; move++)
        claims.steps[move] =
            rules_step(rules, net, state, move, MAX(owed.win_plies, owed.loss_plies));
    if (owed.safe)
        claim_safety(&claims, state, outputs);
    if (owed.legal)
        name_illegal(
            &claims, state, outputs,
            claim_choice(&claims, good_moves(&claims, false, 0), g_strdup("the move is legal")));
    claim_lookahead(&claims, owed, circuit, inputs);
    if (is_over(&claims.unrolling))
        return fail_undecided(error,
                              "the rules could not be unrolled in time, or in %d gates; --timeout "
                              "allows more time",
                              MOST_GATES);
    net_output(net, "broken", claims.broken);
    net_output(net, "misplays", claims.misplays);
    net_sweep(net);
    return true;
}

void miter_clear(Miter *miter) {
    g_clear_pointer(&miter->net, net_free);
    g_clear_pointer(&miter->statements, g_ptr_array_unref);
}
