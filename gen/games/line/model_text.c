#include "games/line/model_text.h"

#include "games/search_text.h"

PlygateLineGame board_model(const Board *board) {
    return (PlygateLineGame){.cells = board->cells,
                             .lines = {board->lines[0], board->lines[1]},
                             .owner = board->owner,
                             .opening = board->opening,
                             .turns = board->turns,
                             .cols = board->cols,
                             .gravity = board->gravity,
                             .misere = board->misere,
                             .mover = board_alternates(board) ? NULL : board->mover};
}

static void put_lines(GString *text, const PlygateLines *lines) {
    g_string_append_printf(text, "\nlines %d", lines->count);
    for (int l = 0; l < lines->count; l++) {
        const PlygateLine *line = &lines->line[l];
        g_string_append_printf(text, "\n  %d ", line->length);
        for (int i = 0; i < line->length; i++)
            g_string_append_printf(text, " %d", line->cells[i]);
    }
}

static void put_rule(GString *text, const PlygateRule *rule) {
    g_string_append_printf(text, "\n  %d %d %d %d", rule->kind, rule->threshold, rule->joins,
                           rule->count);
    for (int p = 0; p < rule->count; p++) {
        const PlygatePattern *pattern = &rule->pattern[p];
        g_string_append_printf(text, "\n    %d %d %d", pattern->target, pattern->side,
                               pattern->count);
        for (int i = 0; i < pattern->count; i++)
            g_string_append_printf(text, "  %d %d", pattern->condition[i].cell,
                                   pattern->condition[i].test);
    }
}

GString *line_model_text(const Board *board, PlygatePromise promise, const PlygateLaw *law,
                         const PlygateSearch *search) {
    PlygateLineGame game = board_model(board);
    int movers = game.mover ? game.turns : 0, rules = law ? law->count : 0;
    GString *text = g_string_new("plygate-model 2\n");
    g_string_append_printf(
        text, "cells %d turns %d sided %d cols %d gravity %d misere %d\nmover %d", game.cells,
        game.turns, board->sided, game.cols, game.gravity, game.misere, movers);
    for (int ply = 0; ply < movers; ply++)
        g_string_append_printf(text, "%s%d", ply ? " " : "  ", game.mover[ply]);
    g_string_append_printf(text, "\nguarantee %d plays %d plies %d\nstart", promise.guarantee,
                           promise.plays, promise.plies);
    for (int cell = 0; cell < board->cells; cell++)
        g_string_append_printf(text, "%s%d %d", cell % board->cols ? "  " : "\n  ",
                               board->owner[cell], board->opening[cell]);
    put_lines(text, &board->lines[PLYGATE_SECOND]);
    put_lines(text, &board->lines[PLYGATE_FIRST]);
    g_string_append_printf(text, "\nrules %d", rules);
    for (int r = 0; r < rules; r++)
        put_rule(text, &law->rule[r]);
    put_search(text, search, plygate_line_moves(&game));
    return g_string_append(text, "\nend\n");
}
