/* A line game's rules as gates. They are defined on every input, as sim/plygate/search.h says. */
#include "games/line/rules.h"
#include "net/bus.h"

/* A state's bus, taken apart. */
typedef struct {
    Bus mine, theirs, vacant;
    Wire first;  /* the first side is to move; 1 where the core is not told */
    Bus reached; /* bit k: more than k plies have been played. It is as wide as the rules need. */
} Stones;

static Stones split(const Rules *rules, Bus state) {
    int cells = line_rules(rules)->board->cells;
    return (Stones){bus_slice(state, 0, cells), bus_slice(state, cells, cells),
                    bus_slice(state, 2 * cells, cells), state.bit[(size_t)3 * cells],
                    bus_slice(state, 3 * cells + 1, state.width - 3 * cells - 1)};
}

static Bus join(Net *net, Stones stones) {
    Bus state = {0};
    bus_extend(net, &state, stones.mine);
    bus_extend(net, &state, stones.theirs);
    bus_extend(net, &state, stones.vacant);
    bus_push(net, &state, stones.first);
    bus_extend(net, &state, stones.reached);
    return state;
}

static bool ends_early(const Board *board) {
    return board->turns < board_free_cells(board);
}

/* The count in unary, after one more ply if `counts` holds. */
static Bus count_ply(Net *net, Bus reached, Wire counts) {
    Bus after = bus_new(net, reached.width);
    for (int k = 0; k < reached.width; k++)
        after.bit[k] = counts == WIRE_1
                           ? (k ? reached.bit[k - 1] : WIRE_1)
                           : net_or(net, reached.bit[k],
                                    net_and(net, counts, k ? reached.bit[k - 1] : WIRE_1));
    return after;
}

static Bus read_ports(const Rules *rules, Net *net) {
    const LineRules *line = line_rules(rules);
    const Board *board = line->board;
    Stones stones = {.mine = net_input(net, "mine", board->cells)};
    stones.theirs = net_input(net, "theirs", board->cells);
    stones.first = board->sided ? net_input(net, "side", SCALAR).bit[0] : WIRE_1;
    Bus taken = bus_name(net, bus_or(net, stones.mine, stones.theirs), "taken");
    stones.vacant = bus_name(net, bus_not(net, taken), "free");
    stones.reached =
        bus_new(net, ends_early(board) || !board_alternates(board) ? board->turns
                                                                   : board_limits_opening(board));
    for (int place = 0; place < line->places; place++)
        stones.reached = count_ply(net, stones.reached, taken.bit[line->cell[place]]);
    return join(net, stones);
}

/* Whether `own` has all of a line but for one cell, which may be -1. */
static Wire holds(Net *net, const PlygateLine *line, Bus own, int except) {
    Wire members[PLYGATE_MOST_CELLS];
    int count = 0;
    for (int i = 0; i < line->length; i++)
        if (line->cells[i] != except)
            members[count++] = own.bit[line->cells[i]];
    return net_all(net, (Bus){members, count, 0});
}

/* Whether a stone of the mover's on this cell completes a line. */
static Wire completes(const LineRules *line, Net *net, Stones stones, int cell) {
    Wire as[2] = {WIRE_0, WIRE_0};
    for (int side = stones.first == WIRE_1 || !line->board->sided; side < 2; side++) {
        const GPtrArray *through = line->through[side][cell];
        g_autofree Wire *held = g_new(Wire, through->len);
        for (guint l = 0; l < through->len; l++)
            held[l] = holds(net, through->pdata[l], stones.mine, cell);
        as[side] = net_any(net, (Bus){held, (int)through->len, 0});
    }
    return net_mux(net, stones.first, as[PLYGATE_FIRST], as[PLYGATE_SECOND]);
}

/* The cells on which a move may put its stone. Each has a wire that says so if the move has any
 * free cell; so a lone cell's is 1. */
typedef struct {
    int count;
    int cell[PLYGATE_MOST_CELLS];
    Wire here[PLYGATE_MOST_CELLS];
    Wire room; /* it has a free cell */
} Landing;

static void find_landing(const Board *board, Net *net, Bus vacant, Move move, Landing *landing) {
    Wire rising[PLYGATE_MOST_CELLS];
    landing->count = 0;
    for (int cell = board->cells - 1; cell >= 0; cell--)
        if ((Move)(board->gravity ? cell % board->cols : cell) == move) {
            rising[landing->count] = vacant.bit[cell];
            landing->cell[landing->count++] = cell;
        }
    Bus column = {rising, landing->count, 0};
    landing->room = net_any(net, column);
    landing->here[0] = WIRE_1;
    if (landing->count > 1)
        memcpy(landing->here, bus_lowest_bit(net, column).bit, landing->count * sizeof(Wire));
}

/* Whether the stone lands on a cell for which `test` has a wire that is set. */
static Wire lands_on(Net *net, const Landing *landing, const Wire *test) {
    Wire both[PLYGATE_MOST_CELLS];
    for (int k = 0; k < landing->count; k++)
        both[k] = net_and(net, landing->here[k], test[k]);
    return net_any(net, (Bus){both, landing->count, 0});
}

static Wire moves_again(const Board *board, Net *net, Bus reached) {
    Bus plies = {0};
    for (int ply = 0; ply + 1 < board->turns; ply++)
        if (board->mover[ply + 1] == board->mover[ply])
            bus_push(
                net, &plies,
                net_and(net, ply ? reached.bit[ply - 1] : WIRE_1, net_not(net, reached.bit[ply])));
    return net_any(net, plies);
}

static Bus stones_after(const Board *board, Net *net, Stones stones, const Landing *landing,
                        Wire again) {
    Bus grown = {0}, vacant = {0};
    Wire starts_free[PLYGATE_MOST_CELLS];
    bool always_counts = true;
    bus_extend(net, &grown, stones.mine);
    bus_extend(net, &vacant, stones.vacant);
    for (int k = 0; k < landing->count; k++) {
        int cell = landing->cell[k];
        grown.bit[cell] = net_or(net, grown.bit[cell], landing->here[k]);
        vacant.bit[cell] = net_and(net, vacant.bit[cell], net_not(net, landing->here[k]));
        starts_free[k] = board_starts_free(board, cell) ? WIRE_1 : WIRE_0;
        always_counts &= board_starts_free(board, cell);
    }
    Stones after = {stones.theirs, grown, vacant, stones.first};
    if (again != WIRE_0) {
        after.mine = bus_mux(net, again, grown, stones.theirs);
        after.theirs = bus_mux(net, again, stones.theirs, grown);
    }
    if (board->sided)
        after.first = net_xor(net, stones.first, net_not(net, again));
    after.reached = count_ply(net, stones.reached,
                              always_counts ? WIRE_1 : lands_on(net, landing, starts_free));
    return join(net, after);
}

static Transition step(const Rules *rules, Net *net, Bus state, Move move, int plies) {
    const LineRules *line = line_rules(rules);
    const Board *board = line->board;
    Stones stones = split(rules, state);
    Landing landing;
    Wire test[PLYGATE_MOST_CELLS];
    find_landing(board, net, stones.vacant, move, &landing);
    Transition result = {.legal = landing.room};
    if (result.legal == WIRE_0)
        return result;
    if (board_limits_opening(board)) {
        for (int k = 0; k < landing.count; k++)
            test[k] = board->opening[landing.cell[k]] ? WIRE_1 : stones.reached.bit[0];
        result.legal = net_and(net, result.legal, lands_on(net, &landing, test));
    }
    if (plies == 0)
        return result;
    for (int k = 0; k < landing.count; k++)
        test[k] =
            landing.here[k] == WIRE_0 ? WIRE_0 : completes(line, net, stones, landing.cell[k]);
    Wire completed = lands_on(net, &landing, test);
    *(board->misere ? &result.loses : &result.wins) = completed;
    if (ends_early(board))
        result.draws =
            net_and(net, board->turns > 1 ? stones.reached.bit[board->turns - 2] : WIRE_1,
                    net_not(net, completed));
    result.again = moves_again(board, net, stones.reached);
    if (plies > 1)
        result.next = stones_after(board, net, stones, &landing, result.again);
    return result;
}

/* Whether a stone may go on a cell, on a board of any kind. */
static Wire is_playable(const Board *board, Net *net, Bus vacant, int cell) {
    if (!board->gravity || cell + board->cols >= board->cells)
        return vacant.bit[cell];
    return net_and(net, vacant.bit[cell], net_not(net, vacant.bit[cell + board->cols]));
}

/* As if `side` were to move: the initial stones stand, and no line is complete. */
static Wire is_open_for(const Board *board, Net *net, Stones stones, PlygateSide side) {
    Bus right = {0};
    for (PlygateSide owner = PLYGATE_SECOND; owner <= PLYGATE_FIRST; owner++) {
        Bus own = owner == side ? stones.mine : stones.theirs;
        for (int cell = 0; cell < board->cells; cell++)
            if (board->owner[cell] == owner)
                bus_push(net, &right, own.bit[cell]);
        for (int l = 0; l < board->lines[owner].count; l++)
            bus_push(net, &right, net_not(net, holds(net, &board->lines[owner].line[l], own, -1)));
    }
    if (side == PLYGATE_SECOND && stones.reached.width)
        bus_push(net, &right, stones.reached.bit[0]);
    return net_all(net, right);
}

static Wire is_open(const Rules *rules, Net *net, Bus state) {
    const Board *board = line_rules(rules)->board;
    Stones stones = split(rules, state);
    Bus right = {0};
    bus_push(net, &right, bus_is_zero(net, bus_and(net, stones.mine, stones.theirs)));
    for (int cell = 0; board->gravity && cell + board->cols < board->cells; cell++)
        bus_push(net, &right,
                 net_or(net, stones.vacant.bit[cell],
                        net_not(net, stones.vacant.bit[cell + board->cols])));
    if (ends_early(board))
        bus_push(net, &right, net_not(net, stones.reached.bit[board->turns - 1]));
    Wire as_first = is_open_for(board, net, stones, PLYGATE_FIRST);
    Wire as_second = is_open_for(board, net, stones, PLYGATE_SECOND);
    bus_push(net, &right,
             board->sided ? net_mux(net, stones.first, as_first, as_second)
                          : net_or(net, as_first, as_second));
    return net_all(net, right);
}

static Bus features(const Rules *rules, Net *net G_GNUC_UNUSED, Bus state) {
    return bus_slice(state, 0, 3 * line_rules(rules)->board->cells + 1);
}

static void write_ports(const Rules *rules, Net *net, Bus state, Bus chosen,
                        Wire winning G_GNUC_UNUSED) {
    const Board *board = line_rules(rules)->board;
    Bus cells = bus_new(net, board->cells);
    Landing landing;
    for (Move move = 0; move < rules->moves; move++) {
        find_landing(board, net, split(rules, state).vacant, move, &landing);
        for (int k = 0; k < landing.count; k++)
            cells.bit[landing.cell[k]] = net_and(net, chosen.bit[move], landing.here[k]);
    }
    net_output(net, "move", bus_name(net, cells, "move"));
}

static Bus played(const Rules *rules, Net *net, Bus state, Bus outputs) {
    Wire alone = net_not(net, bus_at_least(net, outputs, 2)), test[PLYGATE_MOST_CELLS];
    Bus moves = bus_new(net, (int)rules->moves);
    Landing landing;
    for (Move move = 0; move < rules->moves; move++) {
        find_landing(line_rules(rules)->board, net, split(rules, state).vacant, move, &landing);
        for (int k = 0; k < landing.count; k++)
            test[k] = outputs.bit[landing.cell[k]];
        moves.bit[move] = net_and(net, alone, lands_on(net, &landing, test));
    }
    return moves;
}

static Wire is_safe(const Rules *rules, Net *net, Bus state, Bus outputs) {
    const Board *board = line_rules(rules)->board;
    Bus vacant = split(rules, state).vacant, right = {0};
    for (int cell = 0; cell < board->cells; cell++) {
        Wire playable = is_playable(board, net, vacant, cell);
        bus_push(net, &right, net_or(net, net_not(net, outputs.bit[cell]), playable));
    }
    bus_push(net, &right, net_not(net, bus_at_least(net, outputs, 2)));
    Wire full = bus_is_zero(net, vacant);
    bus_push(net, &right, net_or(net, full, net_any(net, outputs)));
    return net_all(net, right);
}

static void misplays(const Rules *rules, Net *net, Bus state, Bus outputs, Bus by_kind) {
    const Board *board = line_rules(rules)->board;
    Bus vacant = split(rules, state).vacant, occupied = {0}, floating = {0};
    for (int cell = 0; cell < board->cells; cell++) {
        Wire barred = net_not(net, is_playable(board, net, vacant, cell));
        bus_push(net, &occupied, net_and(net, outputs.bit[cell], net_not(net, vacant.bit[cell])));
        bus_push(net, &floating, net_all(net, BUS(outputs.bit[cell], vacant.bit[cell], barred)));
    }
    Wire several = bus_at_least(net, outputs, 2), silent = bus_is_zero(net, outputs);
    Wire alone = net_not(net, several);
    by_kind.bit[MISPLAY_NO_MOVE] = net_and(net, silent, net_any(net, vacant));
    by_kind.bit[MISPLAY_NOT_ONE_HOT] = several;
    by_kind.bit[MISPLAY_OCCUPIED] = net_and(net, alone, net_any(net, occupied));
    by_kind.bit[MISPLAY_FLOATING] = net_and(net, alone, net_any(net, floating));
}

const RulesGates line_gates = {.read = read_ports,
                               .is_open = is_open,
                               .step = step,
                               .features = features,
                               .write = write_ports,
                               .played = played,
                               .is_safe = is_safe,
                               .misplays = misplays};
