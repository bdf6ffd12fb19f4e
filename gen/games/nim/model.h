/* Nim's reference model behind the ports of each circuit. */
#pragma once

#include "games/heap/game.h"
#include "games/heap/ports.h"
#include "games/nim/circuit.h"

typedef struct {
    NimShape shape;
    uint64_t *board; /* of the latest values */
    uint64_t *previous;
    PlygateNimController controller;
    size_t runs;  /* that the controller's sampler has started */
    size_t pause; /* cycles until it acts again, whatever the controller does */
} NimModel;

NimModel *nim_model_new(const NimShape *shape);
void nim_model_free(NimModel *nim);

/* The model changes as it answers, so the game only points to it. */
typedef struct {
    HeapGame heap;
    NimModel *model;
} NimGame;

static inline NimModel *nim_model(const Contract *contract) {
    return ((const NimGame *)contract->game)->model;
}

/* As GameClass has them. */
bool nim_sample(const Contract *contract, const Sampling *sampling, PortValues *values);
bool nim_answer(const Contract *contract, PortValues *values);
bool nim_accepts(const Contract *contract, const PortValues *got, const PortValues *expected);
void nim_condition(const Contract *contract, const Cases *cases, GString *declarations,
                   GString *expression);
