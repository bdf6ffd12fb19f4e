/* A score is for the side to move. A game that ends at ply p, counting from 0, scores turns - p for
 * its winner and the negative for its loser, so that a sooner win scores more. A draw scores 0. */
#include "line_solver.h"

#include "line_game.h"

#include <assert.h>
#include <stdlib.h>

enum { MOST_TABLE_BITS = 22 };

/* A set of the cells that start free. Bit 0 is the one on the most lines, and so is tried first. */
typedef uint32_t Mask;

/* The stones played so far. `mine` belongs to the side to move. */
typedef struct {
    Mask mine, theirs;
    int ply;
} Stones;

typedef struct {
    Mask mine, theirs;
    bool used;
    int16_t lower, upper; /* bounds on the score */
} Entry;

struct LineSolver {
    const PlygateLineGame *game;
    int turns, count;
    int cell[PLYGATE_MOST_FREE_CELLS];   /* of each bit */
    Mask below[PLYGATE_MOST_FREE_CELLS]; /* what must be taken first, under gravity */
    Mask all, opening;
    int line_count[2];
    Mask *lines[2]; /* by side: what each line that it can still complete lacks at the start */
    int table_bits;
    Entry *table;
};

static void order_cells(LineSolver *solver) {
    const PlygateLineGame *game = solver->game;
    int density[PLYGATE_MOST_CELLS] = {0};
    for (int side = 0; side < 2; side++)
        for (int l = 0; l < game->lines[side].count; l++)
            for (int i = 0; i < game->lines[side].line[l].length; i++)
                density[game->lines[side].line[l].cells[i]]++;
    for (int cell = 0; cell < game->cells; cell++) {
        if (!starts_free(solver->game, cell))
            continue;
        int at = solver->count++;
        for (; at > 0 && density[solver->cell[at - 1]] < density[cell]; at--)
            solver->cell[at] = solver->cell[at - 1];
        solver->cell[at] = cell;
    }
}

static bool mask_lines(LineSolver *solver, PlygateSide side, const Mask *bit_of) {
    const PlygateLines *lines = &solver->game->lines[side];
    solver->lines[side] = calloc(lines->count + 1, sizeof(Mask));
    for (int l = 0; solver->lines[side] && l < lines->count; l++) {
        Mask lacks = 0;
        bool dead = false;
        for (int i = 0; i < lines->line[l].length; i++) {
            lacks |= bit_of[lines->line[l].cells[i]];
            dead |= solver->game->owner[lines->line[l].cells[i]] == opponent(side);
        }
        if (!dead)
            solver->lines[side][solver->line_count[side]++] = lacks;
    }
    return solver->lines[side];
}

LineSolver *plygate_line_solver_new(const PlygateLineGame *game) {
    if (count_starting_free(game) > PLYGATE_MOST_FREE_CELLS)
        return NULL;
    LineSolver *solver = calloc(1, sizeof *solver);
    if (!solver)
        return NULL;
    solver->game = game;
    solver->turns = count_turns(game);
    order_cells(solver);
    Mask bit_of[PLYGATE_MOST_CELLS] = {0};
    for (int bit = 0; bit < solver->count; bit++)
        bit_of[solver->cell[bit]] = (Mask)1 << bit;
    for (int bit = 0; bit < solver->count; bit++) {
        int cell = solver->cell[bit];
        solver->all |= bit_of[cell];
        solver->opening |= game->opening[cell] ? bit_of[cell] : 0;
        while (game->gravity && (cell += game->cols) < game->cells)
            solver->below[bit] |= bit_of[cell];
    }
    /* n cells have fewer than 3^n positions, which is about 2^(3n/2). */
    int bits = 3 * solver->count / 2 + 1;
    solver->table_bits = bits < MOST_TABLE_BITS ? bits : MOST_TABLE_BITS;
    solver->table = calloc((size_t)1 << solver->table_bits, sizeof(Entry));
    if (solver->table && mask_lines(solver, PLYGATE_FIRST, bit_of) &&
        mask_lines(solver, PLYGATE_SECOND, bit_of))
        return solver;
    plygate_line_solver_free(solver);
    return NULL;
}

void plygate_line_solver_free(LineSolver *solver) {
    if (!solver)
        return;
    free(solver->lines[PLYGATE_FIRST]);
    free(solver->lines[PLYGATE_SECOND]);
    free(solver->table);
    free(solver);
}

static Mask lowest(Mask mask) {
    return mask & (0 - mask);
}

static Mask legal_moves(const LineSolver *solver, Stones stones) {
    Mask vacant = solver->all & ~(stones.mine | stones.theirs);
    Mask moves = stones.ply == 0 ? solver->opening : vacant;
    for (Mask left = moves; solver->game->gravity && left; left &= left - 1)
        if (solver->below[__builtin_ctz(left)] & vacant)
            moves ^= lowest(left);
    return moves;
}

typedef struct {
    Mask completing; /* the free cells that would complete one of the side's lines */
    bool has_open_line;
} Threats;

static Threats find_threats(const LineSolver *solver, PlygateSide side, Mask own, Mask other) {
    Threats threats = {0};
    for (int l = 0; l < solver->line_count[side]; l++) {
        Mask lacks = solver->lines[side][l] & ~own;
        bool open = !(lacks & other);
        threats.has_open_line |= open;
        threats.completing |= open && lacks == lowest(lacks) ? lacks : 0;
    }
    return threats;
}

/* Replaces any other position that has the same hash. */
static Entry *find_entry(LineSolver *solver, Stones stones) {
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15); /* Fibonacci hashing */
    uint64_t key = (uint64_t)stones.mine << 32 | stones.theirs;
    Entry *entry = &solver->table[(key ^ key >> 29) * golden_ratio >> (64 - solver->table_bits)];
    if (!entry->used || entry->mine != stones.mine || entry->theirs != stones.theirs)
        *entry = (Entry){.mine = stones.mine,
                         .theirs = stones.theirs,
                         .used = true,
                         .lower = INT16_MIN,
                         .upper = INT16_MAX};
    return entry;
}

static bool position_reaches(LineSolver *solver, Stones stones, int target);

/* Whether a move that completes no line scores `target` or more. */
static bool move_reaches(LineSolver *solver, Stones stones, Mask move, int target) {
    int next = stones.ply + 1;
    if (next == solver->turns)
        return target <= 0;
    if (mover_at(solver->game, next) == mover_at(solver->game, stones.ply))
        return position_reaches(
            solver, (Stones){.mine = stones.mine | move, .theirs = stones.theirs, .ply = next},
            target);
    return !position_reaches(
        solver, (Stones){.mine = stones.theirs, .theirs = stones.mine | move, .ply = next},
        1 - target);
}

/* Whether an unfinished position after the first ply scores `target` or more. */
static bool position_reaches(LineSolver *solver, Stones stones, int target) {
    const PlygateLineGame *game = solver->game;
    int at_once = solver->turns - stones.ply; /* the score of a win by this very move */
    if (target > at_once || target <= -at_once)
        return target <= 0;
    PlygateSide side = mover_at(game, stones.ply);
    Mask moves = legal_moves(solver, stones);
    Threats mine = find_threats(solver, side, stones.mine, stones.theirs);
    if (!game->misere && (moves & mine.completing))
        return true;
    moves &= ~mine.completing;

    /* A win needs an open line: the winner's, or in misere play the loser's. */
    Threats theirs = find_threats(solver, opponent(side), stones.theirs, stones.mine);
    if (!((target > 0) != game->misere ? mine : theirs).has_open_line)
        return target <= 0;

    /* A threat that the opponent can carry out next must be blocked, unless that loss still meets
     * the target. */
    if (!game->misere && (moves & theirs.completing) && target > 1 - at_once && at_once > 1 &&
        mover_at(game, stones.ply + 1) != side)
        moves &= theirs.completing;

    Entry *entry = find_entry(solver, stones);
    if (entry->lower >= target || entry->upper < target)
        return entry->lower >= target;
    while (moves && !move_reaches(solver, stones, lowest(moves), target))
        moves &= moves - 1;
    entry = find_entry(solver, stones); /* the search may have replaced it */
    if (moves)
        entry->lower = (int16_t)target;
    else
        entry->upper = (int16_t)(target - 1);
    assert(entry->lower <= entry->upper);
    return moves != 0;
}

static Mask moves_reaching(LineSolver *solver, Stones stones, Mask moves, int target) {
    PlygateSide side = mover_at(solver->game, stones.ply);
    Mask completing = find_threats(solver, side, stones.mine, stones.theirs).completing;
    int at_once = (solver->turns - stones.ply) * (solver->game->misere ? -1 : 1);
    Mask reaching = at_once >= target ? moves & completing : 0;
    for (Mask left = moves & ~completing; left; left &= left - 1)
        if (move_reaches(solver, stones, lowest(left), target))
            reaching |= lowest(left);
    return reaching;
}

static Stones stones_of(const LineSolver *solver, const PlygatePosition *position) {
    Stones stones = {0};
    for (int bit = 0; bit < solver->count; bit++) {
        stones.mine |= (Mask)position->mine[solver->cell[bit]] << bit;
        stones.theirs |= (Mask)position->theirs[solver->cell[bit]] << bit;
    }
    stones.ply = __builtin_popcount(stones.mine | stones.theirs);
    return stones;
}

int plygate_line_solver_value(LineSolver *solver, const PlygatePosition *position) {
    Stones stones = stones_of(solver, position);
    Mask not_losing = moves_reaching(solver, stones, legal_moves(solver, stones), 0);
    if (!not_losing)
        return -1;
    return moves_reaching(solver, stones, not_losing, 1) ? 1 : 0;
}

void plygate_line_solver_filter(LineSolver *solver, const PlygatePosition *position, bool fastest,
                                bool *allowed) {
    Stones stones = stones_of(solver, position);
    /* Each round raises the target: a draw, a win, and then ever faster wins. */
    Mask best = legal_moves(solver, stones);
    for (int target = 0; target <= 1 || fastest; target++) {
        Mask better = moves_reaching(solver, stones, best, target);
        if (!better)
            break;
        best = better;
    }
    for (int bit = 0; bit < solver->count; bit++)
        allowed[solver->cell[bit]] &= best >> bit & 1;
}
