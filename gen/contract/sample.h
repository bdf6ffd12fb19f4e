/* Sample inputs for any game, from its rules. */
#pragma once

#include "contract/contract.h"

typedef struct {
    const Rules *rules;
    GArray *starts;  /* NULL until it is needed */
    Expansion moves; /* of the current position */
} Sampler;

Sampler sampler_new(const Rules *rules);
void sampler_clear(Sampler *sampler);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sampler, sampler_clear)

/* Sets the inputs. After all zeros and all ones, most are the positions of random games, one after
 * another, and the rest are noise of any density. */
void sampler_next(Sampler *sampler, const Sampling *sampling, PortValues *values);
