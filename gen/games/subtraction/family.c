/* Subtraction games and their certificates: their rows in the table of games, and their builder. */
#include "base/text.h"
#include "flow/certificate.h"
#include "flow/tables.h"
#include "games/heap/ports.h"
#include "games/subtraction/certify.h"
#include "games/subtraction/circuit.h"
#include "games/subtraction/model.h"

enum { MOST_BOARD_BITS = 1 << 16, LARGEST_WITNESS_HEAP = 65535, MOST_CHECKED_MEGABYTES = 64 };

static bool check_plan(const Plan *plan, GError **error) {
    return heap_check_plan(plan, error) &&
           (plan->circuit.arch != ARCH_AC0 ||
            fail_input(error, "--arch ac0: a subtraction game needs a heap's residue, which has no "
                              "circuits of constant depth; use --arch fpga"));
}

static SubtractionGame *game_new(const GameClass *class, const PlygateMoves *moves, int heaps,
                                 int bits) {
    SubtractionGame *game =
        heap_game_new(class, sizeof *game, &(PlygateHeapGame){heaps, bits, false, moves});
    GString *notes = game->heap.about.notes;
    json_t *amounts = json_array();
    g_string_printf(notes, "Subtraction game on %d heap%s of %d bits. A move takes one of:", heaps,
                    heaps > 1 ? "s" : "", bits);
    for (int m = 0; m < moves->count; m++) {
        g_string_append_printf(notes, "%c%u", m % 16 == 4 ? '\n' : ' ', moves->amount[m]);
        json_push(amounts, json_integer(moves->amount[m]));
    }
    g_string_append_printf(notes, "\n" HEAP_PORT_NOTES, bits, bits);
    json_put(game->heap.about.facts, "moves", amounts);
    if (class != &heap_lookahead_class) {
        game->board = g_new0(uint64_t, heaps);
        g_string_append(notes,
                        "The move wins whenever one can, and `winning` says whether one can.\n");
    }
    return game;
}

static Game *read_game(const Request *request, GError **error) {
    const Plan *plan = request->plan;
    int heaps = MAX(plan->game.heaps, 1), bits = plan->game.bits;
    if (!check_plan(plan, error))
        return NULL;
    if (bits == 0) {
        fail_input(error, "subtraction needs --bits B: bits in a heap's size");
        return NULL;
    }
    if (heaps * bits > MOST_BOARD_BITS) {
        fail_input(error, "--heaps %d --bits %d: a board of %d bits; subtraction takes up to %d",
                   heaps, bits, heaps * bits, MOST_BOARD_BITS);
        return NULL;
    }
    const GameClass *class = heap_plays_by_rules(plan) ? &heap_lookahead_class : &subtraction_class;
    Game *game = &game_new(class, &plan->game.moves, heaps, bits)->heap.base;
    game->module = g_strdup("subtraction");
    return game;
}

/* The graph of a certificate has every board of --heaps and --bits. By default that is one heap,
 * just wide enough for `max_heap`. */
static bool derive_moves(const Request *request, const PlygateMoves *moves, size_t max_heap,
                         Result *result, GError **error) {
    const GamePlan *plan = &request->plan->game;
    HeapRules heap;
    heap_rules_init(&heap, MAX(plan->heaps, 1),
                    plan->bits ? plan->bits : (int)g_bit_storage(max_heap), false, moves);
    if (!certificate_fits(request, &heap.rules, error))
        return false;
    subtraction_certify(request->job, moves, max_heap, result);
    return certificate_derive(request, &heap.rules, NULL, result, error);
}

static bool derive(const Request *request, Result *result, GError **error) {
    const GamePlan *plan = &request->plan->game;
    return derive_moves(request, &plan->moves, plan->max_heap, result, error);
}

const GameType subtraction_game = {
    .name = "subtraction",
    .usage = "--moves 2,3,5 --bits B [--heaps N]; derive takes --max-heap H",
    .family = GAMES_SUBTRACTION,
    .options =
        ARGV("moves", "max-heap", "heaps", "bits", "law", "plies", "cycles", "book", "guarantee"),
    .required = ARGV("moves"),
    .read = read_game,
    .derive = derive,
};

static bool is_certificate(const char *argument) {
    if (!game_file_is(argument, ".json"))
        return false;
    g_autoptr(json_t) object = text_read_object(argument, CERTIFICATE_MOST_MEGABYTES, NULL);
    return certificate_is(object);
}

static bool is_true(const Certificate *certificate, const char *path, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(json_t) verdict = json_object();
    Result result = {text, verdict, EXIT_HOLDS};
    certificate_check(certificate, &result);
    return result.status == EXIT_HOLDS || fail_check(error, "%s: the certificate is false at %s",
                                                     path, json_text_at(verdict, "error"));
}

static bool fits(const Certificate *certificate, const char *path, int bits, GError **error) {
    int needed = (int)g_bit_storage(certificate->max_heap);
    if (certificate->max_heap > LARGEST_WITNESS_HEAP)
        return fail_input(error,
                          "%s: max_heap is %zu, and a core plays a witness up to %d; the game "
                          "`subtraction` takes any size",
                          path, certificate->max_heap, LARGEST_WITNESS_HEAP);
    return bits >= needed || fail_input(error, "--bits %d: a max_heap of %zu needs %d or more",
                                        bits, certificate->max_heap, needed);
}

static Game *read_witness(const Request *request, GError **error) {
    const Plan *plan = request->plan;
    const char *path = plan->game.operand;
    g_autoptr(Certificate) certificate = certificate_read(path, error);
    if (!certificate)
        return NULL;
    size_t max_heap = certificate->max_heap;
    int bits = plan->game.bits ? plan->game.bits : (int)g_bit_storage(max_heap);
    if (!check_plan(plan, error) || !fits(certificate, path, bits, error) ||
        !is_true(certificate, path, error))
        return NULL;
    SubtractionGame *game = game_new(&witness_class, &certificate->moves, 1, bits);
    game->certificate = g_steal_pointer(&certificate);
    game->heap.largest = max_heap;
    game->heap.base.module = game_file_module(path, "subtraction");
    g_string_append_printf(
        game->heap.about.notes,
        "It plays a certificate's witness. Above %zu stones every output is 0.\n", max_heap);
    json_put(game->heap.about.facts, "max_heap", json_integer((json_int_t)max_heap));
    return &game->heap.base;
}

static bool derive_again(const Request *request, Result *result, GError **error) {
    const char *path = request->plan->game.operand;
    g_autoptr(Certificate) certificate = certificate_read(path, error);
    return certificate && is_true(certificate, path, error) &&
           derive_moves(request, &certificate->moves, certificate->max_heap, result, error);
}

static bool check(const char *path, const char *text, Result *result, GError **error) {
    g_autoptr(json_t) object = text_parse_object(path, text, MOST_CHECKED_MEGABYTES, error);
    if (!object)
        return false;
    if (!certificate_is(object))
        return fail_input(error, "%s: no certificate: expected specification, claim and witness",
                          path);
    g_autoptr(Certificate) certificate = certificate_from_json(path, object, error);
    if (certificate)
        certificate_check(certificate, result);
    return certificate != NULL;
}

const GameType certificate_game = {
    .name = "CERTIFICATE.json",
    .usage = "[--bits B]: a subtraction certificate, whose witness the core plays",
    .family = GAMES_SUBTRACTION,
    .options = ARGV("bits"),
    .recognise = is_certificate,
    .read = read_witness,
    .derive = derive_again,
    .check = check,
};

static Net *circuit(const Contract *contract, Arch arch G_GNUC_UNUSED,
                    GError **error G_GNUC_UNUSED) {
    const Game *game = contract->game;
    const SubtractionGame *own = (const SubtractionGame *)game;
    return own->certificate ? subtraction_build_witness(own->certificate, game->item_bits)
                            : subtraction_build(&own->sequence, game->items, game->item_bits);
}

static bool needs_period(const Plan *plan G_GNUC_UNUSED, const Game *game) {
    return game->class == &subtraction_class;
}

static Strategy *derive_strategy(const Request *request, Game *game G_GNUC_UNUSED,
                                 GError **error G_GNUC_UNUSED) {
    static const StrategyClass class = {circuit, .specify = subtraction_specify};
    Strategy *strategy = strategy_new(&class, sizeof *strategy, request->plan->promise);
    strategy->specification = "rtl/subtraction_spec.v";
    return strategy;
}

const Builder subtraction_builder = {"derived", .families = GAMES_SUBTRACTION,
                                     .needs_solution = needs_period, .derive = derive_strategy};
