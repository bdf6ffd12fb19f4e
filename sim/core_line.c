/* The rules, the score and the pruned search of a line game on a board of any size. */
#include "core_line.h"

#include "line_game.h"
#include "model_reader.h"

#include <assert.h>
#include <string.h>

static bool has(const Places *set, int place) {
    return set->word[place / 64] >> place % 64 & 1;
}

static void add(Places *set, int place, bool member) {
    set->word[place / 64] |= (uint64_t)member << place % 64;
}

static Places both(Places a, Places b) {
    for (int w = 0; w < PLACE_WORDS; w++)
        a.word[w] &= b.word[w];
    return a;
}

static int count(Places set) {
    int total = 0;
    for (int w = 0; w < PLACE_WORDS; w++)
        total += set.word[w] ? __builtin_popcountll(set.word[w]) : 0;
    return total;
}

static Places threats(const LinePosition *at, PlygateSide side) {
    return both(at->completing[side], at->free);
}

/* Records whether the side holds the line, or lacks only one place of it. */
static void examine(LinePosition *at, PlygateSide side, const Places *line) {
    int lacking = -1;
    for (int w = 0; w < PLACE_WORDS; w++) {
        uint64_t rest = line->word[w] & ~at->stones[side].word[w];
        if (rest && (lacking >= 0 || rest & (rest - 1)))
            return;
        lacking = rest ? 64 * w + __builtin_ctzll(rest) : lacking;
    }
    if (lacking < 0)
        at->has_line[side] = true;
    else
        add(&at->completing[side], lacking, true);
}

static void load(void *game, const uint32_t *inputs) {
    CoreLine *line = game;
    size_t cells = line->game->cells;
    LinePosition *at = line->at = line->path;
    bool second = line->sided && !vector_bit(inputs, 2 * cells);
    *at = (LinePosition){.side = second ? PLYGATE_SECOND : PLYGATE_FIRST};
    for (size_t cell = 0; cell < cells; cell++) {
        bool mine = vector_bit(inputs, cell), theirs = vector_bit(inputs, cells + cell);
        add(&at->stones[at->side], line->place[cell], mine);
        add(&at->stones[opponent(at->side)], line->place[cell], theirs);
        add(&at->free, line->place[cell], !mine && !theirs);
        at->ply += (mine || theirs) && starts_free(line->game, (int)cell);
    }
    for (int side = 0; side < 2; side++)
        for (int l = 0; l < line->game->lines[side].count; l++)
            examine(at, (PlygateSide)side, &line->line[side][l]);
}

static bool is_over(void *game, int *value) {
    const CoreLine *line = game;
    const LinePosition *at = line->at;
    *value = at->has_line[opponent(at->side)] ? CORE_LOSS : at->has_line[at->side] ? CORE_WIN : 0;
    *value = line->game->misere ? -*value : *value;
    return *value != 0 || (line->counts_turns ? at->ply >= line->turns : count(at->free) == 0);
}

static int total(const CoreLine *line, PlygateSide side) {
    const LinePosition *at = line->at;
    Places own = threats(at, side);
    int parity = (count(at->free) + (side != at->side)) % 2;
    return count(both(at->stones[side], line->weighty[0])) +
           count(both(at->stones[side], line->weighty[1])) +
           2 * (count(own) + count(both(own, line->falling[parity])));
}

static int score(void *game) {
    const CoreLine *line = game;
    int lead = total(line, line->at->side) - total(line, opponent(line->at->side));
    return line->game->misere ? -lead : lead;
}

/* The move's lowest free place, or -1. */
static int landing(const CoreLine *line, int move) {
    for (int place = move * line->height; place < (move + 1) * line->height; place++)
        if (has(&line->at->free, place))
            return place;
    return -1;
}

static bool is_legal(void *game, int move) {
    const CoreLine *line = game;
    int place = landing(line, move);
    return place >= 0 &&
           (line->at->ply > 0 || !line->limits_opening || line->game->opening[line->cell[place]]);
}

static bool play(void *game, int move) {
    CoreLine *line = game;
    int place = landing(line, move), ply = line->at->ply;
    assert(place >= 0 && line->at < &line->path[CORE_MOST_DEPTH]);
    LinePosition *next = line->at + 1;
    *next = *line->at++;
    PlygateSide side = next->side;
    add(&next->stones[side], place, true);
    next->free.word[place / 64] ^= UINT64_C(1) << place % 64;
    for (int k = line->first[side][place]; k < line->first[side][place + 1]; k++)
        examine(next, side, &line->line[side][line->through[side][k]]);
    bool again =
        ply + 1 < line->turns && mover_at(line->game, ply + 1) == mover_at(line->game, ply);
    next->ply += starts_free(line->game, line->cell[place]);
    next->side = again ? side : opponent(side);
    return again;
}

static void undo(void *game) {
    ((CoreLine *)game)->at--;
}

static void write_move(void *game, int move, bool winning, uint32_t *outputs) {
    const CoreLine *line = game;
    (void)winning;
    if (move >= 0)
        vector_put(outputs, line->cell[landing(line, move)], 1);
}

typedef struct {
    int count;
    uint8_t move[PLYGATE_MOST_CELLS]; /* ascending */
} Moves;

static void push(Moves *moves, int move, bool member) {
    if (member)
        moves->move[moves->count++] = (uint8_t)move;
}

/* Steps 1 to 3 of the pruned search. Returns whether they settle the value. */
static bool find_candidates(const CoreLine *line, Moves *candidates, int *value) {
    const LinePosition *at = line->at;
    Places theirs = threats(at, opponent(at->side));
    Moves playable = {0}, wins = {0}, blocks = {0};
    for (int move = 0; move < line->moves; move++) {
        int place = landing(line, move);
        push(&playable, move, place >= 0);
        push(&wins, move, place >= 0 && has(&at->completing[at->side], place));
        push(&blocks, move, place >= 0 && has(&theirs, place));
    }
    *candidates = wins;
    *value = wins.count > 0 ? CORE_WIN : playable.count > 0 ? CORE_LOSS : 0;
    if (*value != CORE_LOSS)
        return true;
    const Moves *taken = blocks.count > 0 ? &blocks : &playable;
    for (int k = 0; blocks.count < 2 && k < taken->count; k++) {
        int place = landing(line, taken->move[k]);
        push(candidates, taken->move[k], has(&line->top, place) || !has(&theirs, place + 1));
    }
    if (candidates->count > 0)
        return false;
    *candidates = *taken;
    return true;
}

/* A stable sort, by the threats that each move leaves the mover. */
static void rank_moves(CoreLine *line, Moves *moves) {
    int rank[CORE_MOST_RANKED];
    PlygateSide side = line->at->side;
    for (int k = 0; k < moves->count; k++) {
        uint8_t move = moves->move[k];
        play(line, move);
        int own = count(threats(line->at, side)), slot = k;
        undo(line);
        for (; slot > 0 && rank[slot - 1] < own; slot--) {
            rank[slot] = rank[slot - 1];
            moves->move[slot] = moves->move[slot - 1];
        }
        rank[slot] = own;
        moves->move[slot] = move;
    }
}

static int search_pruned(void *game, Pass *pass, int alpha, int beta, int depth) {
    CoreLine *line = game;
    Moves moves;
    int value = 0;
    pass->cycles++;
    pass->nodes++;
    bool settled = find_candidates(line, &moves, &value), root = depth == pass->depth;
    if (root && moves.count > 0)
        pass->choice = moves.move[0];
    if (settled)
        return value;
    if (depth == 0) {
        pass->horizon = true;
        return score(line);
    }
    bool ranked = line->moves <= CORE_MOST_RANKED;
    if (ranked)
        rank_moves(line, &moves);
    for (int k = 0; k < moves.count && alpha < beta && pass->cycles <= pass->budget; k++) {
        pass->cycles += 1 + (ranked && moves.count - k > 1 ? moves.count - k : 0);
        play(line, moves.move[k]);
        value = -search_pruned(line, pass, -beta, -alpha, depth - 1);
        undo(line);
        pass->cycles++;
        if (value > alpha) {
            alpha = value;
            pass->choice = root ? moves.move[k] : pass->choice;
        }
    }
    return alpha;
}

static void number_places(CoreLine *line, const int *order) {
    for (int place = 0; place < line->game->cells; place++) {
        int row = line->height - 1 - place % line->height;
        line->cell[place] = row * line->moves + order[place / line->height];
        line->place[line->cell[place]] = place;
        add(&line->all, place, true);
        add(&line->bottom, place, row == line->height - 1);
        add(&line->top, place, row == 0);
    }
}

static void index_lines(Reader *r, CoreLine *line, int side) {
    const PlygateLines *lines = &line->game->lines[side];
    int length = 0, filled = 0;
    for (int l = 0; l < lines->count; l++)
        length += lines->line[l].length;
    line->line[side] = take(r, lines->count, sizeof *line->line[side]);
    line->through[side] = take(r, length, sizeof *line->through[side]);
    if (r->cause)
        return;
    for (int l = 0; l < lines->count; l++)
        for (int i = 0; i < lines->line[l].length; i++)
            add(&line->line[side][l], line->place[lines->line[l].cells[i]], true);
    for (int place = 0; place < line->game->cells; place++) {
        for (int l = 0; l < lines->count; l++)
            if (has(&line->line[side][l], place))
                line->through[side][filled++] = l;
        line->first[side][place + 1] = filled;
    }
}

static int lines_through(const CoreLine *line, int place) {
    return line->first[0][place + 1] - line->first[0][place] + line->first[1][place + 1] -
           line->first[1][place];
}

/* Returns how many lines the best place lies on, for both sides together. */
static int weigh_places(CoreLine *line, bool by_parity) {
    int most = 0;
    for (int place = 0; place < line->game->cells; place++)
        most = lines_through(line, place) > most ? lines_through(line, place) : most;
    for (int place = 0; place < line->game->cells; place++) {
        int above = line->cell[place] / line->moves;
        add(&line->weighty[0], place, 2 * lines_through(line, place) > most);
        add(&line->weighty[1], place, 4 * lines_through(line, place) > 3 * most);
        add(&line->falling[(above + 1) % 2], place, by_parity);
    }
    return most;
}

static void bundle_lines(Reader *r, CoreLine *line, int most_lines) {
    line->bundles = most_lines > 0 ? (most_lines - 1) / BUNDLE_LINES + 1 : 1;
    line->bundle = take(r, line->game->cells * line->bundles, sizeof *line->bundle);
    for (int place = 0; line->bundle && place < line->game->cells; place++) {
        const int *through = &line->through[0][line->first[0][place]];
        for (int k = 0; k < line->first[0][place + 1] - line->first[0][place]; k++)
            line->bundle[place * line->bundles + k / BUNDLE_LINES][k % BUNDLE_LINES] =
                line->line[0][through[k]].word[0];
    }
}

static bool is_pruned(const CoreLine *line) {
    const PlygateLineGame *game = line->game;
    return !game->misere && !line->counts_turns && !line->limits_opening &&
           game->lines[0].count == game->lines[1].count &&
           memcmp(line->line[0], line->line[1], game->lines[0].count * sizeof(Places)) == 0;
}

#define LINE_RULES load, is_over, score, is_legal, play, undo, write_move

void plygate_core_take_line(Reader *r, Core *core) {
    static const CoreRules general = {LINE_RULES}, pruned = {LINE_RULES, search_pruned},
                           bitboard = {LINE_RULES, plygate_core_bitboard_search};
    const PlygateLineGame *game = &r->model->line;
    CoreLine *line = core->game = take(r, 1, sizeof *line);
    if (core->moves != plygate_line_moves(game) || !core->order)
        fail(r, "the model's search core does not have as many moves as its game");
    if (r->cause || !line)
        return;
    core->input_bits = 2 * game->cells + r->model->sided;
    core->output_bits = game->cells;
    line->game = game;
    line->sided = r->model->sided;
    line->moves = core->moves;
    line->height = game->cells / core->moves;
    line->turns = count_turns(game);
    line->counts_turns = game->mover || line->turns < count_starting_free(game);
    for (int cell = 0; cell < game->cells; cell++)
        line->limits_opening |= starts_free(game, cell) && !game->opening[cell];
    number_places(line, core->order);
    index_lines(r, line, PLYGATE_SECOND);
    index_lines(r, line, PLYGATE_FIRST);
    if (r->cause)
        return;
    core->rules = !is_pruned(line) ? &general : game->cells > 64 ? &pruned : &bitboard;
    int most_lines = weigh_places(line, game->gravity && core->rules != &general);
    if (core->rules == &bitboard)
        bundle_lines(r, line, most_lines / 2);
}
