#include "search/design.h"

Move search_index_of(const Rules *rules, const SearchGame *game, Move move) {
    Move number = rules->transition.index ? (Move)rules->transition.index(rules, move) : move;
    Move index = game->order ? 0 : number;
    while (game->order && game->order[index] != number)
        index++;
    g_assert(index < game->moves);
    return index;
}

Move search_mirrored_index(const SearchGame *game, Move index) {
    g_assert(game->order && game->moves == (Move)game->mirror_cols && index < game->moves);
    Move image = 0;
    while (game->order[image] != game->moves - 1 - game->order[index])
        image++;
    return image;
}

bool search_budget(const Rules *rules, const SearchGame *game, uint32_t cycles, bool proves,
                   SearchBudget *budget, GError **error) {
    enum { LOOKUP_CYCLES = 90, PROOF_TWELFTHS = 7 };
    uint32_t moves = game->moves;
    *budget = (SearchBudget){.first = 3 + 3 * moves + (game->stuck ? moves * moves : 0) +
                                      (search_is_ranked(game) ? moves * (moves + 1) / 2 : 0),
                             .book = proves ? (uint32_t)rules->input_bits + LOOKUP_CYCLES : 0,
                             .answer = moves + 2};
    uint32_t fixed = 1 + budget->first + budget->book + budget->answer;
    if (cycles < fixed + 2)
        return fail_input(error,
                          "--cycles %u: a search of %s needs at least --cycles %u, to be sure of a "
                          "legal move and of any immediate win",
                          cycles, rules->title, fixed + 2);
    budget->proof = proves ? (uint32_t)((uint64_t)(cycles - fixed) * PROOF_TWELFTHS / 12) : 0;
    budget->deepening = cycles - fixed - budget->proof;
    return true;
}

uint32_t search_most_cycles(const SearchDesign *design) {
    const SearchBudget *budget = &design->budget;
    return 1 + budget->first + budget->proof + (design->rom.entries ? budget->book : 0) +
           budget->deepening + budget->answer;
}
