/* Each round expands some of the waiting entries on all processors, and then one thread numbers
 * the states that they lead to. So the numbering is the same on every machine. */
#include "solve/table.h"

#include "base/parallel.h"
#include "solve/budget.h"
#include "solve/state_set.h"

#include <inttypes.h>

enum {
    SHARES = 16,             /* of a round, for the processors to take */
    SHARE_MOVES = 1 << 16,   /* about the most that a share may give */
    LEAST_SHARE = 64,        /* entries */
    PREFETCH_DISTANCE = 16,  /* moves ahead, to hide the cache misses of the hash table */
    PROGRESS_STEP = 1 << 18, /* entries */
};

typedef struct {
    uint32_t start, count; /* its entries */
    Expansion moves;
    GArray *keys, *hashes; /* for each move: the least image of its state, and the hash of that */
} Share;

typedef struct {
    const Rules *rules;
    Table *table;
    StateSet keys; /* the least image of each entry's state */
    uint32_t room; /* for entries */
    size_t edges, edge_room;
    uint64_t budget;    /* in bytes */
    uint64_t positions; /* in the entries so far, as far as is known */
    Share share[SHARES];
} Lister;

static void least_image(const Rules *rules, const uint64_t *state, uint64_t *images,
                        uint64_t *key) {
    const uint64_t *least = state;
    rules->listing->images(rules, state, images);
    for (size_t s = 1; s < (size_t)rules->symmetries; s++)
        if (words_compare(images + s * rules->words, least, rules->words) < 0)
            least = images + s * rules->words;
    words_copy(key, least, rules->words);
}

/* Without symmetry a state is its own key, and is stored once. */
static const uint64_t *entry_state(const Lister *lister, uint32_t entry) {
    return lister->rules->symmetries > 1 ? table_state(lister->table, entry)
                                         : state_set_at(&lister->keys, entry);
}

static const uint64_t *move_key(const Lister *lister, const Share *share, size_t move) {
    return lister->rules->symmetries > 1 ? states_at(lister->rules, share->keys, move)
                                         : expansion_next(&share->moves, move);
}

static void expand_share(void *context, size_t index) {
    Lister *lister = context;
    const Rules *rules = lister->rules;
    Share *share = &lister->share[index];
    g_autofree uint64_t *images = g_new(uint64_t, (size_t)rules->symmetries * rules->words);
    expansion_reset(&share->moves);
    rules->listing->expand(rules, entry_state(lister, share->start), share->count, &share->moves);
    g_assert(share->moves.count == share->count);
    for (uint32_t i = 0; i < share->count; i++) {
        Status status = share->moves.status[i];
        bool live = share->moves.first[i + 1] > share->moves.first[i];
        g_assert(!live || status.outcome == OUTCOME_OPEN);
        if (!live && status.outcome == OUTCOME_OPEN)
            status.outcome = outcome_won_by(other_side(status.turn));
        int size = rules_orbit(rules, entry_state(lister, share->start + i), images);
        lister->table->label[share->start + i] =
            (Label){status.turn & 1U, live, status.outcome & 3U, (uint8_t)(size - 1)};
    }
    g_array_set_size(share->keys, rules->symmetries > 1 ? (guint)share->moves.moves : 0);
    g_array_set_size(share->hashes, (guint)share->moves.moves);
    for (size_t m = 0; m < share->moves.moves; m++) {
        if (rules->symmetries > 1)
            least_image(rules, expansion_next(&share->moves, m), images,
                        states_at(rules, share->keys, m));
        g_array_index(share->hashes, uint32_t, m) =
            words_hash(move_key(lister, share, m), rules->words);
    }
}

static uint32_t enter(Lister *lister, const uint64_t *state, const uint64_t *key, uint32_t hash) {
    Table *table = lister->table;
    size_t words = lister->rules->words;
    uint32_t entry = state_set_add_hashed(&lister->keys, key, hash);
    if (entry < table->entries)
        return entry;
    if (lister->room < lister->keys.room) {
        lister->room = lister->keys.room;
        table->label = g_renew(Label, table->label, lister->room);
        table->first = g_renew(uint32_t, table->first, (size_t)lister->room + 1);
        if (lister->rules->symmetries > 1)
            table->state = g_renew(uint64_t, table->state, lister->room * words);
    }
    if (lister->rules->symmetries > 1)
        words_copy(table->state + entry * words, state, words);
    lister->positions++;
    return table->entries++;
}

static void prefetch(const StateSet *keys, const uint32_t *hash, size_t left) {
    if (left <= (size_t)2 * PREFETCH_DISTANCE)
        return;
    __builtin_prefetch(state_set_home(keys, hash[(size_t)2 * PREFETCH_DISTANCE]));
    uint32_t slot = *state_set_home(keys, hash[PREFETCH_DISTANCE]);
    __builtin_prefetch(state_set_at(keys, slot - (slot > 0)));
}

static size_t edge_room_for(size_t edges) {
    return edges + edges / 8;
}

/* The peak memory of listing and solving, once `more` moves have each led to a new entry. */
static uint64_t bytes_needed(const Lister *lister, size_t more) {
    const Rules *rules = lister->rules;
    uint64_t entries = lister->table->entries + more, room = lister->keys.room;
    uint64_t edges = edge_room_for(lister->edges + more), state = rules_state_bytes(rules);
    const uint64_t word = sizeof(uint32_t);
    while (room < entries)
        room *= 2;
    uint64_t table = room * (state + sizeof(Label) + word) + edges * word;
    uint64_t keys = room * ((rules->symmetries > 1 ? state : 0) + 2 * word);
    /* The ranks; and unless one sweep solves it, the reversed edges and a queue. */
    uint64_t solving = (lister->table->ordered ? entries : 4 * entries + edges) * word;
    return table + MAX(keys, solving);
}

static void enter_share(Lister *lister, const Share *share) {
    Table *table = lister->table;
    const Expansion *moves = &share->moves;
    const uint32_t *hash = (const uint32_t *)(void *)share->hashes->data;
    if (lister->edges + moves->moves > lister->edge_room) {
        lister->edge_room = edge_room_for(lister->edges + moves->moves);
        table->edge = g_renew(uint32_t, table->edge, lister->edge_room);
    }
    for (uint32_t i = 0, from = share->start; i < share->count; i++, from++) {
        for (size_t m = moves->first[i]; m < moves->first[i + 1]; m++) {
            prefetch(&lister->keys, hash + m, moves->moves - m);
            uint32_t to =
                enter(lister, expansion_next(moves, m), move_key(lister, share, m), hash[m]);
            table->edge[lister->edges++] = to;
            table->ordered &= to > from;
        }
        table->first[from + 1] = (uint32_t)lister->edges;
        lister->positions += table->label[from].other_images;
    }
}

static void enter_starts(Lister *lister) {
    const Rules *rules = lister->rules;
    g_autoptr(GArray) starts = rules->listing->starts(rules);
    g_autofree uint64_t *key = g_new0(uint64_t, (size_t)(rules->symmetries + 1) * rules->words);
    g_assert(starts->len > 0);
    for (guint i = 0; i < starts->len; i++) {
        const uint64_t *state = states_at(rules, starts, i);
        words_copy(key, state, rules->words);
        if (rules->symmetries > 1)
            least_image(rules, state, key + rules->words, key);
        enter(lister, state, key, words_hash(key, rules->words));
    }
    g_assert(lister->table->first);
    lister->table->starts = lister->table->entries;
    lister->table->first[0] = 0;
}

/* Moves `waiting` on to the first entry that is not yet expanded. False if the budget is spent. */
static bool run_round(Lister *lister, uint32_t *waiting) {
    uint32_t next = *waiting;
    const Rules *rules = lister->rules;
    uint32_t size = MAX(SHARE_MOVES / rules->moves, LEAST_SHARE), end = lister->table->entries;
    size_t shares = 0;
    for (; shares < SHARES && next < end; next += lister->share[shares++].count) {
        Share *share = &lister->share[shares];
        if (!share->keys)
            *share = (Share){.moves = expansion_new(rules->words),
                             .keys = g_array_new(FALSE, FALSE, (guint)rules_state_bytes(rules)),
                             .hashes = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
        share->start = next;
        share->count = MIN(size, end - next);
    }
    parallel_for(shares, expand_share, lister);
    for (size_t s = 0; s < shares; s++) {
        if (bytes_needed(lister, lister->share[s].moves.moves) > lister->budget)
            return false;
        enter_share(lister, &lister->share[s]);
    }
    *waiting = next;
    return true;
}

static void lister_clear(Lister *lister) {
    for (Share *share = lister->share; share < lister->share + SHARES && share->keys; share++) {
        expansion_clear(&share->moves);
        g_array_unref(share->keys);
        g_array_unref(share->hashes);
    }
    state_set_clear(&lister->keys);
}

Table *table_enumerate(Job *job, const Rules *rules, uint64_t most) {
    g_autoptr(Table) table = g_new(Table, 1);
    *table = (Table){.rules = rules, .ordered = true};
    Lister lister = {.rules = rules,
                     .table = table,
                     .keys = state_set_new(rules->words),
                     .budget = budget_bytes()};
    enter_starts(&lister);
    bool fits = true;
    for (uint32_t next = 0, shown = 0; fits && next < table->entries;) {
        if (job && next >= shown) {
            job_progress(job, "listing the positions: %" PRIu64 " so far", lister.positions);
            shown = next + PROGRESS_STEP;
        }
        fits = run_round(&lister, &next) && lister.positions <= most &&
               lister.edges <= LIST_MOST_MOVES;
    }
    if (rules->symmetries == 1)
        table->state = g_steal_pointer(&lister.keys.state);
    lister_clear(&lister);
    table->rank = fits ? g_new0(uint32_t, table->entries) : NULL;
    return fits ? g_steal_pointer(&table) : NULL;
}
