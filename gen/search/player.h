/* A search core's reference model as a player of the game's states, for several threads at once. */
#pragma once

#include "search/design.h"

typedef struct {
    const Contract *contract;
    const SearchDesign *design;
    GAsyncQueue *idle; /* of PlygateModel */
} SearchPlayer;

SearchPlayer *search_player_new(const Contract *contract, const SearchDesign *design);
void search_player_free(SearchPlayer *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SearchPlayer, search_player_free)

typedef struct {
    Move move; /* or NO_MOVE */
    PlygateSearchPhase phase;
} SearchAnswer;

SearchAnswer search_player_answer(const SearchPlayer *player, const uint64_t *state);

/* The values on the contract's `move_ports`. */
PortValues *search_player_values(const SearchPlayer *player, const uint64_t *state);
