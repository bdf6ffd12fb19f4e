#include "games/line/class.h"
#include "games/line/model_text.h"
#include "games/line/words.h"

void line_read_position(const PortValues *values, PlygatePosition *position) {
    const Port *mine = net_find_port(values->net, "mine");
    const Port *theirs = net_find_port(values->net, "theirs");
    for (int cell = 0; cell < mine->bus.width; cell++) {
        position->mine[cell] = values_bit(values, mine, cell);
        position->theirs[cell] = values_bit(values, theirs, cell);
    }
    position->side = net_find_port(values->net, "side") ? (PlygateSide)values_get(values, "side")
                                                        : PLYGATE_FIRST;
}

static void put_stone(PortValues *values, bool mine, int cell) {
    values_set_bit(values, net_find_port(values->net, mine ? "mine" : "theirs"), cell, true);
}

/* A few lines, each nearly full, which give wins and forks on a large board. */
static void sample_lines(const Board *board, GRand *random, PortValues *values) {
    bool mine = g_rand_boolean(random);
    const PlygateLines *lines = &board->lines[g_rand_boolean(random)];
    for (int left = g_rand_int_range(random, 1, 6); lines->count && left > 0; left--) {
        const PlygateLine *line = &lines->line[g_rand_int_range(random, 0, lines->count)];
        int gap = g_rand_int_range(random, 0, line->length);
        int other_gap = g_rand_int_range(random, 0, line->length);
        for (int i = 0; i < line->length; i++)
            if (i != gap && i != other_gap)
                put_stone(values, mine, line->cells[i]);
    }
}

/* First the four boards on which every cell is alike, and then one sample in four. */
bool line_sample(const Contract *contract, const Sampling *sampling, PortValues *values) {
    const Board *board = line_game(contract)->board;
    if (sampling->index >= 4 && sampling->index % 4 != 1)
        return false;
    if (sampling->index >= 4)
        sample_lines(board, sampling->random, values);
    for (int cell = 0; sampling->index < 4 && cell < board->cells; cell++)
        for (int mine = 0; mine < 2; mine++)
            if (sampling->index >> !mine & 1)
                put_stone(values, mine, cell);
    if (board->sided)
        values_set(values, "side", g_rand_boolean(sampling->random));
    return true;
}

static PlygatePromise model_promise(Promise promise) {
    G_STATIC_ASSERT((int)GUARANTEE_FASTEST == (int)PLYGATE_FASTEST);
    return (PlygatePromise){(PlygateGuarantee)promise.guarantee, promise.plays, promise.plies};
}

GString *line_model_file(const Contract *contract) {
    const Policy *policy = contract_policy(contract);
    PlygateSearch search = policy ? policy_search(policy) : (PlygateSearch){0};
    return line_model_text(line_game(contract)->board, model_promise(contract->promise),
                           line_law(contract), policy ? &search : NULL);
}

static bool mark_allowed(const Contract *contract, PlygatePosition *position, PortValues *values) {
    const LineGame *line = line_game(contract);
    if (!*line->judge &&
        !(*line->judge = plygate_judge_for(&line->model, model_promise(contract->promise))))
        abort_out_of_memory();
    const Port *move = net_find_port(values->net, "move");
    bool allowed[PLYGATE_MOST_CELLS];
    position->side = line->board->sided ? position->side : PLYGATE_EITHER;
    bool live = plygate_judge_moves(*line->judge, position, allowed);
    for (int cell = 0; cell < line->board->cells; cell++)
        values_set_bit(values, move, cell, allowed[cell]);
    return live || !contract->live_only;
}

bool line_answer(const Contract *contract, PortValues *values) {
    const Policy *policy = contract_policy(contract);
    PlygatePosition position;
    line_read_position(values, &position);
    if (contract->any_good_move)
        return mark_allowed(contract, &position, values);
    PlygateSearch search = policy ? policy_search(policy) : (PlygateSearch){0};
    int cell = policy ? plygate_line_search(&line_game(contract)->model, &search, &position)
                      : plygate_line_move(line_law(contract), &position);
    if (cell >= 0)
        values_set_bit(values, net_find_port(values->net, "move"), cell, true);
    return true;
}

bool line_accepts(const Contract *contract G_GNUC_UNUSED, const PortValues *got,
                  const PortValues *expected) {
    int moves = 0, allowed = 0;
    for (int w = 0; w < got->count[PORT_OUTPUT]; w++) {
        if (got->words[PORT_OUTPUT][w] & ~expected->words[PORT_OUTPUT][w])
            return false;
        moves += __builtin_popcount(got->words[PORT_OUTPUT][w]);
        allowed += __builtin_popcount(expected->words[PORT_OUTPUT][w]);
    }
    return moves == MIN(allowed, 1);
}

void line_condition(const Contract *contract G_GNUC_UNUSED, const Cases *cases G_GNUC_UNUSED,
                    GString *declarations G_GNUC_UNUSED, GString *expression) {
    g_string_append(expression, "(move & ~case_move) == 0 && (move & (move - 1'b1)) == 0 &&\n"
                                "                 (move != 0) == (case_move != 0)");
}

static void show_move(const Board *board, const PortValues *values, GString *text) {
    int cells[PLYGATE_MOST_CELLS], count = 0;
    for (int cell = 0; cell < board->cells; cell++)
        if (values_bit(values, net_find_port(values->net, "move"), cell))
            cells[count++] = cell;
    g_string_append(text, count ? "plays " : "no move");
    say_cells(text, board, cells, count, "and");
    g_string_append_c(text, '\n');
}

void line_show(const Contract *contract, const PortValues *values, PortKind kind, GString *text) {
    static const char *const stones[] = {".", "M", "T", "B"};
    const Board *board = line_game(contract)->board;
    if (kind == PORT_OUTPUT) {
        show_move(board, values, text);
        return;
    }
    PlygatePosition position = {0};
    const char *marks[PLYGATE_MOST_CELLS];
    bool overlap = false;
    line_read_position(values, &position);
    for (int cell = 0; cell < board->cells; cell++) {
        marks[cell] = stones[position.mine[cell] + 2 * position.theirs[cell]];
        overlap |= position.mine[cell] && position.theirs[cell];
    }
    g_string_append_printf(text, "board (M mine, T theirs%s)", overlap ? ", B both" : "");
    if (board->sided)
        g_string_append_printf(text, ", %s side to move", side_names[position.side]);
    g_string_append(text, ":\n");
    say_grid(text, board, marks);
}

size_t line_most_samples(const Contract *contract) {
    enum { STEPS = 1 << 29, STEPS_A_MOVE = 8 };
    const Board *board = line_game(contract)->board;
    const PlygateLaw *law = line_law(contract);
    const Policy *policy = contract_policy(contract);
    double steps = 4.0 * MAX(board->lines[0].count, board->lines[1].count);
    for (int r = 0; law && r < law->count; r++)
        steps += law->rule[r].count + board->cells;
    if (contract->any_good_move)
        steps *= MAX(board->cells / 8, 1);
    /* On average half the cells are free. */
    double searched = STEPS_A_MOVE;
    for (int ply = 0; ply < MAX(policy ? policy->plies : 0, contract->promise.plies); ply++)
        searched *= board->gravity ? board->cols : MAX(board->cells / 2 - ply, 1);
    return (size_t)(STEPS / (steps + searched)) + 1;
}
