/* The claims about the five-rule strategy: its order, its measures and its games. */
#include "games/line/paper/inquiry.h"
#include "games/line/words.h"
#include "solve/grade.h"

typedef struct {
    uint64_t games[2][VALUES]; /* by side, and by how they end for it */
    uint64_t value_losing;     /* positions */
} Score;

/* `loss`, unless it is NULL, receives a shortest game that the order loses. */
static Score score_order(const Inquiry *inquiry, const Order *order, PlayLine **loss) {
    g_auto(Draft) draft = order_draft(order, inquiry->bitboard, inquiry->measures);
    g_auto(Grade) grade = {0};
    bool graded = grade_player(inquiry->job, inquiry->move_table->list, draft_player(&draft),
                               (Promise){.plays = PLYGATE_EITHER}, &grade, NULL);
    g_assert(graded);
    Score score = {.value_losing = grade_faults(&grade, FAULT_VALUE_LOSING).count};
    for (int side = 0; side < 2; side++)
        record_count(grade.as[side].record, score.games[side]);
    PlygateSide loser = grade_shortfall(&grade);
    if (loss && loser != PLYGATE_EITHER)
        *loss = g_steal_pointer(&grade.as[loser].shortfall);
    return score;
}

/* Order 0 is the printed one. */
static Order permuted(Order order, int number) {
    for (int i = 0; i < TACTICS; number /= TACTICS - i, i++) {
        Step step = order.step[i];
        order.step[i] = order.step[i + number % (TACTICS - i)];
        order.step[i + number % (TACTICS - i)] = step;
    }
    return order;
}

void decide_order(const Inquiry *inquiry, int which G_GNUC_UNUSED, Finding *finding) {
    enum { ORDERS = 4 * 3 * 2 };
    Score printed = score_order(inquiry, &inquiry->printed, &finding->game);
    int safe_first = 0, safe_second = 0;
    uint64_t next_best = UINT64_MAX;
    for (int number = 0; number < ORDERS; number++) {
        Order order = permuted(inquiry->printed, number);
        Score score = score_order(inquiry, &order, NULL);
        safe_first += score.games[PLYGATE_FIRST][VALUE_LOST] == 0;
        safe_second += score.games[PLYGATE_SECOND][VALUE_LOST] == 0;
        if (number > 0)
            next_best = MIN(next_best, score.value_losing);
    }
    g_string_printf(finding->text,
                    "Of %d orders, %d never lose as first player and %d never as second. The "
                    "printed one loses value at %d positions, and the best of the others at %d.",
                    ORDERS, finding_count(finding, "safe_as_first", safe_first),
                    finding_count(finding, "safe_as_second", safe_second),
                    finding_count(finding, "value_losing", printed.value_losing),
                    finding_count(finding, "next_best", next_best));
    finding->verdict =
        !finding->game && MIN(safe_first, safe_second) == 1 ? CLAIM_HOLDS : CLAIM_FAILS;
}

void decide_minimality(const Inquiry *inquiry, int which G_GNUC_UNUSED, Finding *finding) {
    Ordering all =
        order_measures(inquiry->job, inquiry->move_table, inquiry->measures, GUARANTEE_STRONG, 0);
    g_string_printf(finding->text,
                    "With all five, Z3's best order is wrong at %d positions. Without",
                    finding_count(finding, "all", all.errors));
    for (int i = 0; i < inquiry->printed.count; i++) {
        PlygateRuleKind kind = inquiry->printed.step[i].kind;
        Ordering rest = order_measures(inquiry->job, inquiry->move_table, inquiry->measures,
                                       GUARANTEE_STRONG, 1U << kind);
        g_string_append_printf(finding->text, "%s %s: %d", i ? ";" : "", rule_names[kind],
                               finding_count(finding, rule_names[kind], rest.errors));
        if (rest.errors <= all.errors)
            finding_refute(finding, all.example);
    }
    g_string_append(finding->text, all.suffices ? "." : ". Even all five are not enough.");
}

static bool is_listed(const Bitboard *bitboard, const GArray *list, guint from, Position position) {
    Orbit orbit;
    bitboard_orbit(bitboard, position, &orbit);
    for (guint i = from; i < list->len; i++)
        for (int j = 0; j < orbit.count; j++)
            if (!memcmp(&g_array_index(list, Position, i), &orbit.image[j], sizeof(Position)))
                return true;
    return false;
}

/* X plays by the strategy, and O every reply; of the replies that are symmetric, the lowest counts.
 */
void decide_table(const Inquiry *inquiry, int which G_GNUC_UNUSED, Finding *finding) {
    static const guint published[] = {1, 1, 2, 2, 12, 9, 34, 24, 6, 5};
    const Bitboard *bitboard = inquiry->bitboard;
    g_auto(Draft) draft = order_draft(&inquiry->printed, bitboard, inquiry->measures);
    g_autoptr(GArray) tree = g_array_new(FALSE, FALSE, sizeof(Position));
    g_array_append_vals(tree, &(Position){0, 0}, 1);
    g_string_append(finding->text, "By ply, the printed strategy gives");
    for (guint ply = 0, start = 0, end = 1; ply < G_N_ELEMENTS(published); ply++) {
        g_string_append_printf(finding->text, "%s %u", ply ? "," : "", end - start);
        if (end - start != published[ply])
            finding->verdict = CLAIM_NOT_REPRODUCED;
        for (; start < end; start++) {
            Position position = g_array_index(tree, Position, start);
            if (bitboard_has_line(bitboard, other_side(position_side(position)), position.theirs))
                continue;
            CellMask moves = ply % 2 ? bitboard_vacant(bitboard, position)
                                     : draft_move(&draft, 0, draft.steps->len, position);
            for (guint siblings = tree->len; moves; moves &= moves - 1) {
                Position next = position_after(position, mask_lowest(moves));
                if (!is_listed(bitboard, tree, siblings, next))
                    g_array_append_val(tree, next);
            }
        }
        end = tree->len;
    }
    g_string_append_printf(finding->text, ": %d in all.",
                           finding_count(finding, "positions", tree->len));
}

void decide_games(const Inquiry *inquiry, int which G_GNUC_UNUSED, Finding *finding) {
    enum { PUBLISHED = 549 };
    Score score = score_order(inquiry, &inquiry->printed, &finding->game);
    uint64_t games[2] = {0};
    for (int side = 0; side < 2; side++)
        for (Value value = VALUE_LOST; value < VALUES; value++)
            games[side] += score.games[side][value];
    g_string_printf(
        finding->text,
        "There are %d games: %d as first player with %d lost, and %d as second with %d lost.",
        finding_count(finding, "games", games[0] + games[1]),
        finding_count(finding, "as_first", games[PLYGATE_FIRST]),
        finding_count(finding, "lost_as_first", score.games[PLYGATE_FIRST][VALUE_LOST]),
        finding_count(finding, "as_second", games[PLYGATE_SECOND]),
        finding_count(finding, "lost_as_second", score.games[PLYGATE_SECOND][VALUE_LOST]));
    if (finding->game)
        finding->verdict = CLAIM_FAILS;
    else if (games[0] + games[1] != PUBLISHED)
        finding->verdict = CLAIM_NOT_REPRODUCED;
}
