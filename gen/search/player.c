#include "search/player.h"

#include "base/bits.h"
#include "rules/probe.h"
#include "search/model.h"

SearchPlayer *search_player_new(const Contract *contract, const SearchDesign *design) {
    SearchPlayer *player = g_new(SearchPlayer, 1);
    *player = (SearchPlayer){contract, design,
                             g_async_queue_new_full((GDestroyNotify)plygate_model_close)};
    return player;
}

void search_player_free(SearchPlayer *player) {
    g_async_queue_unref(player->idle);
    g_free(player);
}

static PortValues *run_model(const SearchPlayer *player, const uint64_t *state,
                             PlygateSearchRun *run) {
    PortValues *values = values_new(player->contract->move_ports);
    values_set_state(values, player->contract->rules, state);
    PlygateModel *model = g_async_queue_try_pop(player->idle);
    if (!model)
        model = search_model_open(player->contract, player->design);
    if (!plygate_model_search(model, values->words[PORT_INPUT], UINT32_MAX,
                              values->words[PORT_OUTPUT], run))
        g_assert_not_reached();
    g_async_queue_push(player->idle, model);
    return values;
}

PortValues *search_player_values(const SearchPlayer *player, const uint64_t *state) {
    return run_model(player, state, NULL);
}

SearchAnswer search_player_answer(const SearchPlayer *player, const uint64_t *state) {
    const Rules *rules = player->contract->rules;
    PlygateSearchRun run;
    g_autoptr(PortValues) values = run_model(player, state, &run);
    g_autofree uint64_t *outputs = g_new0(uint64_t, words_for(rules->output_bits));
    values_get_row(values, rules->outputs, outputs);
    return (SearchAnswer){rules->listing->decode(rules, state, outputs), run.phase};
}
