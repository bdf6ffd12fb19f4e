#include "solve/record.h"

#include "base/bits.h"
#include "solve/table.h"

#define UNREACHED UINT32_MAX

static GArray *restricted_starts(const Rules *restricted) {
    return g_array_ref(((const Record *)restricted)->starts);
}

static void free_expansion(gpointer expansion) {
    expansion_clear(expansion);
    g_free(expansion);
}

static bool is_players_turn(const Record *record, const Expansion *all, size_t position) {
    return all->status[position].turn == record->side &&
           all->first[position + 1] > all->first[position];
}

/* The player's moves, at those of the states where it has to make one. */
static Move *ask_player(const Record *record, const uint64_t *states, const Expansion *all) {
    size_t words = record->rules->words, asked = 0;
    g_autofree uint64_t *faced = g_new(uint64_t, all->count * words);
    for (size_t i = 0; i < all->count; i++)
        if (is_players_turn(record, all, i))
            words_copy(faced + asked++ * words, states + i * words, words);
    Move *chosen = g_new0(Move, all->count);
    if (asked)
        record->player.choose(record->player.self, faced, chosen, asked);
    return chosen;
}

static void restricted_expand(const Rules *restricted, const uint64_t *states, size_t count,
                              Expansion *into) {
    const Record *record = (const Record *)restricted;
    if (!into->scratch) {
        Expansion fresh = expansion_new(restricted->words);
        into->scratch = g_memdup2(&fresh, sizeof fresh);
        into->free_scratch = free_expansion;
    }
    Expansion *all = into->scratch;
    expansion_reset(all);
    record->rules->listing->expand(record->rules, states, count, all);
    g_autofree Move *chosen = ask_player(record, states, all);
    for (size_t i = 0, asked = 0; i < count; i++) {
        bool fixed = is_players_turn(record, all, i);
        Move move = fixed ? chosen[asked++] : NO_MOVE;
        expansion_add_position(into, all->status[i]);
        for (size_t m = all->first[i]; m < all->first[i + 1]; m++)
            if (!fixed || all->move[m] == move)
                words_copy(expansion_add_move(into, all->move[m]), expansion_next(all, m),
                           restricted->words);
    }
}

static json_t *restricted_position(const Rules *restricted, const uint64_t *state) {
    const Rules *rules = ((const Record *)restricted)->rules;
    return rules->notation->position_json(rules, state);
}

Record *record_games(const Rules *rules, Player player, PlygateSide side, GArray *starts) {
    static const RulesListing listing = {.starts = restricted_starts, .expand = restricted_expand};
    static const RulesNotation notation = {.position_json = restricted_position};
    g_autoptr(Record) record = g_new(Record, 1);
    *record = (Record){.restricted = {.title = "the core's games",
                                      .words = rules->words,
                                      .moves = rules->moves,
                                      .symmetries = 1,
                                      .listing = &listing,
                                      .notation = &notation},
                       .rules = rules,
                       .player = player,
                       .side = side,
                       .starts = starts ? g_array_ref(starts) : rules->listing->starts(rules)};
    uint64_t most = (uint64_t)record->starts->len + RECORD_MOST_POSITIONS;
    if (!(record->table = table_enumerate(NULL, &record->restricted, most)))
        return NULL;
    g_assert(record->table->starts == record->starts->len);
    solve_table(record->table);
    return g_steal_pointer(&record);
}

void record_free(Record *record) {
    g_clear_pointer(&record->table, table_free);
    g_array_unref(record->starts);
    g_free(record);
}

Value record_value(const Record *record, uint32_t start) {
    g_assert(start < record->table->starts);
    return table_value(record->table, start, record->side);
}

GArray *record_turns(const Record *record) {
    const Table *table = record->table;
    GArray *states = rules_new_states(record->rules);
    for (uint32_t entry = 0; entry < table->entries; entry++)
        if (table_turn(table, entry) == record->side && (table->label[entry].live || entry == 0))
            g_array_append_vals(states, table_state(table, entry), 1);
    return states;
}

/* Counts the games through each position, so the time depends on positions and not on games. */
bool record_count(const Record *record, uint64_t games[VALUES]) {
    const Table *table = record->table;
    g_autofree uint32_t *order = table_topological_order(table);
    g_autofree uint64_t *through = g_new0(uint64_t, table->entries);
    uint64_t all = 0;
    memset(games, 0, VALUES * sizeof *games);
    for (uint32_t start = 0; start < table->starts; start++)
        through[start] = 1;
    for (uint32_t at = 0; order && at < table->entries; at++) {
        uint32_t entry = order[at];
        if (!table->label[entry].live) {
            games[table_value(table, entry, record->side)] += through[entry];
            if ((all += through[entry]) > INT64_MAX)
                return false;
        }
        for (uint32_t e = table->first[entry]; e < table->first[entry + 1]; e++)
            if ((through[table->edge[e]] += through[entry]) > INT64_MAX)
                return false;
    }
    return order != NULL;
}

json_t *record_json(const Record *record) {
    uint64_t games[VALUES];
    if (!record || !record_count(record, games))
        return json_pack("{s:n, s:n, s:n, s:n}", "games", "wins", "draws", "losses");
    uint64_t all = games[VALUE_WON] + games[VALUE_DRAWN] + games[VALUE_LOST];
    return json_pack("{s:I, s:I, s:I, s:I}", "games", (json_int_t)all, "wins",
                     (json_int_t)games[VALUE_WON], "draws", (json_int_t)games[VALUE_DRAWN],
                     "losses", (json_int_t)games[VALUE_LOST]);
}

static int by_state(gconstpointer a, gconstpointer b, gpointer data) {
    const Table *table = data;
    return words_compare(table_state(table, *(const uint32_t *)a),
                         table_state(table, *(const uint32_t *)b), table->rules->words);
}

/* Breadth-first search for an end that is worth `ending`; UNREACHED if there is none. Each ply is
 * taken in the order of its states, which decides among games of equal length. */
static uint32_t nearest_end(const Record *record, uint32_t start, Value ending, uint32_t *parent) {
    const Table *table = record->table;
    g_autofree uint32_t *queue = g_new(uint32_t, table->entries);
    queue[0] = parent[start] = start;
    for (uint32_t from = 0, to = 1, queued = 1; from < to; from = to, to = queued) {
        for (uint32_t at = from; at < to; at++)
            if (!table->label[queue[at]].live &&
                table_value(table, queue[at], record->side) == ending)
                return queue[at];
        g_qsort_with_data(queue + from, (int)(to - from), sizeof *queue, by_state, (gpointer)table);
        for (uint32_t at = from; at < to; at++)
            for (uint32_t e = table->first[queue[at]]; e < table->first[queue[at] + 1]; e++)
                if (parent[table->edge[e]] == UNREACHED) {
                    parent[table->edge[e]] = queue[at];
                    queue[queued++] = table->edge[e];
                }
    }
    return UNREACHED;
}

/* From a drawn start without a drawn end in reach, keeping to the draws has to repeat. */
static void extend_for_ever(const Table *table, uint32_t entry, PlayLine *line) {
    g_autofree bool *met = g_new0(bool, table->entries);
    for (line->endless = true; !met[entry];) {
        met[entry] = true;
        uint32_t e = table->first[entry];
        while (table->label[table->edge[e]].outcome != OUTCOME_DRAW)
            e++;
        entry = table->edge[e];
        play_line_extend(line, table_state(table, entry));
    }
}

PlayLine *record_worst_game(const Record *record, uint32_t start) {
    const Table *table = record->table;
    g_autofree uint32_t *parent = g_new(uint32_t, table->entries);
    memset(parent, 0xff, table->entries * sizeof *parent);
    uint32_t end = nearest_end(record, start, record_value(record, start), parent);
    PlayLine *line = play_line_new(record->rules, table_state(table, start));
    if (end == UNREACHED) {
        extend_for_ever(table, start, line);
        return line;
    }
    g_autoptr(GArray) backwards = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (; end != start; end = parent[end])
        g_array_append_val(backwards, end);
    for (guint left = backwards->len; left > 0; left--)
        play_line_extend(line, table_state(table, g_array_index(backwards, uint32_t, left - 1)));
    return line;
}
