#include "games/line/learn/move_table.h"

#include "base/bits.h"

enum { VALUE_BITS = 2, THREE_TO_THE_8 = 6561 };

static uint32_t in_base_3(const MoveTable *move_table, CellMask places) {
    return move_table->ternary[places & 255] + THREE_TO_THE_8 * move_table->ternary[places >> 8];
}

static uint8_t *verdict_at(const MoveTable *move_table, Position position) {
    return &move_table->verdict[in_base_3(move_table, position.mine) +
                                2 * in_base_3(move_table, position.theirs)];
}

static Value value_in(uint8_t verdict) {
    return (Value)(verdict & low_bits(VALUE_BITS));
}

MoveTable *move_table_new(const PositionList *list, PlygateSide plays) {
    const Bitboard *bitboard = line_rules(list->rules)->bitboard;
    g_assert(bitboard->count <= MOVE_TABLE_MOST_PLACES && board_is_plain(bitboard->board));
    MoveTable *move_table = g_new(MoveTable, 1);
    *move_table = (MoveTable){.bitboard = bitboard, .list = list, .plays = plays};
    for (int byte = 1; byte < 256; byte++)
        move_table->ternary[byte] = 3 * move_table->ternary[byte / 2] + byte % 2;
    move_table->verdict = g_malloc0(2 * (size_t)in_base_3(move_table, bitboard->all) + 1);
    for (uint32_t entry = 0; entry < list->entries; entry++) {
        Evaluation known = list_evaluate(list, entry);
        Orbit orbit;
        bitboard_orbit(bitboard, state_position(list_state(list, entry)), &orbit);
        for (int i = 0; i < orbit.count; i++)
            *verdict_at(move_table, orbit.image[i]) =
                (uint8_t)(known.distance << VALUE_BITS | evaluated_for(known, known.turn));
        move_table->positions += orbit.count;
    }
    return move_table;
}

void move_table_free(MoveTable *move_table) {
    g_free(move_table->verdict);
    g_free(move_table);
}

Value move_table_value(const MoveTable *move_table, Position position) {
    return value_in(*verdict_at(move_table, position));
}

Value move_table_owed(const MoveTable *move_table, PlygateSide side) {
    return move_table->plays == other_side(side)
               ? VALUE_LOST
               : evaluated_for(list_evaluate(move_table->list, 0), side);
}

/* The moves that get `least` or better, and lead to a rank below `below`. */
static CellMask moves_reaching(const MoveTable *move_table, Position position, Value least,
                               int below) {
    CellMask moves = 0;
    for (CellMask rest = bitboard_moves(move_table->bitboard, position); rest; rest &= rest - 1) {
        uint8_t verdict = *verdict_at(move_table, position_after(position, mask_lowest(rest)));
        if (value_reversed(value_in(verdict)) >= least && verdict >> VALUE_BITS < below)
            moves |= mask_lowest(rest);
    }
    return moves;
}

CellMask move_table_moves(const MoveTable *move_table, Position position, Value least) {
    return moves_reaching(move_table, position, least, INT_MAX);
}

CellMask move_table_allowed(const MoveTable *move_table, Position position, Guarantee guarantee) {
    PlygateSide side = position_side(position);
    if (move_table->plays == other_side(side))
        return bitboard_moves(move_table->bitboard, position);
    uint8_t verdict = *verdict_at(move_table, position);
    Value value = value_in(verdict), owed = move_table_owed(move_table, side);
    int rank = verdict >> VALUE_BITS;
    if (value == VALUE_WON && (rank == 1 || guarantee == GUARANTEE_FASTEST))
        return moves_reaching(move_table, position, VALUE_WON, rank);
    /* A weak core never meets a position that is worth less than the game. */
    return move_table_moves(move_table, position,
                            guarantee >= GUARANTEE_STRONG                  ? value
                            : guarantee == GUARANTEE_WEAK && value >= owed ? owed
                                                                           : VALUE_LOST);
}

bool move_table_next(const MoveTable *move_table, guint *at, Orbit *orbit) {
    const PositionList *list = move_table->list;
    while (*at < list->entries && !list_evaluate(list, *at).live)
        ++*at;
    if (*at == list->entries)
        return false;
    bitboard_orbit(move_table->bitboard, state_position(list_state(list, (*at)++)), orbit);
    return true;
}
