/* Breadth-first search from the starts, with a state in each lane. */
#include "rules_module.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_ROOM = 1024 };

static uint64_t *words_of(const StateIndex *index, uint32_t vertex) {
    return &index->state[(size_t)vertex * index->words];
}

static State state_of(const StateIndex *index, uint32_t vertex) {
    State state = {0};
    memcpy(state.word, words_of(index, vertex), index->words * sizeof *state.word);
    return state;
}

/* The table has two slots for each vertex that there is room for. */
static uint32_t *find_slot(const StateIndex *index, State state) {
    const uint64_t golden = 0x9e3779b97f4a7c15;
    uint64_t hash = 0;
    for (int w = 0; w < index->words; w++)
        hash = (hash ^ hash >> 32 ^ state.word[w]) * golden;
    for (hash = (hash ^ hash >> 32) * golden >> 32;; hash++) {
        uint32_t *slot = &index->slot[hash & (2 * index->room - 1)];
        if (!*slot ||
            memcmp(words_of(index, *slot - 1), state.word, index->words * sizeof *state.word) == 0)
            return slot;
    }
}

int plygate_state_index_find(const StateIndex *index, State state) {
    return (int)*find_slot(index, state) - 1;
}

static bool grow_vertices(GameGraph *graph, StateIndex *index) {
    if (index->room >= MOST_POSITIONS)
        return false;
    index->room = index->room ? 2 * index->room : FIRST_ROOM;
    Vertex *vertex = realloc(graph->vertex, index->room * sizeof *vertex);
    if (!vertex)
        return false;
    graph->vertex = vertex;
    uint64_t *state = realloc(index->state, index->room * sizeof *state * index->words);
    if (!state)
        return false;
    index->state = state;
    free(index->slot);
    index->slot = calloc(2 * (size_t)index->room, sizeof *index->slot);
    for (uint32_t v = 0; index->slot && v < graph->count; v++)
        *find_slot(index, state_of(index, v)) = v + 1;
    return index->slot != NULL;
}

/* The state's vertex, which may be new; -1 if there is no room. */
static int intern(GameGraph *graph, StateIndex *index, State state) {
    int found = plygate_state_index_find(index, state);
    if (found >= 0 || (graph->count == index->room && !grow_vertices(graph, index)))
        return found;
    *find_slot(index, state) = graph->count + 1;
    memcpy(words_of(index, graph->count), state.word, index->words * sizeof *state.word);
    return (int)graph->count++;
}

static bool add_edge(GameGraph *graph, StateIndex *index, State to) {
    if (graph->edges == index->edge_room) {
        if (index->edge_room >= MOST_EDGES)
            return false;
        index->edge_room = index->edge_room ? 2 * index->edge_room : FIRST_ROOM;
        uint32_t *target = realloc(graph->target, index->edge_room * sizeof *target);
        if (!target)
            return false;
        graph->target = target;
    }
    int vertex = intern(graph, index, to);
    graph->target[graph->edges++] = (uint32_t)vertex;
    return vertex >= 0;
}

/* Expands `count` vertices from `first` on. `next` has room for every move of every lane. */
static bool expand(RulesModule *module, GameGraph *graph, StateIndex *index, uint32_t first,
                   int count, State *next) {
    uint32_t degree[LANES] = {0};
    State states[LANES];
    for (int lane = 0; lane < count; lane++)
        states[lane] = state_of(index, first + lane);
    uint64_t open = plygate_module_load(module, states, count);
    plygate_module_run(module, module->next_cone.of_state);
    for (int move = 0; open && move < module->moves; move++) {
        plygate_module_set_move(module, move);
        plygate_module_run(module, module->legal_cone.of_move);
        uint64_t legal = open & module->lanes[module->legal];
        if (legal)
            plygate_module_run(module, module->next_cone.of_move);
        for (; legal; legal &= legal - 1) {
            int lane = __builtin_ctzll(legal);
            next[lane * module->moves + degree[lane]++] =
                plygate_module_read(module, module->next, lane);
        }
    }
    for (int lane = 0; lane < count; lane++) {
        bool turn = lane_of(module, module->turn, lane);
        bool stuck = open >> lane & 1 && degree[lane] == 0;
        graph->vertex[first + lane] =
            (Vertex){.first = graph->edges,
                     .degree = degree[lane],
                     .turn = turn,
                     .reachable = true,
                     .result = stuck ? won_by(!turn) : result_in(module, lane)};
        for (uint32_t k = 0; k < degree[lane]; k++)
            if (!add_edge(graph, index, next[lane * module->moves + k]))
                return false;
    }
    return true;
}

bool plygate_module_list(RulesModule *module, GameGraph *graph, StateIndex *index) {
    State *next = calloc((size_t)LANES * module->moves, sizeof *next);
    index->words = (module->state_bits + 63) / 64;
    bool fits = next && grow_vertices(graph, index);
    for (int s = 0; fits && s < module->starts; s++)
        fits = intern(graph, index, module->start[s]) >= 0;
    for (uint32_t done = 0; fits && done < graph->count;) {
        int count = graph->count - done < LANES ? (int)(graph->count - done) : LANES;
        fits = expand(module, graph, index, done, count, next);
        done += count;
    }
    free(next);
    return fits;
}
