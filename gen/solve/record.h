/* One player on one side, against every possible opponent.
 *
 * Fixing one side's moves leaves a smaller game, in which only the opponent chooses. That game is
 * listed and solved like any other, and its values are what the player is sure to get. */
#pragma once

#include "solve/play_line.h"
#include "solve/player.h"

enum { RECORD_MOST_POSITIONS = 1 << 25 };

typedef struct {
    Rules restricted; /* the smaller game. A player without a legal move loses there. */
    const Rules *rules;
    Player player;
    PlygateSide side;
    GArray *starts;
    struct Table *table; /* of `restricted`, with no symmetry; entry i is start i */
} Record;

/* `starts` are all different, and NULL stands for the rules' own. The player must outlive the
 * record. NULL past RECORD_MOST_POSITIONS or budget_bytes. */
Record *record_games(const Rules *rules, Player player, PlygateSide side, GArray *starts);
void record_free(Record *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Record, record_free)

/* The worst result that the player can get from a start. */
Value record_value(const Record *record, uint32_t start);

/* The states at which the player is to move: the live ones, and the first start. */
GArray *record_turns(const Record *record);

/* Counts the games from all starts by how they end for the player. False if they are endless, or
 * too many for 63 bits. */
bool record_count(const Record *record, uint64_t games[VALUES]);

/* {games, wins, draws, losses}, which are null where they cannot be counted or there is no record.
 */
json_t *record_json(const Record *record);

/* A shortest game from a start that ends as badly as any does. An endless one is given up to the
 * first position that it repeats. */
PlayLine *record_worst_game(const Record *record, uint32_t start);
