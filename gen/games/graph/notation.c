/* A graph's positions and moves for a person. A move goes by the name of the node it leads to. */
#include "base/numbers.h"
#include "base/text.h"
#include "games/graph/graph.h"

#include <inttypes.h>

static void say_node(const Graph *graph, uint64_t node, GString *text) {
    g_autofree char *shown = node < graph->nodes ? text_printable(graph->name[node])
                                                 : g_strdup_printf("%" PRIu64 " (none)", node);
    g_string_append(text, shown);
}

static uint32_t moves_at(const Graph *graph, const uint64_t *state) {
    return *state < graph->nodes ? graph_degree(graph, *state) : 0;
}

static void say_move(const Rules *rules, const uint64_t *state, Move move, GString *text) {
    const Graph *graph = graph_of(rules);
    if (move < moves_at(graph, state))
        say_node(graph, graph_target(graph, *state, move), text);
    else
        g_string_append_printf(text, "%u", move);
}

static void draw(const Rules *rules, const uint64_t *state, bool prompting, GString *text) {
    enum { MOST_SHOWN = 100 };
    uint32_t moves = prompting ? moves_at(graph_of(rules), state) : 0;
    g_string_append(text, "        node ");
    say_node(graph_of(rules), *state, text);
    for (Move move = 0; move < MIN(moves, MOST_SHOWN); move++) {
        g_string_append_printf(text, "\n          %u: ", move);
        say_move(rules, state, move, text);
    }
    if (moves > MOST_SHOWN)
        g_string_append_printf(text, "\n          and so on, up to %u", moves - 1);
    g_string_append_c(text, '\n');
}

static json_t *position_json(const Rules *rules, const uint64_t *state) {
    const Graph *graph = graph_of(rules);
    return *state < graph->nodes ? json_string(graph->name[*state])
                                 : json_integer((json_int_t)*state);
}

static json_t *move_json(const Rules *rules, const uint64_t *state, Move move) {
    const Graph *graph = graph_of(rules);
    return move < moves_at(graph, state)
               ? json_string(graph->name[graph_target(graph, *state, move)])
               : json_integer(move);
}

/* A name comes before a number, as nodes may be named by numbers. */
static const char *follow_person(const Rules *rules, const uint64_t *state, const char *typed,
                                 uint64_t *next) {
    const Graph *graph = graph_of(rules);
    g_autofree char *word = g_strstrip(g_strdup(typed));
    uint32_t moves = moves_at(graph, state), named = graph_find(graph, word);
    uint64_t move = 0;
    while (move < moves && graph_target(graph, *state, (Move)move) != named)
        move++;
    if (move == moves && (!moves || !parse_number("", word, 0, moves - 1, &move, NULL)))
        return "Type the name of a node that a move leads to, or the move's number";
    *next = graph_target(graph, *state, (Move)move);
    return NULL;
}

static bool follow_core(const Rules *rules, const uint64_t *state, const uint64_t *outputs,
                        uint64_t *next, GString *text) {
    Move move = rules->listing->decode(rules, state, outputs);
    if (move >= moves_at(graph_of(rules), state))
        return false;
    g_string_append(text, "moves to ");
    say_move(rules, state, move, text);
    *next = graph_target(graph_of(rules), *state, move);
    return true;
}

const RulesNotation graph_notation = {.draw = draw,
                                      .position_json = position_json,
                                      .say_move = say_move,
                                      .move_json = move_json,
                                      .follow_person = follow_person,
                                      .follow_core = follow_core};
