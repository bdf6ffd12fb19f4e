#include "games/line/rules.h"

#include "base/bits.h"
#include "games/line/law.h"

/* Up to here, whether some stones hold a line is one look in a table of 4 MB. */
enum { MOST_TABULATED_PLACES = 25 };

static CellMask place_bit(int place) {
    return (CellMask)1 << place % WORD_PLACES;
}

static CellMask mine_in(uint64_t word) {
    return (CellMask)(word >> WORD_PLACES);
}

static CellMask taken_in(uint64_t word) {
    return mine_in(word) | (CellMask)word;
}

static int ply_of(const LineRules *line, const uint64_t *state) {
    int ply = 0;
    for (int w = 0; w < line->rules.words; w++)
        ply += bits_count(state[w]);
    return ply;
}

static PlygateSide mover_at(const Board *board, int ply) {
    return ply < PLYGATE_MOST_CELLS ? board->mover[ply] : other_side(board->mover[ply - 1]);
}

PlygateSide line_turn(const Rules *rules, const uint64_t *state) {
    return mover_at(line_rules(rules)->board, ply_of(line_rules(rules), state));
}

PlygateSide line_owner(const Rules *rules, const uint64_t *state, int cell) {
    int place = line_rules(rules)->place[cell];
    if (place < 0)
        return line_rules(rules)->board->owner[cell];
    uint64_t word = state[place / WORD_PLACES];
    if (!(taken_in(word) & place_bit(place)))
        return PLYGATE_EITHER;
    PlygateSide turn = line_turn(rules, state);
    return mine_in(word) & place_bit(place) ? turn : other_side(turn);
}

/* The lowest free place of a column, or -1. Lower cells have higher numbers. */
static int drop_place(const LineRules *line, const uint64_t *state, int column) {
    for (int w = line->rules.words - 1; w >= 0; w--) {
        CellMask vacant = line->column[column][w] & ~taken_in(state[w]);
        if (vacant)
            return w * WORD_PLACES + (WORD_PLACES - 1 - __builtin_clz(vacant));
    }
    return -1;
}

int line_cell_of(const Rules *rules, const uint64_t *state, Move move) {
    const LineRules *line = line_rules(rules);
    if (!line->board->gravity)
        return line_owner(rules, state, (int)move) == PLYGATE_EITHER ? (int)move : -1;
    int place = drop_place(line, state, (int)move);
    return place < 0 ? -1 : line->cell[place];
}

/* `shift` selects the half of each word that holds the side's stones. */
static bool holds_line(const LineRules *line, PlygateSide side, const uint64_t *state, int shift) {
    if (line->has_line[side])
        return bits_test(line->has_line[side], (CellMask)(state[0] >> shift));
    const GArray *lines = line->lines[side];
    for (guint at = 0; at < lines->len; at += line->rules.words) {
        CellMask lacking = 0;
        for (int w = 0; w < line->rules.words; w++)
            lacking |= g_array_index(lines, CellMask, at + w) & ~(CellMask)(state[w] >> shift);
        if (!lacking)
            return true;
    }
    return false;
}

/* Only the side that has just moved can have a line. */
static Status status_at(const LineRules *line, const uint64_t *state, int ply) {
    const Board *board = line->board;
    PlygateSide turn = mover_at(board, ply), last = ply ? board->mover[ply - 1] : turn;
    if (ply && holds_line(line, last, state, last == turn ? WORD_PLACES : 0))
        return (Status){turn, outcome_won_by(board->misere ? other_side(last) : last)};
    return (Status){turn, ply == board->turns ? OUTCOME_DRAW : OUTCOME_OPEN};
}

static void add_move(const LineRules *line, const uint64_t *state, int place, bool again, Move move,
                     Expansion *into) {
    uint64_t *next = expansion_add_move(into, move);
    for (int w = 0; w < line->rules.words; w++)
        next[w] = again ? state[w] : state[w] << WORD_PLACES | state[w] >> WORD_PLACES;
    next[place / WORD_PLACES] |= (uint64_t)place_bit(place) << (again ? WORD_PLACES : 0);
}

static void expand(const Rules *rules, const uint64_t *states, size_t count, Expansion *into) {
    const LineRules *line = line_rules(rules);
    const Board *board = line->board;
    for (const uint64_t *state = states; count > 0; count--, state += rules->words) {
        int ply = ply_of(line, state);
        Status status = status_at(line, state, ply);
        expansion_add_position(into, status);
        if (status.outcome != OUTCOME_OPEN)
            continue;
        bool again = mover_at(board, ply + 1) == status.turn;
        const CellMask *open = ply ? line->all : line->opening;
        for (int column = 0; board->gravity && column < board->cols; column++) {
            int place = drop_place(line, state, column);
            if (place >= 0 && open[place / WORD_PLACES] & place_bit(place))
                add_move(line, state, place, again, (Move)column, into);
        }
        for (int w = 0; !board->gravity && w < rules->words; w++)
            for (CellMask rest = open[w] & ~taken_in(state[w]); rest; rest &= rest - 1) {
                int place = w * WORD_PLACES + mask_first(rest);
                add_move(line, state, place, again, (Move)line->cell[place], into);
            }
    }
}

static GArray *starts(const Rules *rules) {
    return g_array_set_size(rules_new_states(rules), 1);
}

static void images(const Rules *rules, const uint64_t *state, uint64_t *image) {
    const Bitboard *bitboard = line_rules(rules)->bitboard;
    Position position = state_position(state);
    for (int s = 0; s < rules->symmetries; s++)
        image[s] = position_state((Position){bitboard_image(bitboard, s, position.mine),
                                             bitboard_image(bitboard, s, position.theirs)});
}

static void encode(const Rules *rules, const uint64_t *state, uint64_t *inputs) {
    const LineRules *line = line_rules(rules);
    const Board *board = line->board;
    size_t cells = board->cells;
    if (line->places == board->cells && rules->words == 1) {
        inputs[0] = mine_in(state[0]) | (uint64_t)(CellMask)state[0] << cells;
    } else {
        PlygateSide turn = line_turn(rules, state);
        for (size_t cell = 0; cell < cells; cell++) {
            PlygateSide owner = line_owner(rules, state, (int)cell);
            if (owner != PLYGATE_EITHER)
                bits_set(inputs, owner == turn ? cell : cells + cell);
        }
    }
    if (board->sided && line_turn(rules, state) == PLYGATE_FIRST)
        bits_set(inputs, 2 * cells);
}

static Move decode(const Rules *rules, const uint64_t *state, const uint64_t *outputs) {
    const Board *board = line_rules(rules)->board;
    int set = 0, cell = 0;
    for (int w = 0; w < words_for(board->cells); w++) {
        set += bits_count(outputs[w]);
        cell = outputs[w] ? 64 * w + __builtin_ctzll(outputs[w]) : cell;
    }
    if (set != 1)
        return NO_MOVE;
    if (!board->gravity)
        return (Move)cell;
    Move column = (Move)(cell % board->cols);
    return line_cell_of(rules, state, column) == cell ? column : NO_MOVE;
}

static Misplay misplay(const Rules *rules, const uint64_t *state, const uint64_t *outputs) {
    const Board *board = line_rules(rules)->board;
    int set = 0, cell = 0;
    for (int at = 0; at < board->cells; at++)
        if (bits_test(outputs, at)) {
            set++;
            cell = at;
        }
    if (set != 1)
        return set ? MISPLAY_NOT_ONE_HOT : MISPLAY_NO_MOVE;
    if (line_owner(rules, state, cell) != PLYGATE_EITHER)
        return MISPLAY_OCCUPIED;
    return decode(rules, state, outputs) == NO_MOVE ? MISPLAY_FLOATING : MISPLAY_ILLEGAL;
}

static void mark(const Rules *rules, const uint64_t *state, Move move, uint64_t *outputs) {
    bits_set(outputs, line_cell_of(rules, state, move));
}

static void release(Rules *rules) {
    LineRules *line = (LineRules *)rules;
    for (int side = 0; side < 2; side++) {
        g_array_unref(line->lines[side]);
        g_free(line->has_line[side]);
        for (int cell = 0; cell < line->board->cells; cell++)
            g_ptr_array_unref(line->through[side][cell]);
    }
    g_free(line);
}

/* Marks each line, and then every superset, by adding one place at a time. */
static uint64_t *tabulate(const GArray *lines, int places) {
    static const uint64_t without[] = {0x5555555555555555U, 0x3333333333333333U,
                                       0x0F0F0F0F0F0F0F0FU, 0x00FF00FF00FF00FFU,
                                       0x0000FFFF0000FFFFU, 0x00000000FFFFFFFFU};
    const int in_word = G_N_ELEMENTS(without);
    size_t words = words_for((size_t)1 << places);
    uint64_t *table = g_new0(uint64_t, words);
    for (guint l = 0; l < lines->len; l++)
        bits_set(table, g_array_index(lines, CellMask, l));
    for (int place = 0; place < places; place++)
        for (size_t w = 0; w < words; w++)
            table[w] |= place < in_word ? (table[w] & without[place]) << (1 << place)
                                        : table[w & ~((size_t)1 << (place - in_word))];
    return table;
}

static void take_lines(LineRules *line, PlygateSide side) {
    const Board *board = line->board;
    line->lines[side] = g_array_new(FALSE, FALSE, sizeof(CellMask));
    for (int cell = 0; cell < board->cells; cell++)
        line->through[side][cell] = g_ptr_array_new();
    for (int l = 0; l < board->lines[side].count; l++) {
        PlygateLine *members = &board->lines[side].line[l];
        CellMask mask[LINE_MOST_WORDS] = {0};
        for (int i = 0; i < members->length; i++) {
            int place = line->place[members->cells[i]];
            g_ptr_array_add(line->through[side][members->cells[i]], members);
            if (place >= 0)
                mask[place / WORD_PLACES] |= place_bit(place);
        }
        if (!board_line_is_dead(board, side, members))
            g_array_append_vals(line->lines[side], mask, line->rules.words);
    }
    if (line->places <= MOST_TABULATED_PLACES)
        line->has_line[side] = tabulate(line->lines[side], line->places);
}

static int by_weight(gconstpointer a, gconstpointer b, gpointer weight) {
    return ((const int *)weight)[*(const Move *)b] - ((const int *)weight)[*(const Move *)a];
}

/* The moves on the most lines come first, and in misere play last. The sort is stable. */
static void order_moves(LineRules *line) {
    const Board *board = line->board;
    int density[PLYGATE_MOST_CELLS], weight[PLYGATE_MOST_CELLS] = {0};
    lines_density(board->lines, density);
    for (int cell = 0; cell < board->cells; cell++) {
        weight[cell % line->rules.moves] += board->misere ? -density[cell] : density[cell];
        line->preference[cell] = (Move)cell;
    }
    g_qsort_with_data(line->preference, (int)line->rules.moves, sizeof(Move), by_weight, weight);
}

Rules *line_rules_new(const Board *board, const Bitboard *bitboard) {
    static const RulesListing listing = {starts, expand, images, decode, mark, .misplay = misplay};
    static const char *const plain[] = {"mine", "theirs", NULL};
    static const char *const sided[] = {"mine", "theirs", "side", NULL};
    static const char *const outputs[] = {"move", NULL};
    LineRules *line = g_new0(LineRules, 1);
    line->board = board;
    line->bitboard = bitboard;
    for (int cell = 0; cell < board->cells; cell++) {
        int place = line->place[cell] = board_starts_free(board, cell) ? line->places++ : -1;
        if (place < 0)
            continue;
        line->cell[place] = cell;
        line->all[place / WORD_PLACES] |= place_bit(place);
        line->opening[place / WORD_PLACES] |= board->opening[cell] ? place_bit(place) : 0;
        line->column[cell % board->cols][place / WORD_PLACES] |= place_bit(place);
    }
    line->rules =
        (Rules){.title = board->title,
                .words = (line->places + WORD_PLACES - 1) / WORD_PLACES,
                .moves = (Move)(board->gravity ? board->cols : board->cells),
                .symmetries = bitboard ? bitboard->symmetries : 1,
                .preference = line->preference,
                .side_name = {[PLYGATE_FIRST] = "X", [PLYGATE_SECOND] = "O"},
                .safety = board->gravity ? "one cell where a stone may go" : "one free cell",
                .inputs = board->sided ? sided : plain,
                .outputs = outputs,
                .input_bits = 2 * board->cells + board->sided,
                .output_bits = board->cells,
                .encode = encode,
                .transition = line_transition(board),
                .listing = &listing,
                .gates = &line_gates,
                .notation = &line_notation,
                .free = release};
    take_lines(line, PLYGATE_SECOND);
    take_lines(line, PLYGATE_FIRST);
    order_moves(line);
    return &line->rules;
}
