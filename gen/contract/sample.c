#include "contract/sample.h"

#include "base/bits.h"
#include "rules/probe.h"

enum {
    NOISE_PERIOD = 4,
    RESTART_ODDS =
        64, /* a game restarts with odds of 1 in this at each ply, as it may be endless */
};

Sampler sampler_new(const Rules *rules) {
    return (Sampler){.rules = rules, .moves = expansion_new(rules->words)};
}

void sampler_clear(Sampler *sampler) {
    g_clear_pointer(&sampler->starts, g_array_unref);
    expansion_clear(&sampler->moves);
}

static void sample_noise(const Sampling *sampling, PortValues *values) {
    net_foreach_port (values->net, port) {
        double density =
            sampling->index < 2 ? (double)sampling->index : g_rand_double(sampling->random);
        for (int i = 0; port->kind == PORT_INPUT && i < port->bus.width; i++)
            values_set_bit(values, port, i, g_rand_double(sampling->random) < density);
    }
}

static void sample_play(Sampler *sampler, GRand *random, PortValues *values) {
    const Rules *rules = sampler->rules;
    Expansion *moves = &sampler->moves;
    if (!sampler->starts)
        sampler->starts = rules->listing->starts(rules);
    const uint64_t *next =
        moves->moves && g_rand_int_range(random, 0, RESTART_ODDS)
            ? expansion_next(moves, g_rand_int_range(random, 0, (gint32)moves->moves))
            : states_at(rules, sampler->starts,
                        g_rand_int_range(random, 0, (gint32)sampler->starts->len));
    g_autofree uint64_t *state = g_memdup2(next, rules_state_bytes(rules));
    values_set_state(values, rules, state);
    expansion_reset(moves);
    rules->listing->expand(rules, state, 1, moves);
}

void sampler_next(Sampler *sampler, const Sampling *sampling, PortValues *values) {
    if (sampling->index < 2 || sampling->index % NOISE_PERIOD == 0)
        sample_noise(sampling, values);
    else
        sample_play(sampler, sampling->random, values);
}
