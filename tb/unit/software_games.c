#include "unit/software_games.h"

#include "base/bits.h"

static Outcome by_margin(int margin) {
    return margin > 0 ? OUTCOME_FIRST : margin < 0 ? OUTCOME_SECOND : OUTCOME_DRAW;
}

static bool has(uint64_t squares, int square) {
    return squares >> square & 1;
}

static uint64_t taken(const GameState *position) {
    return position->stones[0] | position->stones[1];
}

/* The outputs are {move, valid}. */
static int decode_number(const GameState *position G_GNUC_UNUSED, uint64_t outputs) {
    return outputs & 1 ? (int)(outputs >> 1) : -1;
}

enum { ROWS = 6, COLS = 7, CELLS = ROWS * COLS, LINES = 69 };

static const uint64_t *lines_of_four(void) {
    static const int steps[][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    static uint64_t lines[LINES];
    static int count;
    for (int way = 0; count < LINES; way++)
        for (int cell = 0; cell < CELLS; cell++) {
            int down = steps[way][0], right = steps[way][1], last_col = cell % COLS + 3 * right;
            if (cell / COLS + 3 * down >= ROWS || last_col < 0 || last_col >= COLS)
                continue;
            for (int k = 0; k < 4; k++)
                bits_set(&lines[count], cell + k * (down * COLS + right));
            count++;
        }
    return lines;
}

/* Negative if the column is full. */
static int landing(const GameState *position, int column) {
    int cell = CELLS - COLS + column;
    while (cell >= 0 && has(taken(position), cell))
        cell -= COLS;
    return cell;
}

static bool connect4_play(GameState *position, int move) {
    int cell = landing(position, move);
    if (cell < 0)
        return false;
    bits_set(&position->stones[position->turn], cell);
    position->turn = !position->turn;
    return true;
}

static Outcome connect4_outcome(const GameState *position) {
    const uint64_t *lines = lines_of_four();
    int moved = !position->turn;
    for (int k = 0; k < LINES; k++)
        if ((lines[k] & ~position->stones[moved]) == 0)
            return win_for(moved);
    return bits_count(taken(position)) == CELLS ? OUTCOME_DRAW : OUTCOME_OPEN;
}

/* A line in which only one side has stones counts 1, 4 or 16 for one, two or three of them. */
static int connect4_score(const GameState *position) {
    static const int worth[] = {0, 1, 4, 16, 0};
    const uint64_t *lines = lines_of_four();
    int score = 0;
    for (int k = 0; k < LINES; k++) {
        uint64_t first = lines[k] & position->stones[0], second = lines[k] & position->stones[1];
        if (!first != !second)
            score += first ? worth[bits_count(first)] : -worth[bits_count(second)];
    }
    return score;
}

static void connect4_encode(const GameState *position, uint64_t inputs[INPUT_WORDS]) {
    uint64_t theirs = position->stones[!position->turn];
    inputs[0] = position->stones[position->turn] | theirs << CELLS;
    inputs[1] = theirs >> (64 - CELLS);
}

static int connect4_decode(const GameState *position, uint64_t outputs) {
    for (int column = 0; column < COLS; column++) {
        int cell = landing(position, column);
        if (cell >= 0 && outputs == UINT64_C(1) << cell)
            return column;
    }
    return -1;
}

const SoftwareGame software_connect4 = {
    .name = "connect4",
    .moves = COLS,
    .order = (const int[]){3, 2, 4, 1, 5, 0, 6},
    .play = connect4_play,
    .outcome = connect4_outcome,
    .score = connect4_score,
    .encode = connect4_encode,
    .decode = connect4_decode,
};

enum { HOUSES = 6, SIDE = HOUSES + 1, PIT_BITS = 6 };

static bool kalah_play(GameState *position, int move) {
    uint8_t *pit = position->pit;
    int base = SIDE * position->turn, store = base + HOUSES, at = base + move;
    int seeds = pit[at];
    if (seeds == 0)
        return false;
    for (pit[at] = 0; seeds > 0; seeds--) {
        do
            at = (at + 1) % KALAH_PITS;
        while (at == (store + SIDE) % KALAH_PITS);
        pit[at]++;
    }
    if (at >= base && at < store && pit[at] == 1 && pit[2 * HOUSES - at] > 0) {
        pit[store] = (uint8_t)(pit[store] + 1 + pit[2 * HOUSES - at]);
        pit[at] = pit[2 * HOUSES - at] = 0;
    }
    if (at != store)
        position->turn = !position->turn;
    return true;
}

static int kalah_score(const GameState *position) {
    return position->pit[HOUSES] - position->pit[SIDE + HOUSES];
}

static Outcome kalah_outcome(const GameState *position) {
    int first = 0, second = 0;
    for (int house = 0; house < HOUSES; house++) {
        first += position->pit[house];
        second += position->pit[SIDE + house];
    }
    return first && second ? OUTCOME_OPEN : by_margin(kalah_score(position) + first - second);
}

static void kalah_encode(const GameState *position, uint64_t inputs[INPUT_WORDS]) {
    for (int bit = 0; bit < KALAH_PITS * PIT_BITS; bit++)
        bits_put_field(inputs, bit, 1, has(position->pit[bit / PIT_BITS], bit % PIT_BITS));
    bits_put_field(inputs, (size_t)KALAH_PITS * PIT_BITS, 1, position->turn);
}

const SoftwareGame software_kalah = {
    .name = "kalah",
    .moves = HOUSES,
    .start = {.pit = {4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0}},
    .play = kalah_play,
    .outcome = kalah_outcome,
    .score = kalah_score,
    .encode = kalah_encode,
    .decode = decode_number,
};

enum { SIZE = 8, SQUARES = SIZE * SIZE, PASS = 27 };

static bool has_disc(uint64_t discs, int row, int col) {
    return row >= 0 && row < SIZE && col >= 0 && col < SIZE && has(discs, SIZE * row + col);
}

static uint64_t flipped_by(const GameState *position, int square) {
    uint64_t flipped = 0;
    for (int way = 0; way < 9 && !has(taken(position), square); way++) {
        int down = way / 3 - 1, right = way % 3 - 1;
        int row = square / SIZE + down, col = square % SIZE + right;
        uint64_t run = 0;
        for (; has_disc(position->stones[!position->turn], row, col); row += down, col += right)
            bits_set(&run, SIZE * row + col);
        if (has_disc(position->stones[position->turn], row, col))
            flipped |= run;
    }
    return flipped;
}

static bool must_pass(const GameState *position) {
    for (int square = 0; square < SQUARES; square++)
        if (flipped_by(position, square))
            return false;
    return true;
}

static bool othello_play(GameState *position, int move) {
    uint64_t flipped = flipped_by(position, move);
    if (move == PASS ? !must_pass(position) : !flipped)
        return false;
    position->passed = move == PASS;
    position->stones[position->turn] |= flipped | (uint64_t)(move != PASS) << move;
    position->turn = !position->turn;
    position->stones[position->turn] &= ~flipped;
    return true;
}

static int disc_margin(const GameState *position) {
    return bits_count(position->stones[0]) - bits_count(position->stones[1]);
}

static Outcome othello_outcome(const GameState *position) {
    bool over = taken(position) == UINT64_MAX || (position->passed && must_pass(position));
    return over ? by_margin(disc_margin(position)) : OUTCOME_OPEN;
}

static int owner(const GameState *position, int square) {
    return has(position->stones[0], square) - has(position->stones[1], square);
}

static int othello_score(const GameState *position) {
    static const int corner[] = {0, 7, 56, 63}, diagonal[] = {9, 14, 49, 54};
    int score = disc_margin(position);
    for (int k = 0; k < 4; k++)
        score += has(taken(position), corner[k]) ? 16 * owner(position, corner[k])
                                                 : -8 * owner(position, diagonal[k]);
    return score;
}

static void othello_encode(const GameState *position, uint64_t inputs[INPUT_WORDS]) {
    inputs[0] = position->stones[0];
    inputs[1] = position->stones[1];
    inputs[2] = (uint64_t)position->turn << 1 | position->passed;
}

const SoftwareGame software_othello = {
    .name = "othello",
    .moves = SQUARES,
    .start = {.stones = {0x0000000810000000, 0x0000001008000000}},
    .play = othello_play,
    .outcome = othello_outcome,
    .score = othello_score,
    .encode = othello_encode,
    .decode = decode_number,
};
