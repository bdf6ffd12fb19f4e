#include "games/line/learn/measure.h"

/* What one side's stones would allow if every other place were free. This is tabulated for every
 * set of stones, so a measure has only to mask it with the places that are in fact free. */
typedef struct {
    uint16_t completing[MOST_THRESHOLD];      /* [k]: the places that complete more than k lines */
    uint16_t threatening;                     /* the places that leave some line one stone short */
    uint16_t targets[MOVE_TABLE_MOST_PLACES]; /* by place: the places that it threatens */
} Prospects;

struct Measures {
    const Bitboard *bitboard;
    Prospects *prospects[2];                     /* by side and stones */
    CellMask denser[MOVE_TABLE_MOST_PLACES + 1]; /* tiers of equal density, densest first, then 0 */
};

/* `lacking` holds the places of a line on which the side has no stone yet. */
static void add_line(Prospects *prospects, CellMask lacking) {
    CellMask one = mask_lowest(lacking), rest = lacking ^ one;
    if (!rest) {
        for (int k = MOST_THRESHOLD - 1; k >= 0; k--)
            prospects->completing[k] |= (uint16_t)(k ? prospects->completing[k - 1] & one : one);
    } else if (rest == mask_lowest(rest)) {
        prospects->threatening |= (uint16_t)lacking;
        prospects->targets[mask_first(one)] |= (uint16_t)rest;
        prospects->targets[mask_first(rest)] |= (uint16_t)one;
    }
}

static void rank_density(Measures *measures) {
    const Bitboard *bitboard = measures->bitboard;
    int density[PLYGATE_MOST_CELLS];
    lines_density(bitboard->board->lines, density);
    CellMask *tier = measures->denser;
    for (CellMask left = bitboard->all; left; left &= ~*tier++) {
        int most = -1;
        for (CellMask rest = left; rest; rest &= rest - 1) {
            int here = density[bitboard->cell[mask_first(rest)]];
            if (here >= most)
                *tier = (here == most ? *tier : 0) | mask_lowest(rest);
            most = MAX(most, here);
        }
    }
}

Measures *measures_new(const Bitboard *bitboard) {
    g_assert(bitboard->count <= MOVE_TABLE_MOST_PLACES);
    Measures *measures = g_new0(Measures, 1);
    measures->bitboard = bitboard;
    for (int side = 0; side < 2; side++) {
        measures->prospects[side] = g_new0(Prospects, (size_t)bitboard->all + 1);
        for (CellMask stones = 0; stones <= bitboard->all; stones++)
            for (int l = 0; l < bitboard->line_count[side]; l++)
                add_line(&measures->prospects[side][stones], bitboard->lines[side][l] & ~stones);
    }
    rank_density(measures);
    return measures;
}

void measures_free(Measures *measures) {
    g_free(measures->prospects[0]);
    g_free(measures->prospects[1]);
    g_free(measures);
}

Reading measure_tactic(const Measures *measures, PlygateRuleKind kind, Position position) {
    PlygateSide side = position_side(position);
    CellMask vacant = bitboard_vacant(measures->bitboard, position);
    const Prospects *prospects = kind == PLYGATE_WIN || kind == PLYGATE_FORK
                                     ? &measures->prospects[side][position.mine]
                                     : &measures->prospects[other_side(side)][position.theirs];
    Reading reading = {0};
    if (kind == PLYGATE_WIN || kind == PLYGATE_BLOCK) {
#pragma GCC unroll MOST_THRESHOLD
        for (int k = 0; k < MOST_THRESHOLD; k++)
            reading.at_least[k + 1] = prospects->completing[k] & vacant;
        return reading;
    }
    for (CellMask rest = prospects->threatening & vacant; rest; rest &= rest - 1) {
        CellMask targets = prospects->targets[mask_first(rest)] & vacant;
#pragma GCC unroll MOST_THRESHOLD
        for (int k = 1; k <= MOST_THRESHOLD; k++, targets &= targets - 1)
            reading.at_least[k] |= mask_lowest(rest) * (targets != 0);
    }
    return reading;
}

CellMask measure_proposals(const Measures *measures, PlygateRuleKind kind, int threshold,
                           Position position) {
    if ((int)kind < TACTICS)
        return measure_tactic(measures, kind, position).at_least[threshold];
    CellMask vacant = bitboard_vacant(measures->bitboard, position);
    for (const CellMask *tier = measures->denser; kind == PLYGATE_DENSITY && *tier; tier++)
        if (*tier & vacant)
            return *tier & vacant;
    return vacant;
}
