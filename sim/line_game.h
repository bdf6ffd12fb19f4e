/* Small queries on a line game's rules. */
#pragma once

#include "plygate/judge.h"

static inline PlygateSide opponent(PlygateSide side) {
    return side == PLYGATE_FIRST ? PLYGATE_SECOND : PLYGATE_FIRST;
}

static inline bool starts_free(const PlygateLineGame *game, int cell) {
    return game->owner[cell] == PLYGATE_EITHER;
}

static inline bool holds_line(const bool *stones, const PlygateLine *line) {
    for (int i = 0; i < line->length; i++)
        if (!stones[line->cells[i]])
            return false;
    return true;
}

static inline int count_starting_free(const PlygateLineGame *game) {
    int count = 0;
    for (int cell = 0; cell < game->cells; cell++)
        count += starts_free(game, cell);
    return count;
}

static inline int count_turns(const PlygateLineGame *game) {
    int turns = game->turns, vacant = count_starting_free(game);
    return turns == 0 || turns > vacant ? vacant : turns;
}

static inline PlygateSide mover_at(const PlygateLineGame *game, int ply) {
    if (game->mover)
        return game->mover[ply];
    return ply % 2 ? PLYGATE_SECOND : PLYGATE_FIRST;
}
