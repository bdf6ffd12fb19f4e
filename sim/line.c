#include "plygate/law.h"

#include <string.h>

typedef struct {
    const PlygateLaw *law;
    const PlygatePosition *position;
} Context;

static bool is_free(const Context *context, int cell) {
    return !context->position->mine[cell] && !context->position->theirs[cell];
}

static const PlygateLines *lines_of(const Context *context, bool me) {
    return &context->law->lines[(context->position->side == PLYGATE_FIRST) == me];
}

/* Whether a player lacks exactly `count` cells of a line, all free; and if so, which. */
static bool lacks(const Context *context, bool me, const PlygateLine *line, int count,
                  int *lacking) {
    const bool *own = me ? context->position->mine : context->position->theirs;
    int found = 0;
    for (int i = 0; i < line->length; i++) {
        int cell = line->cells[i];
        if (own[cell])
            continue;
        if (found == count || !is_free(context, cell))
            return false;
        lacking[found++] = cell;
    }
    return found == count;
}

static void propose_wins(const Context *context, bool me, int threshold, bool *proposed) {
    int completed[PLYGATE_MOST_CELLS];
    memset(completed, 0, context->law->cells * sizeof(int));
    const PlygateLines *lines = lines_of(context, me);
    for (int l = 0, cell = 0; l < lines->count; l++)
        if (lacks(context, me, &lines->line[l], 1, &cell) && ++completed[cell] >= threshold)
            proposed[cell] = true;
}

/* Proposes each cell that threatens `threshold` different cells, not counting those `excluded`. */
static void propose_threats(const Context *context, bool me, int threshold, const bool *excluded,
                            bool *proposed) {
    int cells = context->law->cells;
    int targets[PLYGATE_MOST_CELLS];
    bool seen[PLYGATE_MOST_CELLS * PLYGATE_MOST_CELLS];
    memset(targets, 0, cells * sizeof(int));
    memset(seen, 0, (size_t)cells * cells);
    const PlygateLines *lines = lines_of(context, me);
    for (int l = 0; l < lines->count; l++) {
        int pair[2];
        if (!lacks(context, me, &lines->line[l], 2, pair) || seen[pair[0] * cells + pair[1]])
            continue;
        seen[pair[0] * cells + pair[1]] = true;
        for (int end = 0; end < 2; end++)
            if (!(excluded && excluded[pair[1 - end]]) && ++targets[pair[end]] >= threshold)
                proposed[pair[end]] = true;
    }
}

static void propose_forcing(const Context *context, int threshold, bool *proposed) {
    bool forks[PLYGATE_MOST_CELLS] = {false}, forcing[PLYGATE_MOST_CELLS] = {false};
    propose_threats(context, false, threshold, NULL, forks);
    propose_threats(context, true, 1, forks, forcing);
    int fork_count = 0, forcing_count = 0, both_count = 0;
    for (int cell = 0; cell < context->law->cells; cell++) {
        fork_count += forks[cell];
        forcing_count += forcing[cell];
        both_count += forks[cell] && forcing[cell];
    }
    for (int cell = 0; cell < context->law->cells; cell++) {
        if (fork_count < 2 || forcing_count == 0)
            proposed[cell] |= forks[cell];
        else
            proposed[cell] |= forcing[cell] && (forks[cell] || both_count == 0);
    }
}

static bool passes(const Context *context, PlygateCondition condition) {
    switch (condition.test) {
    case PLYGATE_MINE:
        return context->position->mine[condition.cell];
    case PLYGATE_THEIRS:
        return context->position->theirs[condition.cell];
    case PLYGATE_NOT_MINE:
        return !context->position->mine[condition.cell];
    case PLYGATE_NOT_THEIRS:
        return !context->position->theirs[condition.cell];
    default:
        return is_free(context, condition.cell) == (condition.test == PLYGATE_FREE);
    }
}

static void propose_patterns(const Context *context, const PlygateRule *rule, bool *proposed) {
    for (int p = 0; p < rule->count; p++) {
        const PlygatePattern *pattern = &rule->pattern[p];
        bool holds = is_free(context, pattern->target) &&
                     (pattern->side == PLYGATE_EITHER || pattern->side == context->position->side);
        for (int i = 0; holds && i < pattern->count; i++)
            holds = passes(context, pattern->condition[i]);
        proposed[pattern->target] |= holds;
    }
}

/* With `weighed` false, every cell counts as equally dense. */
static void propose_densest(const Context *context, bool weighed, bool *proposed) {
    int density[PLYGATE_MOST_CELLS] = {0};
    for (int side = 0; weighed && side < 2; side++)
        for (int l = 0; l < context->law->lines[side].count; l++) {
            const PlygateLine *line = &context->law->lines[side].line[l];
            for (int i = 0; i < line->length; i++)
                density[line->cells[i]]++;
        }
    int most = 0;
    for (int cell = 0; cell < context->law->cells; cell++)
        if (is_free(context, cell) && density[cell] > most)
            most = density[cell];
    for (int cell = 0; cell < context->law->cells; cell++)
        proposed[cell] |= is_free(context, cell) && density[cell] == most;
}

static void propose(const Context *context, const PlygateRule *rule, bool *proposed) {
    switch (rule->kind) {
    case PLYGATE_WIN:
    case PLYGATE_BLOCK:
        propose_wins(context, rule->kind == PLYGATE_WIN, rule->threshold, proposed);
        break;
    case PLYGATE_FORK:
    case PLYGATE_PREVENT:
        propose_threats(context, rule->kind == PLYGATE_FORK, rule->threshold, NULL, proposed);
        break;
    case PLYGATE_FORCING:
        propose_forcing(context, rule->threshold, proposed);
        break;
    case PLYGATE_PATTERN:
        propose_patterns(context, rule, proposed);
        break;
    case PLYGATE_DENSITY:
    case PLYGATE_ANY:
        propose_densest(context, rule->kind == PLYGATE_DENSITY, proposed);
        break;
    }
}

int plygate_line_move(const PlygateLaw *law, const PlygatePosition *position) {
    Context context = {law, position};
    bool proposed[PLYGATE_MOST_CELLS] = {false};
    for (int r = 0; r < law->count; r++) {
        propose(&context, &law->rule[r], proposed);
        if (r + 1 < law->count && law->rule[r + 1].joins)
            continue;
        for (int cell = 0; cell < law->cells; cell++)
            if (proposed[cell])
                return cell;
    }
    return -1;
}
