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
    char word[40];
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
    if (r->cause || fscanf(r->file, "%39s", r->word) != 1) {
        fail(r, "the model file ends too soon");
        r->word[0] = '\0';
    }
    return r->word;
}

static inline void expect(Reader *r, const char *keyword) {
    if (strcasecmp(word(r), keyword) != 0)
        fail(r, "the model file has a word out of place");
}

static inline int number(Reader *r, int least, int most) {
    char *end = NULL;
    long value = strtol(word(r), &end, 10);
    if (*end || value < least || value > most)
        fail(r, "the model file has a number that is malformed or out of range");
    return r->cause ? least : (int)value;
}

static inline int field(Reader *r, const char *keyword, int least, int most) {
    expect(r, keyword);
    return number(r, least, most);
}

/* In state_read.c. The caller reads the search that follows a module. */
void plygate_read_module(Reader *r, StateGame *game);
void plygate_read_graph(Reader *r, StateGame *game);
