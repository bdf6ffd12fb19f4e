#include "games/line/paper/claims.h"

#include "formal/grid_theorems.h"
#include "games/line/law.h"
#include "games/line/paper/inquiry.h"
#include "games/line/words.h"

static void decide_theorem(const Inquiry *inquiry, int which, Finding *finding) {
    int cell = 0;
    if (grid_theorem_holds(&inquiry->bitboard->board->lines[PLYGATE_FIRST], which, &cell)) {
        g_string_append(finding->text, "Proved by Z3.");
        return;
    }
    g_string_append(finding->text, "Z3 refutes it at the cell shown.");
    finding_refute(finding, (Position){0, (CellMask)1 << cell});
}

typedef struct {
    const char *name, *statement;
    void (*decide)(const Inquiry *inquiry, int which, Finding *finding);
    int which;
} Claim;

static const Claim claims[] = {
    {"Theorem 1", "the centre lies on more lines than any other cell", decide_theorem, 1},
    {"Theorem 2", "the centre's four lines share no other cell, and cover all", decide_theorem, 2},
    {"Theorem 3", "no one move stops two threats on different cells", decide_theorem, 3},
    {"Theorem 4", "after X takes the centre, no reply gives O a threat", decide_theorem, 4},
    {"Theorem 5", "centre, corners and edges lie on 4, 3 and 2 lines", decide_theorem, 5},
    {"Lemma 1", "completing a line wins", decide_lemma, PLYGATE_WIN},
    {"Lemma 2", "blocking gives at least a draw", decide_lemma, PLYGATE_BLOCK},
    {"Lemma 3", "a fork wins", decide_lemma, PLYGATE_FORK},
    {"Lemma 3b", "taking a fork cell of the opponent gives at least a draw", decide_lemma,
     PLYGATE_PREVENT},
    {"Lemma 4", "where no tactic applies, the position is a draw", decide_lemma, PLYGATE_DENSITY},
    {"Second pre-image", "the second pre-image is empty", decide_pre_image},
    {"Unique order", "win, block, fork, prevent is the one order that never loses", decide_order},
    {"Minimality", "the strategy is worse without any one of the five measures", decide_minimality},
    {"Closure", "the measures and the move determine the next measures", decide_closure},
    {"Sufficiency", "the measures determine the optimal moves", decide_sufficiency},
    {"Table 1", "up to symmetry, X's games pass through 96 positions", decide_table},
    {"549 games", "the strategy loses none of its 549 games", decide_games},
};

static void report(const Rules *rules, const Claim *claim, const Finding *finding, Result *result) {
    static const char *const verdicts[] = {"holds", "fails", "not reproduced"};
    json_t *boards = json_array();
    json_t *json = json_pack("{s:s, s:s, s:s, s:s, s:O, s:o}", "name", claim->name, "statement",
                             claim->statement, "status", verdicts[finding->verdict], "finding",
                             finding->text->str, "counts", finding->counts, "boards", boards);
    json_push(json_object_get(result->json, "claims"), json);
    result_say(result, "%s (%s): %s\n    %s\n", claim->name, claim->statement,
               verdicts[finding->verdict], finding->text->str);
    for (int i = 0; i < finding->boards; i++) {
        result_say(result, "    %s to move:\n",
                   position_side(finding->board[i]) == PLYGATE_FIRST ? "X" : "O");
        uint64_t state = position_state(finding->board[i]);
        rules->notation->draw(rules, &state, false, result->text);
        json_push(boards, rules->notation->position_json(rules, &state));
    }
    if (finding->game) {
        result_say(result, "    The printed strategy loses the game ");
        play_line_say(finding->game, result->text);
        result_say(result, ".\n");
        json_put(json, "game", play_line_json(finding->game));
    }
}

void claims_decide(Job *job, const LineGame *game, Result *result) {
    g_autoptr(PlygateLaw) law = law_of_five_rules(game->board, PLYGATE_PREVENT);
    g_autoptr(MoveTable) move_table =
        move_table_new(solution_list(game->base.solution), PLYGATE_EITHER);
    g_autoptr(Measures) measures = measures_new(game->bitboard);
    g_autoptr(GArray) live = g_array_new(FALSE, FALSE, sizeof(Position));
    Inquiry inquiry = {job, game->bitboard, move_table, measures, .live = live};
    for (const PlygateRule *rule = law->rule; inquiry.printed.count < law->count; rule++)
        inquiry.printed.step[inquiry.printed.count++] = (Step){rule->kind, rule->threshold};
    Orbit orbit;
    for (guint at = 0; move_table_next(move_table, &at, &orbit);)
        g_array_append_vals(live, orbit.image, orbit.count);

    json_put(result->json, "claims", json_array());
    for (const Claim *claim = claims; claim < claims + G_N_ELEMENTS(claims); claim++) {
        g_autoptr(GString) text = g_string_new(NULL);
        g_autoptr(json_t) counts = json_object();
        Finding finding = {CLAIM_HOLDS, text, counts};
        claim->decide(&inquiry, claim->which, &finding);
        report(game->base.rules, claim, &finding, result);
        g_clear_pointer(&finding.game, play_line_free);
    }
    result_say(result,
               "\nThese are the claims as the paper's text gives them. Its author's own code "
               "was not available,\nand may differ from the text.\n");
}
