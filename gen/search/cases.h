/* Positions for the simulators, each with the reference model's move and its number of cycles. */
#pragma once

#include "search/design.h"

typedef struct {
    Cases *moves;   /* on the ports of the position and the move; exhaustive over live positions */
    GArray *cycles; /* of uint32_t */
    uint64_t total; /* of those cycles */
    unsigned games; /* that are among the cases from start to end */
} SearchCases;

/* Every live position if the game is small. Otherwise quick positions of any kind, and then whole
 * games between the model and a random opponent, until they take about `cycles` in all. */
SearchCases *search_cases(const Contract *contract, uint64_t cycles, uint32_t seed);

/* The few quick cases of the emitted test bench. */
SearchCases *search_bench_cases(const Contract *contract, uint32_t seed);

void search_cases_free(SearchCases *cases);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SearchCases, search_cases_free)

/* Appends the core, with its position and its move connected to these two vectors. */
void search_append_instance(GString *text, const Contract *contract, const char *position,
                            const char *answer);
