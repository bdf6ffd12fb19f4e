/* Proves that a core's outputs depend only on its inputs: not on an undefined bit, and not on
 * whether a simulator or a synthesis tool reads the source. */
#pragma once

#include "verify/context.h"

/* The core as Yosys has read it, with its registers and its undefined bits. */
typedef struct {
    const Net *net;
    const char *fault; /* the message for an output that differs */
} Reading;

/* The net with each undefined bit as 0. */
Net *definite_zeroed(const Net *from);

/* Compares each reading with `*circuit`, which has no register and no undefined bit. The first
 * difference becomes the context's `flaw`. If only live positions count, `*circuit` is replaced
 * by one that makes no move wherever there may be a difference. */
bool definite_prove(VerifyContext *context, const Reading *readings, int count, Net **circuit,
                    GError **error);
