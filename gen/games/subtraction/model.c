#include "games/subtraction/model.h"

#include "emit/verilog.h"
#include "formal/subtraction_proof.h"
#include "games/heap/ports.h"
#include "games/subtraction/circuit.h"

static const SubtractionGame *game_of(const Contract *contract) {
    return (const SubtractionGame *)contract->game;
}

static bool sample(const Contract *contract, const Sampling *sampling, PortValues *values) {
    const SubtractionGame *own = game_of(contract);
    heaps_sample(sampling, own->heap.base.items, own->heap.base.item_bits, own->board);
    if (own->certificate && sampling->index % 2)
        own->board[0] %= own->certificate->max_heap + 2;
    values_set_words(values, "board", own->heap.base.item_bits, own->board);
    return true;
}

static bool answer(const Contract *contract, PortValues *values) {
    const SubtractionGame *own = game_of(contract);
    values_get_words(values, "board", own->heap.base.item_bits, own->board);
    heaps_set_move(values, plygate_subtraction_choose(&own->model, own->board));
    heaps_set_winning(values, plygate_subtraction_sum(&own->model, own->board) != 0);
    return true;
}

static bool answer_witness(const Contract *contract, PortValues *values) {
    const Certificate *certificate = game_of(contract)->certificate;
    uint64_t size = values_get(values, "board"), least = certificate->moves.amount[0];
    bool valid = size >= least && size <= certificate->max_heap;
    bool won = valid && certificate->witness[size] != NO_WITNESS;
    uint64_t left = size - (won ? (uint64_t)certificate->witness[size] : least);
    heaps_set_move(values, (PlygateHeapMove){valid, 0, valid ? left : 0});
    heaps_set_winning(values, won);
    return true;
}

static void specify(const Contract *contract, GString *instance) {
    const SubtractionGame *own = game_of(contract);
    const PlygateSubtraction *game = &own->model;
    g_autofree uint32_t *early = g_new0(uint32_t, game->preperiod + 1);
    g_autofree uint32_t *cycle = g_new0(uint32_t, game->period);
    uint32_t largest = 0;
    for (uint32_t size = 0; size < game->preperiod + game->period; size++) {
        *(size < game->preperiod ? &early[size] : &cycle[size % game->period]) = game->value[size];
        largest |= game->value[size];
    }
    int width = (int)g_bit_storage(largest);
    g_string_append_printf(instance,
                           "plygate_subtraction #(.N(%d), .B(%d), .M(%d), .G(%d), .PRE(%u), .P(%u)",
                           own->heap.base.items, own->heap.base.item_bits, game->moves.count, width,
                           game->preperiod, game->period);
    verilog_append_table(instance, "MOVES", game->moves.amount, game->moves.count, 32);
    verilog_append_table(instance, "EARLY", early, game->preperiod + 1, width);
    verilog_append_table(instance, "CYCLE", cycle, game->period, width);
    g_string_append(instance, ") spec (");
}

static void specify_witness(const Contract *contract, GString *instance) {
    const SubtractionGame *own = game_of(contract);
    const Certificate *certificate = own->certificate;
    const PlygateMoves *moves = &certificate->moves;
    g_autofree uint32_t *amounts = g_new0(uint32_t, certificate->max_heap + 1);
    for (size_t size = 0; size <= certificate->max_heap; size++)
        amounts[size] = (uint32_t)MAX(certificate->witness[size], 0);
    int width = (int)g_bit_storage(moves->amount[moves->count - 1]);
    g_string_append_printf(
        instance, "plygate_subtraction_witness #(.B(%d), .LAST(%zu), .LEAST(%u), .A(%d)",
        own->heap.base.item_bits, certificate->max_heap, moves->amount[0], width);
    verilog_append_table(instance, "WITNESS", amounts, certificate->max_heap + 1, width);
    g_string_append(instance, ") spec (");
}

static void prove(const Contract *contract, const Net *circuit, Check *check) {
    const SubtractionGame *own = game_of(contract);
    subtraction_prove(&own->model, own->heap.base.item_bits, circuit, check);
}

static void prove_witness(const Contract *contract, const Net *circuit, Check *check) {
    const SubtractionGame *own = game_of(contract);
    subtraction_prove_bounded(&own->certificate->moves, own->heap.base.item_bits,
                              own->certificate->max_heap, circuit, check);
}

static void clear(Game *game) {
    SubtractionGame *own = (SubtractionGame *)game;
    g_clear_pointer(&own->certificate, certificate_free);
    sequence_clear(&own->sequence);
    g_free(own->board);
    heap_clear(game);
}

static const PlygateMoves *moves_of(const SubtractionGame *own) {
    return own->certificate ? &own->certificate->moves : &own->model.moves;
}

static uint16_t value_of(const SubtractionGame *own, uint64_t size) {
    return own->certificate ? own->certificate->claimed[size]
                            : plygate_subtraction_value(&own->model, size);
}

static bool accepts(const Contract *contract, const PortValues *got, const PortValues *expected) {
    const SubtractionGame *own = game_of(contract);
    g_autofree uint64_t *before = g_new(uint64_t, own->heap.base.items);
    values_get_words(expected, "board", own->heap.base.item_bits, before);
    if (!heaps_accept(got, expected, own->heap.base.items, own->heap.base.item_bits, own->board))
        return false;
    if (!values_get(got, "valid"))
        return true;
    uint64_t taken = before[values_get(got, "heap")] - values_get(got, "size");
    bool legal = false;
    uint16_t sum = 0, sum_left = 0;
    for (int m = 0; m < moves_of(own)->count; m++)
        legal |= moves_of(own)->amount[m] == taken;
    for (int i = 0; i < own->heap.base.items; i++) {
        sum ^= value_of(own, before[i]);
        sum_left ^= value_of(own, own->board[i]);
    }
    return legal && (sum == 0 || sum_left == 0);
}

static void condition(const Contract *contract, const Cases *cases G_GNUC_UNUSED,
                      GString *declarations, GString *expression) {
    const SubtractionGame *own = game_of(contract);
    size_t early = own->certificate ? own->certificate->max_heap : own->model.preperiod;
    size_t period = own->certificate ? 1 : own->model.period;
    int bits = own->heap.base.item_bits;
    g_string_append_printf(declarations,
                           "    function [15:0] value(input [63:0] stones);\n"
                           "        case (stones < %zu ? stones : %zu + (stones - %zu) %% %zu)\n",
                           early, early, early, period);
    for (size_t size = 0; size < early + period; size++)
        g_string_append_printf(declarations, "            %zu: value = %d;\n", size,
                               value_of(own, size));
    g_string_append(
        declarations,
        "        endcase\n    endfunction\n\n"
        "    function allowed(input [63:0] held, input [63:0] left, input [15:0] sum);\n"
        "        allowed = (sum == 0 || (sum ^ value(held) ^ value(left)) == 0) && (1'b0");
    for (int m = 0; m < moves_of(own)->count; m++)
        g_string_append_printf(declarations, "\n            || held - left == %u",
                               moves_of(own)->amount[m]);
    g_string_append(declarations, ");\n    endfunction\n\n");
    g_autoptr(GString) more = g_string_new(NULL);
    g_string_printf(more, "allowed(case_board[heap*%d +: %d], size, 16'd0", bits, bits);
    for (int i = 0; i < own->heap.base.items; i++)
        g_string_append_printf(more, "\n                  ^ value(case_board[%d +: %d])", i * bits,
                               bits);
    g_string_append_c(more, ')');
    heaps_condition(contract->ports, own->heap.base.items, bits, more->str, expression);
}

static char *list_moves(const PlygateMoves *moves) {
    GString *text = g_string_new(NULL);
    for (int m = 0; m < moves->count; m++)
        g_string_append_printf(text, "%s%u", m ? "," : "", moves->amount[m]);
    return g_string_free(text, FALSE);
}

static bool within_limits(const Sequence *sequence, int heaps, GError **error) {
    enum { MOST_ENTRIES = 1 << 22 };
    g_autofree char *moves = list_moves(&sequence->moves);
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

/* A subtraction game is solved by finding the period of its values. */
static bool find_period(Game *game, const Request *request, const char *advice G_GNUC_UNUSED,
                        GError **error) {
    SubtractionGame *own = (SubtractionGame *)game;
    const PlygateMoves *moves = &own->heap.rules.amounts;
    int heaps = game->items;
    job_progress(request->job, "looking for the period");
    own->sequence = sequence_solve(moves, heaps > 1, 0);
    if (!within_limits(&own->sequence, heaps, error))
        return false;
    json_put(own->heap.about.facts, heaps > 1 ? "preperiod" : "outcome_preperiod",
             json_integer((json_int_t)own->sequence.preperiod));
    json_put(own->heap.about.facts, heaps > 1 ? "period" : "outcome_period",
             json_integer((json_int_t)own->sequence.period));
    return plygate_subtraction_init(&own->model, moves, heaps) ||
           fail_undecided(error, "the reference model finds no period");
}

void subtraction_specify(const Contract *contract, GString *instance) {
    (game_of(contract)->certificate ? specify_witness : specify)(contract, instance);
}

#define SUBTRACTION_CLASS                                                                          \
    HEAP_CLASS, .declare_ports = heap_declare_ports, .sample = sample, .accepts = accepts,         \
                .condition = condition, .clear = clear

const GameClass subtraction_class = {SUBTRACTION_CLASS, .solve = find_period, .answer = answer,
                                     .prove = prove};
const GameClass witness_class = {SUBTRACTION_CLASS, .answer = answer_witness,
                                 .prove = prove_witness};
