/* What the cores of all heap games share. */
#pragma once

#include "core/core.h"
#include "games/heap/rules.h"

/* A family embeds this as the first member of its own struct. */
typedef struct {
    Core core;
    HeapRules rules;
    uint64_t largest; /* the largest heap that the core plays */
} HeapCore;

/* As core_new. `game` is copied. It puts `heaps` and `bits` among the facts. */
void *heap_core_new(const CoreClass *class, size_t size, const PlygateHeapGame *game);

static inline const PlygateHeapGame *heap_game(const Core *core) {
    return &heap_rules(core->rules)->game;
}

/* As CoreClass has them. `show` puts the ports of one kind on a line, with a board as a list. */
void heap_show(const Core *core, const PortValues *values, PortKind kind, GString *text);
GString *heap_model_file(const Core *core);
bool heap_set_up(const Core *core, const Options *options, uint64_t *state, GString *text,
                 GError **error);
void heap_explain(const Core *core, const PortValues *values, GString *text);

/* Says who wins, once the other notes are written. */
void heap_describe_outcome(Core *core, const Options *options);

/* As Game has it. Unless they are given, the number of heaps and their bits follow from --start. */
bool heaps_fit_to_start(Options *options, GError **error);
