#include "games/heap/model_text.h"

#include "games/search_text.h"

GString *heap_model_text(const PlygateHeapGame *game, const PlygateSearch *search) {
    g_assert(search || !game->moves || !game->misere);
    int amounts = game->moves ? game->moves->count : 0;
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "plygate-model 2\nheaps %d bits %d misere %d\nmoves %d ",
                           game->heaps, game->bits, game->misere, amounts);
    for (int m = 0; m < amounts; m++)
        g_string_append_printf(text, " %u", game->moves->amount[m]);
    put_search(text, search, plygate_heap_moves(game));
    return g_string_append(text, "\nend\n");
}
