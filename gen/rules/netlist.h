/* Rules that are given as a netlist, with the ports of a rules module:
 *
 *     input state, move;  output turn, result, legal, next
 *
 * An output `assumed`, if there is one, says which states are well formed, and `signals` adds
 * to what a decision tree may test. The core of such rules
 * has the input `state`, and the outputs `valid` and `move`. A state is the port's own bits. */
#pragma once

#include "net/bus.h"
#include "rules/group.h"
#include "rules/rules.h"

typedef struct {
    Rules rules;
    const Net *module;
    int state_bits, move_bits;
    GArray *starts;
    bool may_be_stuck; /* the gates must allow for an open state without a legal move */
    Group *group;      /* of `rules.symmetries` elements, where that is above 1 */

    /* For listing: a copy of the module for each move, with the move's bits folded in. The copies
     * share whatever depends on the state alone. NULL until netlist_rules_prepare. */
    Net *unrolled;
    Bus status, legal, next; /* its outputs: {result, turn}; by move; and by move and bit */
    GAsyncQueue *idle;       /* evaluators of it that no thread is using */
} NetlistRules;

/* Only the moves below `moves` can be legal. It borrows the title and the module. */
void netlist_rules_init(NetlistRules *netlist, const char *title, const Net *module, Move moves);
void netlist_rules_clear(NetlistRules *netlist);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NetlistRules, netlist_rules_clear)

/* Makes the rules ready to be listed from these states, which it takes. */
void netlist_rules_prepare(NetlistRules *netlist, GArray *starts);

/* Uses Z3 to decide whether an open state can be without a legal move. */
bool netlist_rules_can_be_stuck(const NetlistRules *netlist);

static inline const NetlistRules *netlist_rules(const Rules *rules) {
    return (const NetlistRules *)rules;
}
