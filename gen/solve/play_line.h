/* A line of play: the moves of one game, and the states that it passes through. */
#pragma once

#include "solve/evaluation.h"

typedef struct {
    const Rules *rules;
    GArray *states; /* one more than the moves */
    GArray *moves;  /* of Move */
    bool endless;   /* the last state has occurred before, and so it can go on for ever */
} PlayLine;

PlayLine *play_line_new(const Rules *rules, const uint64_t *start);
void play_line_free(PlayLine *line);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlayLine, play_line_free)

/* Adds the lowest move that leads to `next`. There is one. */
void play_line_extend(PlayLine *line, const uint64_t *next);

static inline guint play_line_length(const PlayLine *line) {
    return line->moves->len;
}

static inline const uint64_t *play_line_state(const PlayLine *line, guint ply) {
    return states_at(line->rules, line->states, ply);
}

static inline Move play_line_move(const PlayLine *line, guint ply) {
    return g_array_index(line->moves, Move, ply);
}

/* "0 4 8 2" */
void play_line_say(const PlayLine *line, GString *text);
json_t *play_line_json(const PlayLine *line);
