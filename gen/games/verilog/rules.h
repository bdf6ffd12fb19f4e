/* A rules module as Rules. */
#pragma once

#include "games/verilog/module.h"
#include "rules/netlist.h"
#include "search/design.h"

typedef struct {
    NetlistRules netlist;
    Module *module;
    char *title;
    bool all_starts;      /* else the rules have only some of them */
    uint16_t *move_image; /* of the folds; or NULL */
} ModuleRules;

static inline const Module *rules_module(const Rules *rules) {
    return ((const ModuleRules *)rules)->module;
}

/* Draws the board or names the fields, and lists the legal moves. */
extern const RulesNotation module_notation;

/* A state as a person gives it to --start: a number, or fields such as "king=3,rook=9". Fields that
 * are not named keep what `state` has. */
bool module_parse_state(const Rules *rules, const char *text, uint64_t *state, GError **error);

SearchGame module_search_game(const Game *game);
