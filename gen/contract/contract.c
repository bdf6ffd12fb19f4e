#include "contract/contract.h"

#include "contract/good_cases.h"
#include "contract/sample.h"
#include "contract/source.h"
#include "emit/bench.h"

enum {
    BENCH_CASES = 1024,
    FULL_SAMPLE_BITS = 1024, /* wider inputs get fewer samples, for the same bytes in all */
    EXHAUSTIVE_WORTH =
        64, /* a slow model may take this many times as long if it covers every input */
    FEWEST_SAMPLES = 16,
    FEWEST_CYCLES = 512, /* several whole runs of the widest controller */
};

void game_free(Game *game) {
    g_clear_pointer(&game->solution, solution_free);
    game->class->clear(game);
    g_free(game->module);
    g_free(game);
}

void contract_free(Contract *contract) {
    g_clear_pointer(&contract->good, good_free);
    net_free(contract->ports);
    g_clear_pointer(&contract->move_ports, net_free);
    g_free(contract->module);
    g_free(contract);
}

const Net *contract_plain_ports(const Contract *contract) {
    return contract->good ? contract->good->plain : contract->ports;
}

bool contract_answer(const Contract *contract, PortValues *values) {
    memset(values->words[PORT_OUTPUT], 0, values->count[PORT_OUTPUT] * sizeof(uint32_t));
    bool specified = contract->game->class->answer(contract, values);
    if (contract->good)
        good_answer(contract->good, values);
    return specified;
}

static bool accepts_move(const Contract *contract, const PortValues *got,
                         const PortValues *expected) {
    return contract->any_good_move ? contract->game->class->accepts(contract, got, expected)
                                   : values_same(got, expected, PORT_OUTPUT);
}

bool contract_accepts(const Contract *contract, const PortValues *got, const PortValues *expected) {
    if (!contract->good)
        return accepts_move(contract, got, expected);
    g_autoptr(PortValues) move = good_dropped(contract->good, got);
    g_autoptr(PortValues) allowed = good_dropped(contract->good, expected);
    return accepts_move(contract, move, allowed) && good_accepts(contract->good, got, expected);
}

bool contract_excuses(const Contract *contract, const PortValues *values) {
    if (!contract->any_good_move || !(contract->promise.plies || contract->live_only))
        return false;
    g_autoptr(PortValues) got = values_new(contract->ports);
    values_take(got, values);
    g_autoptr(PortValues) allowed = values_copy(got);
    return !contract_answer(contract, allowed) || contract_accepts(contract, got, allowed);
}

Check contract_check(const Contract *contract, const char *name, Job *job, gint64 deadline) {
    return (Check){.name = name,
                   .job = job,
                   .deadline = deadline,
                   .show = contract->good ? good_show : contract->game->class->show,
                   .contract = contract};
}

Cases *contract_cases(const Contract *contract, size_t most_exhaustive, size_t samples,
                      uint32_t seed) {
    Cases *cases = cases_new(contract->ports);
    g_autoptr(PortValues) values = values_new(contract->ports);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_auto(Sampler) sampler = sampler_new(contract->rules);
    Sampling sampling = {.random = random};
    int bits = net_port_bits(contract->ports, PORT_INPUT);
    bool clocked = contract_has_handshake(contract);
    const GameClass *class = contract->game->class;
    size_t most_samples = class->most_samples ? class->most_samples(contract) : 0;
    if (most_samples)
        most_exhaustive = MIN(most_exhaustive, EXHAUSTIVE_WORTH * most_samples);
    cases->exhaustive = !clocked && bits < 32 && (size_t)1 << bits <= most_exhaustive;
    if (cases->exhaustive) {
        sampling.count = (size_t)1 << bits;
    } else {
        samples = samples * FULL_SAMPLE_BITS / MAX(bits, FULL_SAMPLE_BITS);
        if (most_samples)
            samples = MIN(samples, most_samples);
        sampling.count = MAX(samples, (size_t)(clocked ? FEWEST_CYCLES : FEWEST_SAMPLES));
    }
    for (; sampling.index < sampling.count; sampling.index++) {
        values_zero(values);
        if (cases->exhaustive)
            values->words[PORT_INPUT][0] = (uint32_t)sampling.index;
        else if (!class->sample(contract, &sampling, values))
            sampler_next(&sampler, &sampling, values);
        if (class->answer(contract, values))
            cases_add(cases, values);
    }
    if (contract->good)
        good_answer_cases(contract->good, cases);
    return cases;
}

Cases *contract_bench_cases(const Contract *contract, uint32_t seed) {
    return contract_cases(contract, BENCH_CASES, BENCH_CASES, seed);
}

GString *contract_bench(const Contract *contract, const Cases *cases) {
    g_autoptr(GString) declarations = g_string_new(NULL), condition = g_string_new(NULL);
    if (contract->any_good_move)
        contract->game->class->condition(contract, cases, declarations, condition);
    if (contract->good)
        good_condition(contract->good, cases, declarations, condition);
    g_autoptr(GString) games = g_string_new(NULL);
    g_autofree char *rules = contract->game->source.path
                                 ? g_filename_display_basename(contract->game->source.path)
                                 : NULL;
    if (rules)
        source_append_games(contract, declarations, games);
    return bench_emit(cases, &(BenchPlan){.module = contract->module,
                                          .latency = contract->latency,
                                          .held = contract_holds_inputs(contract),
                                          .cell = contract->target->cell,
                                          .condition = condition->len ? condition->str : NULL,
                                          .declarations = declarations->str,
                                          .finale = games->str,
                                          .rules_file = rules});
}
