/* Reads the words and numbers of a model file. */
#pragma once

#include "model_data.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

struct Allocation {
    Allocation *next;
    max_align_t data[];
};

/* After an error every number reads as its minimum, so the remaining loops end quickly. */
typedef struct {
    FILE *file;
    PlygateModel *model;
    const char *cause;
    int format;
    char word[72];
} Reader;

static inline void fail(Reader *r, const char *cause) {
    r->cause = r->cause ? r->cause : cause;
}

static inline void *take(Reader *r, int count, size_t size) {
    Allocation *block = calloc(1, sizeof *block + (size_t)count * size);
    if (!block) {
        fail(r, "out of memory");
        return NULL;
    }
    block->next = r->model->owned;
    r->model->owned = block;
    return block->data;
}

static inline const char *word(Reader *r) {
    if (r->cause || fscanf(r->file, "%71s", r->word) != 1) {
        fail(r, "the model file ends too soon");
        r->word[0] = '\0';
    }
    return r->word;
}

static inline void expect(Reader *r, const char *keyword) {
    if (strcasecmp(word(r), keyword) != 0)
        fail(r, "the model file has a word out of place");
}

static inline long long wide_number(Reader *r, long long least, long long most) {
    char *end = NULL;
    long long value = strtoll(word(r), &end, 10);
    if (*end || value < least || value > most)
        fail(r, "the model file has a number that is malformed or out of range");
    return r->cause ? least : value;
}

static inline int number(Reader *r, int least, int most) {
    return (int)wide_number(r, least, most);
}

static inline int field(Reader *r, const char *keyword, int least, int most) {
    expect(r, keyword);
    return number(r, least, most);
}

const int *plygate_read_order(Reader *r, int moves);

/* In core_read.c. A search core comes before its game in the file, and is then attached to it. */
void plygate_read_core(Reader *r);
void plygate_attach_core(Reader *r);

/* Each gives the core its rules, its position and the widths of its ports. */
void plygate_core_take_line(Reader *r, Core *core);
void plygate_core_take_heaps(Reader *r, Core *core);
void plygate_core_take_module(Reader *r, Core *core);

/* In state_read.c. The caller reads the search that follows a module. */
void plygate_read_module(Reader *r, StateGame *game);
void plygate_read_graph(Reader *r, StateGame *game);
