/* Plays a search core's reference model against a software alpha-beta search, and prints JSON.
 *
 *     bench_match connect4|kalah|othello MODEL [OPENINGS]
 *
 * Each opening is played with both colours. OPENINGS picks that many, evenly spaced. A number in
 * place of MODEL makes the player the opponent's own search, to that many plies. */
#include "plygate/model.h"
#include "unit/software_games.h"

#include <stdio.h>
#include <string.h>

enum { WIN = 1 << 20, MOST_DEPTH = 64, EXIT_USAGE = 2 };

typedef struct {
    const SoftwareGame *game;
    int depth;         /* of the opponent's search */
    int opening_plies; /* every sequence of this many is an opening */
} Match;

static const Match matches[] = {
    {&software_connect4, 6, 2},
    {&software_kalah, 4, 2},
    {&software_othello, 4, 4},
};

typedef struct {
    PlygateModel *model; /* or NULL, and then `depth` counts */
    int depth;
    int wins, draws, losses;
    uint64_t moves, cycles, nodes;
    uint32_t most_cycles;
} Player;

/* Values are the first player's, and a quicker win is better. Sets `*best` if it is not NULL. */
static int search(const SoftwareGame *game, const GameState *position, int depth, int alpha,
                  int beta, int *best) {
    Outcome outcome = game->outcome(position);
    if (outcome != OUTCOME_OPEN)
        return outcome == OUTCOME_DRAW ? 0 : outcome == OUTCOME_FIRST ? WIN + depth : -WIN - depth;
    if (depth == 0)
        return game->score(position);
    bool maximise = position->turn == FIRST;
    for (int k = 0; k < game->moves && alpha < beta; k++) {
        int move = game->order ? game->order[k] : k;
        GameState next = *position;
        if (!game->play(&next, move))
            continue;
        int value = search(game, &next, depth - 1, alpha, beta, NULL);
        if (maximise ? value <= alpha : value >= beta)
            continue;
        *(maximise ? &alpha : &beta) = value;
        if (best)
            *best = move;
    }
    return maximise ? alpha : beta;
}

static int software_move(const SoftwareGame *game, const GameState *position, int depth) {
    int move = -1;
    search(game, position, depth, -2 * WIN, 2 * WIN, &move);
    return move;
}

static int player_move(const SoftwareGame *game, const GameState *position, Player *player) {
    if (!player->model)
        return software_move(game, position, player->depth);
    uint64_t wide[INPUT_WORDS] = {0};
    uint32_t inputs[2 * INPUT_WORDS], outputs[2] = {0};
    game->encode(position, wide);
    for (int w = 0; w < 2 * INPUT_WORDS; w++)
        inputs[w] = (uint32_t)(wide[w / 2] >> 32 * (w % 2));
    PlygateSearchRun run = {0};
    if (!plygate_model_search(player->model, inputs, UINT32_MAX, outputs, &run))
        return -1;
    player->moves++;
    player->cycles += run.cycles;
    player->nodes += run.nodes;
    player->most_cycles = MAX(player->most_cycles, run.cycles);
    return game->decode(position, (uint64_t)outputs[1] << 32 | outputs[0]);
}

/* False if a move is illegal. */
static bool play_game(const Match *match, GameState position, int side, Player *player) {
    const SoftwareGame *game = match->game;
    while (game->outcome(&position) == OUTCOME_OPEN) {
        int move = position.turn == side ? player_move(game, &position, player)
                                         : software_move(game, &position, match->depth);
        if (move < 0 || move >= game->moves || !game->play(&position, move))
            return false;
    }
    Outcome outcome = game->outcome(&position);
    player->wins += outcome == win_for(side);
    player->draws += outcome == OUTCOME_DRAW;
    player->losses += outcome == win_for(!side);
    return true;
}

static void list_openings(const SoftwareGame *game, GameState position, int plies, GArray *into) {
    if (plies == 0)
        g_array_append_val(into, position);
    for (int move = 0; plies > 0 && move < game->moves; move++) {
        GameState next = position;
        if (game->play(&next, move))
            list_openings(game, next, plies - 1, into);
    }
}

static bool play_match(const Match *match, size_t wanted, Player *player) {
    g_autoptr(GArray) openings = g_array_new(FALSE, FALSE, sizeof(GameState));
    list_openings(match->game, match->game->start, match->opening_plies, openings);
    size_t count = MIN(wanted, openings->len);
    for (size_t k = 0; k < count; k++) {
        GameState opening = g_array_index(openings, GameState, k * openings->len / count);
        if (!play_game(match, opening, FIRST, player) || !play_game(match, opening, SECOND, player))
            return false;
    }
    return true;
}

static void report(const Player *player) {
    int games = player->wins + player->draws + player->losses;
    printf("{\"games\": %d, \"wins\": %d, \"draws\": %d, \"losses\": %d, \"percent\": %.1f", games,
           player->wins, player->draws, player->losses,
           (100.0 * player->wins + 50.0 * player->draws) / games);
    if (player->model)
        printf(", \"cycles_per_node\": %.2f, \"mean_cycles\": %.0f, \"most_cycles\": %u",
               (double)player->cycles / (double)player->nodes,
               (double)player->cycles / (double)player->moves, player->most_cycles);
    puts("}");
}

static const Match *match_named(const char *name) {
    for (size_t k = 0; k < G_N_ELEMENTS(matches); k++)
        if (strcmp(matches[k].game->name, name) == 0)
            return &matches[k];
    return NULL;
}

int main(int argc, char **argv) {
    const Match *match = argc == 3 || argc == 4 ? match_named(argv[1]) : NULL;
    guint64 openings = G_MAXUINT, depth = 0;
    if (!match ||
        (argc == 4 && !g_ascii_string_to_unsigned(argv[3], 10, 1, G_MAXUINT, &openings, NULL))) {
        g_printerr("usage: bench_match connect4|kalah|othello MODEL [OPENINGS]\n");
        return EXIT_USAGE;
    }
    Player player = {0};
    const char *cause = NULL;
    if (g_ascii_string_to_unsigned(argv[2], 10, 1, MOST_DEPTH, &depth, NULL)) {
        player.depth = (int)depth;
    } else if (!(player.model = plygate_model_open(argv[2], &cause))) {
        g_printerr("%s: %s\n", argv[2], cause);
        return EXIT_USAGE;
    }
    bool played = play_match(match, openings, &player);
    if (played)
        report(&player);
    else
        g_printerr("%s gave no legal move: is it a search core for %s?\n", argv[2], argv[1]);
    plygate_model_close(player.model);
    return !played;
}
