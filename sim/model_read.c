/* A model file is words and numbers with white space between; docs/reference/formats.md lists them.
 */
#include "line_game.h"
#include "model_reader.h"

#include <errno.h>
#include <string.h>

enum { STATE_FORMAT = 3, CORE_FORMAT = 4, LATEST_FORMAT = 4 };
enum { MOST_ITEMS = 1 << 20, MOST_HEAPS = 1 << 16, MOST_NODES = 1 << 24 };

static void read_lines(Reader *r, PlygateLines *lines, int cells) {
    lines->count = field(r, "lines", 0, MOST_ITEMS);
    lines->line = take(r, lines->count, sizeof *lines->line);
    for (int l = 0; lines->line && !r->cause && l < lines->count; l++) {
        PlygateLine *line = &lines->line[l];
        line->length = number(r, 1, cells);
        line->cells = take(r, line->length, sizeof *line->cells);
        for (int i = 0; line->cells && i < line->length; i++)
            line->cells[i] = number(r, i ? line->cells[i - 1] + 1 : 0, cells - 1);
    }
}

static void read_pattern(Reader *r, PlygatePattern *pattern, int cells) {
    pattern->target = number(r, 0, cells - 1);
    pattern->side = (PlygateSide)number(r, 0, PLYGATE_EITHER);
    pattern->count = number(r, 0, PLYGATE_TESTS * cells);
    pattern->condition = take(r, pattern->count, sizeof *pattern->condition);
    for (int i = 0; pattern->condition && i < pattern->count; i++) {
        pattern->condition[i].cell = number(r, 0, cells - 1);
        pattern->condition[i].test = (PlygateTest)number(r, 0, PLYGATE_TESTS - 1);
    }
}

static void read_rules(Reader *r, PlygateLaw *law) {
    law->count = field(r, "rules", 0, MOST_ITEMS);
    law->rule = take(r, law->count, sizeof *law->rule);
    for (int k = 0; law->rule && !r->cause && k < law->count; k++) {
        PlygateRule *rule = &law->rule[k];
        rule->kind = (PlygateRuleKind)number(r, 0, PLYGATE_ANY);
        rule->threshold = number(r, 0, MOST_ITEMS);
        rule->joins = number(r, 0, 1);
        rule->count = number(r, 0, MOST_ITEMS);
        rule->pattern = take(r, rule->count, sizeof *rule->pattern);
        for (int p = 0; rule->pattern && !r->cause && p < rule->count; p++)
            read_pattern(r, &rule->pattern[p], law->cells);
    }
}

const int *plygate_read_order(Reader *r, int moves) {
    bool seen[PLYGATE_MOST_MOVES] = {false};
    int *order = take(r, moves, sizeof *order);
    if (field(r, "order", 0, MOST_ITEMS) != moves)
        fail(r, "the model's order does not have as many moves as its game");
    for (int i = 0; order && i < moves; i++) {
        order[i] = number(r, 0, moves - 1);
        if (seen[order[i]])
            fail(r, "the model's order has a move twice");
        seen[order[i]] = true;
    }
    return order;
}

/* Children come after their parent, so that every walk ends at a leaf. */
static void read_tree(Reader *r, PlygateSearch *search, int features) {
    search->nodes = field(r, "nodes", 0, features > 0 ? MOST_NODES : 0);
    PlygateNode *node = take(r, search->nodes, sizeof *node);
    search->node = node;
    for (int n = 0; node && !r->cause && n < search->nodes; n++) {
        node[n].feature = number(r, -1, features - 1);
        if (node[n].feature < 0) {
            node[n].yes = number(r, 0, search->moves - 1);
        } else {
            node[n].yes = number(r, n + 1, search->nodes - 1);
            node[n].no = number(r, n + 1, search->nodes - 1);
        }
    }
}

/* `moves` is 0 for a game with too many to search, and `features` for one that takes no tree. */
static void read_search(Reader *r, int moves, int features) {
    if (r->format < 2 || !field(r, "search", 0, 1))
        return;
    if (moves == 0)
        fail(r, "the model's game has too many moves for a search");
    PlygateSearch *search = r->model->search = take(r, 1, sizeof *search);
    if (r->cause || !search)
        return;
    search->plies = field(r, "plies", 0, PLYGATE_MOST_PLIES);
    search->moves = moves;
    search->order = plygate_read_order(r, moves);
    read_tree(r, search, features);
}

static void read_variant(Reader *r, PlygateLineGame *game) {
    int cells = game->cells, turns = game->turns;
    game->cols = field(r, "cols", 1, PLYGATE_MOST_CELLS);
    game->gravity = field(r, "gravity", 0, 1);
    if (game->gravity && cells % game->cols != 0)
        fail(r, "the model's game has gravity, and its cells do not fill whole rows");
    game->misere = field(r, "misere", 0, 1);
    int count = field(r, "mover", 0, cells);
    if (count == 0)
        return;
    if (count != turns)
        fail(r, "the model's game does not have one mover for each turn");
    PlygateSide *mover = take(r, count, sizeof *mover);
    for (int ply = 0; mover && ply < count; ply++)
        mover[ply] = (PlygateSide)number(r, ply ? PLYGATE_SECOND : PLYGATE_FIRST, PLYGATE_FIRST);
    game->mover = mover;
}

static PlygatePromise read_promise(Reader *r) {
    PlygatePromise promise = {.plays = PLYGATE_EITHER};
    if (r->format < 2) {
        promise.guarantee = field(r, "strong", 0, 1) ? PLYGATE_STRONG : PLYGATE_LEGAL;
        return promise;
    }
    promise.guarantee = (PlygateGuarantee)field(r, "guarantee", 0, PLYGATE_FASTEST);
    promise.plays = (PlygateSide)field(r, "plays", 0, PLYGATE_EITHER);
    promise.plies = field(r, "plies", 0, PLYGATE_MOST_PLIES);
    return promise;
}

static void read_start(Reader *r, PlygateLineGame *game) {
    PlygateSide *owner = take(r, game->cells, sizeof *owner);
    bool *opening = take(r, game->cells, sizeof *opening);
    expect(r, "start");
    for (int cell = 0; owner && opening && cell < game->cells; cell++) {
        owner[cell] = (PlygateSide)number(r, 0, PLYGATE_EITHER);
        opening[cell] = number(r, 0, 1);
    }
    game->owner = owner;
    game->opening = opening;
}

static void read_line_game(Reader *r) {
    PlygateModel *model = r->model;
    PlygateLineGame *game = &model->line;
    int cells = game->cells = model->law.cells = number(r, 1, PLYGATE_MOST_CELLS);
    game->turns = field(r, "turns", 0, MOST_ITEMS);
    model->sided = field(r, "sided", 0, 1);
    if (r->format >= 2)
        read_variant(r, game);
    PlygatePromise promise = read_promise(r);
    read_start(r, game);
    for (int side = 0; side < 2; side++) {
        read_lines(r, &model->law.lines[side], cells);
        game->lines[side] = model->law.lines[side];
    }
    read_rules(r, &model->law);
    int moves = plygate_line_moves(game);
    read_search(r, moves, 3 * cells + 1 + moves);
    if (r->cause)
        return;
    /* A search core may be strong in a game that is too large for the judge to solve. */
    if (model->core && promise.guarantee > PLYGATE_WEAK &&
        count_starting_free(game) > PLYGATE_MOST_FREE_CELLS)
        promise.guarantee = PLYGATE_WEAK;
    model->judge = plygate_judge_for(game, promise);
    if (!model->judge)
        fail(r, "the game is too large to solve");
}

/* NULL for Nim. */
static const PlygateMoves *read_amounts(Reader *r) {
    int count = field(r, "moves", 0, PLYGATE_MOST_MOVES);
    PlygateMoves *moves = count > 0 ? take(r, 1, sizeof *moves) : NULL;
    if (!moves)
        return NULL;
    moves->count = count;
    for (int m = 0; m < count; m++)
        moves->amount[m] =
            (uint32_t)number(r, m ? (int)moves->amount[m - 1] + 1 : 1, PLYGATE_LARGEST_MOVE);
    return moves;
}

static void read_heap_game(Reader *r) {
    PlygateModel *model = r->model;
    PlygateHeapGame *game = &model->heap;
    game->heaps = number(r, 1, MOST_HEAPS);
    model->board = take(r, game->heaps, sizeof *model->board);
    game->bits = field(r, "bits", 1, 64);
    game->misere = field(r, "misere", 0, 1);
    game->moves = read_amounts(r);
    read_search(r, plygate_heap_moves(game), 0);
    if (model->core && !model->search)
        fail(r, "the model of a search core's heap game needs a search");
    if (r->cause || !game->moves || model->search)
        return;
    if (game->misere)
        fail(r, "the model of a misere subtraction game needs a search");
    else if ((model->subtraction = take(r, 1, sizeof *model->subtraction)) &&
             !plygate_subtraction_init(model->subtraction, game->moves, (size_t)game->heaps))
        fail(r, "the game's period is too long");
}

static void read_state_game(Reader *r) {
    StateGame *game = &r->model->state;
    game->state_bits = number(r, 1, MOST_STATE_BITS);
    game->move_bits = field(r, "move", 1, MOST_GRAPH_BITS);
    game->promise = read_promise(r);
    if (strcasecmp(word(r), "graph") == 0) {
        plygate_read_graph(r, game);
    } else if (strcasecmp(r->word, "module") == 0) {
        plygate_read_module(r, game);
        if (r->cause)
            return;
        RulesModule *module = game->module;
        read_search(r, module->moves, module->state_bits + module->signals + module->moves);
        module->search = r->model->search;
        if (!module->search)
            fail(r, "the model of a rules module needs a search");
        if (!r->cause && !plygate_module_prepare(module, game->promise.plies))
            fail(r, "out of memory");
    } else {
        fail(r, "the model file names no game");
    }
}

static void read_model(Reader *r) {
    const char *first = word(r);
    if (strcasecmp(first + strspn(first, "\xef\xbb\xbf"), "plygate-model") != 0)
        r->cause = "not a model file; `plygate gen --emit model` writes one";
    r->format = number(r, 1, MOST_ITEMS);
    if (r->format > LATEST_FORMAT)
        fail(r, "the model file was written by a later version of plygate");
    if (r->format == CORE_FORMAT)
        plygate_read_core(r);
    const char *kind = word(r);
    if (r->format >= STATE_FORMAT && strcasecmp(kind, "state") == 0)
        read_state_game(r);
    else if (r->format == STATE_FORMAT)
        fail(r, "the model file has a word out of place");
    else if (strcasecmp(kind, "cells") == 0)
        read_line_game(r);
    else if (strcasecmp(kind, "heaps") == 0)
        read_heap_game(r);
    else
        fail(r, "the model file names no game");
    expect(r, "end");
    if (!r->cause && r->model->core)
        plygate_attach_core(r);
}

/* Closes `file`, which is NULL if it could not be opened. */
static PlygateModel *read_file(FILE *file, const char **cause) {
    if (!file) {
        *cause = strerror(errno);
        return NULL;
    }
    Reader r = {.file = file, .model = calloc(1, sizeof *r.model)};
    if (r.model)
        read_model(&r);
    else
        fail(&r, "out of memory");
    (void)fclose(file);
    *cause = r.cause;
    if (!r.cause)
        return r.model;
    plygate_model_close(r.model);
    return NULL;
}

PlygateModel *plygate_model_open(const char *path, const char **cause) {
    return read_file(fopen(path, "r"), cause);
}

PlygateModel *plygate_model_from_text(const char *text, const char **cause) {
    return read_file(fmemopen((char *)text, strlen(text), "r"), cause);
}

void plygate_model_close(PlygateModel *model) {
    if (!model)
        return;
    plygate_judge_free(model->judge);
    plygate_heap_solver_clear(&model->heap_solver);
    plygate_state_game_clear(&model->state);
    while (model->owned) {
        Allocation *block = model->owned;
        model->owned = block->next;
        free(block);
    }
    free(model);
}
