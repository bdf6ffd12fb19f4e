/* The claims about positions: the lemmas, the pre-images, and the measures as a basis. */
#include "games/line/paper/inquiry.h"
#include "games/line/words.h"

static Position live_at(const Inquiry *inquiry, guint index) {
    return g_array_index(inquiry->live, Position, index);
}

/* The first of the five rules that applies, and the cells that it proposes. */
static PlygateRuleKind applying(const Inquiry *inquiry, Position position, CellMask *proposed) {
    const Step *step = inquiry->printed.step;
    while (
        !(*proposed = measure_proposals(inquiry->measures, step->kind, step->threshold, position)))
        step++;
    return step->kind;
}

static bool lemma_holds(const MoveTable *move_table, PlygateRuleKind rule, Position position,
                        CellMask proposed) {
    if (rule == PLYGATE_WIN || rule == PLYGATE_FORK)
        return (proposed & ~move_table_moves(move_table, position, VALUE_WON)) == 0;
    if (rule == PLYGATE_DENSITY)
        return move_table_value(move_table, position) == VALUE_DRAWN;
    return (proposed & move_table_moves(move_table, position, VALUE_DRAWN)) != 0;
}

void decide_lemma(const Inquiry *inquiry, int which, Finding *finding) {
    int applies = 0, wrong = 0, by_value[VALUES] = {0};
    for (guint i = 0; i < inquiry->live->len; i++) {
        Position position = live_at(inquiry, i);
        CellMask proposed = 0;
        if ((int)applying(inquiry, position, &proposed) != which)
            continue;
        applies++;
        if (lemma_holds(inquiry->move_table, (PlygateRuleKind)which, position, proposed))
            continue;
        wrong++;
        by_value[move_table_value(inquiry->move_table, position)]++;
        finding_refute(finding, position);
    }
    g_string_printf(finding->text, "The rule applies at %d positions, and the lemma is false at %d",
                    finding_count(finding, "applies", applies),
                    finding_count(finding, "false", wrong));
    for (Value value = VALUE_LOST; value < VALUES; value++)
        if (by_value[value])
            g_string_append_printf(finding->text, "; %d of those are %s",
                                   finding_count(finding, value_names[value], by_value[value]),
                                   value_names[value]);
    g_string_append_c(finding->text, '.');
}

/* The mover can force a line within `moves` moves of its own. */
static bool wins_within(const Bitboard *bitboard, Position position, int moves) {
    PlygateSide side = position_side(position);
    for (CellMask rest = bitboard_vacant(bitboard, position); moves > 0 && rest; rest &= rest - 1) {
        Position next = position_after(position, mask_lowest(rest));
        bool forced = bitboard_vacant(bitboard, next) != 0;
        for (CellMask reply = bitboard_vacant(bitboard, next); forced && reply;
             reply &= reply - 1) {
            Position back = position_after(next, mask_lowest(reply));
            forced = !bitboard_has_line(bitboard, other_side(side), back.theirs) &&
                     wins_within(bitboard, back, moves - 1);
        }
        if (forced || bitboard_has_line(bitboard, side, next.theirs))
            return true;
    }
    return false;
}

void decide_pre_image(const Inquiry *inquiry, int which G_GNUC_UNUSED, Finding *finding) {
    g_auto(Census) census = list_census(inquiry->move_table->list);
    const uint64_t *added = &g_array_index(census.levels, uint64_t, 0);
    g_string_append(finding->text, "The levels add");
    for (guint k = 0; k < census.levels->len; k++)
        g_string_append_printf(finding->text, "%s %d", k ? "," : "", (int)added[k]);
    g_string_append(finding->text, " positions.");
    if (finding_count(finding, "second_pre_image", census.levels->len > 2 ? added[2] : 0) == 0)
        return;
    g_string_append(finding->text, " Here the mover wins in three moves and no fewer.");
    for (guint i = 0; finding->boards == 0; i++)
        if (wins_within(inquiry->bitboard, live_at(inquiry, i), 3) &&
            !wins_within(inquiry->bitboard, live_at(inquiry, i), 2))
            finding_refute(finding, live_at(inquiry, i));
}

/* The richest reading of the five measures: which cells are free, and every count at each. Density
 * follows from the cell. No count passes MOST_THRESHOLD on this board. */
static GBytes *measured(const Inquiry *inquiry, Position position) {
    Reading readings[TACTICS];
    for (int kind = 0; kind < TACTICS; kind++)
        readings[kind] = measure_tactic(inquiry->measures, (PlygateRuleKind)kind, position);
    readings[0].at_least[0] = bitboard_vacant(inquiry->bitboard, position);
    return g_bytes_new(readings, sizeof readings);
}

static bool moves_differ(const Inquiry *inquiry, Position a, Position b) {
    const MoveTable *move_table = inquiry->move_table;
    return move_table_moves(move_table, a, move_table_value(move_table, a)) !=
           move_table_moves(move_table, b, move_table_value(move_table, b));
}

static bool futures_differ(const Inquiry *inquiry, Position a, Position b) {
    CellMask wins = measure_proposals(inquiry->measures, PLYGATE_WIN, 1, a);
    for (CellMask rest = bitboard_vacant(inquiry->bitboard, a) & ~wins; rest; rest &= rest - 1) {
        g_autoptr(GBytes) after_a = measured(inquiry, position_after(a, mask_lowest(rest)));
        g_autoptr(GBytes) after_b = measured(inquiry, position_after(b, mask_lowest(rest)));
        if (!g_bytes_equal(after_a, after_b))
            return true;
    }
    return false;
}

/* Compares each position with the first that has the same measures. */
static void compare_twins(const Inquiry *inquiry, Finding *finding,
                          bool (*differ)(const Inquiry *, Position, Position), const char *how) {
    g_autoptr(GHashTable) firsts =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    int twins = 0, differing = 0;
    for (guint i = 0; i < inquiry->live->len; i++) {
        Position *position = &g_array_index(inquiry->live, Position, i);
        g_autoptr(GBytes) measures = measured(inquiry, *position);
        const Position *first = g_hash_table_lookup(firsts, measures);
        if (!first) {
            g_hash_table_insert(firsts, g_steal_pointer(&measures), position);
            continue;
        }
        twins++;
        if (differ(inquiry, *first, *position) && differing++ == 0) {
            finding_refute(finding, *first);
            finding->board[finding->boards++] = *position;
        }
    }
    g_string_printf(finding->text,
                    "%d live positions have the same free cells and measures as an earlier one; "
                    "at %d of them %s.",
                    finding_count(finding, "twins", twins),
                    finding_count(finding, "differing", differing), how);
}

void decide_closure(const Inquiry *inquiry, int which G_GNUC_UNUSED, Finding *finding) {
    compare_twins(inquiry, finding, futures_differ, "the same move leads to other measures");
}

void decide_sufficiency(const Inquiry *inquiry, int which G_GNUC_UNUSED, Finding *finding) {
    compare_twins(inquiry, finding, moves_differ, "the optimal moves differ");
}
