/* The rows of subtraction games and of their certificates in the table of games. */
#include "games/subtraction/circuit.h"

#include "base/text.h"
#include "games/certificate.h"
#include "games/game.h"
#include "games/heap/core.h"
#include "games/heap/lookahead.h"
#include "games/heap/options.h"
#include "games/heap/ports.h"
#include "games/heap/rules.h"
#include "games/subtraction/certify.h"
#include "games/subtraction/model.h"

enum { MOST_BOARD_BITS = 1 << 16, MOST_ENTRIES = 1 << 22, LARGEST_WITNESS_HEAP = 65535 };

static const Option opt_moves = {
    .name = "moves",
    .value = "LIST",
    .help = "subtraction: the amounts that a move may take",
    .least = 1,
    .most = 65536,
    .form = OPTION_SET,
};

static const Option opt_max_heap = {
    .name = "max-heap",
    .value = "H",
    .help = "subtraction: the certificate's largest heap",
    .fallback = "20",
    .least = 0,
    .most = CERTIFICATE_LARGEST_HEAP,
    .not_for = USE_BUILD,
};

static bool read_moves(const Options *options, PlygateMoves *moves, GError **error) {
    if (!options_require(options, OPTIONS(&opt_moves), "subtraction", error))
        return false;
    g_autoptr(GArray) amounts = option_numbers(options, &opt_moves);
    if (amounts->len > PLYGATE_MOST_MOVES)
        return fail_input(error, "--moves: %u different moves; expected up to %d", amounts->len,
                          PLYGATE_MOST_MOVES);
    for (moves->count = 0; moves->count < (int)amounts->len; moves->count++)
        moves->amount[moves->count] = (uint32_t)g_array_index(amounts, uint64_t, moves->count);
    return true;
}

static bool refuse_ac0(const Options *options, GError **error) {
    return option_number(options, &opt_arch) != ARCH_AC0 ||
           fail_input(error, "--arch ac0: a subtraction game needs a heap's residue, which has "
                             "no circuits of constant depth; use --arch fpga");
}

static bool within_limits(const Sequence *sequence, const char *moves, int heaps, GError **error) {
    const char *what = sequence->grundy ? "Grundy values" : "outcomes";
    if (!sequence->period)
        return fail_input(error,
                          "--moves %.60s: the %s show no period in %zu heaps; a core takes a "
                          "pre-period plus period of up to %d",
                          moves, what, sequence->count, PLYGATE_LONGEST_TABLE);
    if (sequence->preperiod + sequence->period > PLYGATE_LONGEST_TABLE)
        return fail_input(error,
                          "--moves %.60s: the %s have pre-period %zu and period %zu, %zu in all; "
                          "a core takes up to %d",
                          moves, what, sequence->preperiod, sequence->period,
                          sequence->preperiod + sequence->period, PLYGATE_LONGEST_TABLE);
    size_t entries = heaps * subtraction_table_size(sequence);
    return entries <= MOST_ENTRIES ||
           fail_input(error,
                      "--moves %.60s --heaps %d: tables of %zu entries; a core takes up to %d",
                      moves, heaps, entries, MOST_ENTRIES);
}

static void describe(Core *core, const PlygateMoves *moves, int heaps, int bits) {
    json_t *amounts = json_array();
    g_string_printf(core->notes,
                    "Subtraction game on %d heap%s of %d bits. A move takes one of:", heaps,
                    heaps > 1 ? "s" : "", bits);
    for (int m = 0; m < moves->count; m++) {
        g_string_append_printf(core->notes, "%c%u", m % 16 == 4 ? '\n' : ' ', moves->amount[m]);
        json_push(amounts, json_integer(moves->amount[m]));
    }
    g_string_append_printf(core->notes, "\n" HEAP_PORT_NOTES, bits, bits);
    json_put(core->facts, "moves", amounts);
    if (core->promise.plies)
        heap_describe_lookahead(core);
    else
        g_string_append(core->notes,
                        "The move wins whenever one can, and `winning` says whether one can.\n");
}

static Core *periodic_core(const Request *request, const PlygateMoves *moves, int heaps, int bits,
                           GError **error) {
    job_progress(request->job, "looking for the period");
    g_auto(Sequence) sequence = sequence_solve(moves, heaps > 1, 0);
    if (!within_limits(&sequence, option_text(request->options, &opt_moves), heaps, error))
        return NULL;
    Core *core = subtraction_core(moves, heaps, bits);
    if (!core) {
        fail_undecided(error, "the reference model finds no period");
        return NULL;
    }
    job_progress(request->job, "building the circuit");
    core->gates = subtraction_build(&sequence, heaps, bits);
    json_put(core->facts, heaps > 1 ? "preperiod" : "outcome_preperiod",
             json_integer((json_int_t)sequence.preperiod));
    json_put(core->facts, heaps > 1 ? "period" : "outcome_period",
             json_integer((json_int_t)sequence.period));
    return core;
}

static Core *build(const Request *request, GError **error) {
    const Options *options = request->options;
    PlygateMoves moves = {0};
    Promise promise;
    if (!heap_read_promise(options, &promise, error) || !read_moves(options, &moves, error) ||
        !refuse_ac0(options, error) ||
        !options_require(options, OPTIONS(&opt_bits), "subtraction", error))
        return NULL;
    int heaps = (int)option_number_or(options, &opt_heaps, 1);
    int bits = (int)option_number(options, &opt_bits);
    if (heaps * bits > MOST_BOARD_BITS) {
        fail_input(error, "--heaps %d --bits %d: a board of %d bits; subtraction takes up to %d",
                   heaps, bits, heaps * bits, MOST_BOARD_BITS);
        return NULL;
    }
    Core *core = promise.plies
                     ? heap_lookahead_core(request, &(PlygateHeapGame){heaps, bits, false, &moves},
                                           promise, error)
                     : periodic_core(request, &moves, heaps, bits, error);
    if (core) {
        core->module = g_strdup("subtraction");
        describe(core, &moves, heaps, bits);
        heap_describe_outcome(core, options);
    }
    return core;
}

/* The graph of a certificate has every board of --heaps and --bits. By default that is one heap,
 * just wide enough for `max_heap`. */
static bool derive_moves(const Request *request, const PlygateMoves *moves, size_t max_heap,
                         Result *result, GError **error) {
    HeapRules heap;
    heap_rules_init(&heap, (int)option_number_or(request->options, &opt_heaps, 1),
                    (int)option_number_or(request->options, &opt_bits, g_bit_storage(max_heap)),
                    false, moves);
    if (!certificate_fits(request, &heap.rules, error))
        return false;
    subtraction_certify(request->job, moves, max_heap, result);
    return certificate_derive(request, &heap.rules, NULL, result, error);
}

static bool derive(const Request *request, Result *result, GError **error) {
    PlygateMoves moves = {0};
    if (!read_moves(request->options, &moves, error) ||
        !options_forbid(request->options, OPTIONS(&opt_plies), "`derive subtraction`", NULL, error))
        return false;
    return derive_moves(request, &moves, option_number(request->options, &opt_max_heap), result,
                        error);
}

const Game subtraction_game = {
    .name = "subtraction",
    .usage = "--moves 2,3,5 --bits B [--heaps N]; derive takes --max-heap H",
    .options = OPTIONS(&opt_moves, &opt_max_heap, &opt_heaps, &opt_bits, &opt_heap_law, &opt_plies),
    .build = build,
    .derive = derive,
    .fit_to_start = heaps_fit_to_start,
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

static Core *build_witness(const Request *request, GError **error) {
    const char *path = request->argument;
    g_autoptr(Certificate) certificate = certificate_read(path, error);
    if (!certificate)
        return NULL;
    int bits =
        (int)option_number_or(request->options, &opt_bits, g_bit_storage(certificate->max_heap));
    if (!refuse_ac0(request->options, error) || !fits(certificate, path, bits, error) ||
        !is_true(certificate, path, error))
        return NULL;
    Core *core = subtraction_witness_core(certificate, bits);
    core->gates = subtraction_build_witness(certificate, bits);
    core->module = game_file_module(path, "subtraction");
    describe(core, &certificate->moves, 1, bits);
    g_string_append_printf(
        core->notes, "It plays a certificate's witness. Above %zu stones every output is 0.\n",
        certificate->max_heap);
    heap_describe_outcome(core, request->options);
    json_put(core->facts, "max_heap", json_integer((json_int_t)certificate->max_heap));
    certificate = NULL;
    return core;
}

static bool derive_again(const Request *request, Result *result, GError **error) {
    g_autoptr(Certificate) certificate = certificate_read(request->argument, error);
    if (!certificate || !is_true(certificate, request->argument, error))
        return false;
    return derive_moves(request, &certificate->moves, certificate->max_heap, result, error);
}

static bool check(const char *path, const json_t *object, Result *result, GError **error) {
    g_autoptr(Certificate) certificate = certificate_from_json(path, object, error);
    if (certificate)
        certificate_check(certificate, result);
    return certificate != NULL;
}

const Game certificate_game = {
    .name = "CERTIFICATE.json",
    .usage = "[--bits B]: a subtraction certificate, whose witness the core plays",
    .options = OPTIONS(&opt_bits),
    .recognise = is_certificate,
    .build = build_witness,
    .derive = derive_again,
    .certificate = {.recognise = certificate_is, .check = check},
};
