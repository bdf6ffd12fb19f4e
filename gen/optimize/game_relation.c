#include "optimize/game_relation.h"

#include "base/parallel.h"
#include "net/bus.h"
#include "net/eval.h"
#include "optimize/weak_paths.h"
#include "solve/state_set.h"
#include "synth/fold.h"

enum { MOST_LISTED_INPUTS = 21, MOST_POSITIONS = 1 << 24 };
static const uint64_t most_row_bits = UINT64_C(1) << 31;

static Encoding encoding_of(const Rules *rules) {
    return rules->listing->mark ? ENCODING_ONE_HOT : ENCODING_BINARY;
}

static int allowed_bits(const Rules *rules) {
    return encoding_signals(encoding_of(rules), rules->output_bits);
}

/* Below `strong`, a position off the paths requires only an immediate win, which one ply finds. */
static bool needs_positions(GameScope scope) {
    return !scope.guarded || scope.plies == 0 || scope.promise.guarantee >= GUARANTEE_STRONG;
}

bool game_relation_fits(GameScope scope) {
    const Rules *rules = scope.list->rules;
    if ((encoding_of(rules) == ENCODING_BINARY && rules->output_bits > BINARY_MOST_OUTPUTS) ||
        (scope.anywhere && rules->input_bits > MOST_LISTED_INPUTS))
        return false;
    if (!needs_positions(scope))
        return true;
    g_auto(Census) census = list_census(scope.list);
    uint64_t rows = census_live(&census) + (scope.anywhere ? UINT64_C(1) << rules->input_bits : 0);
    return census_live(&census) <= MOST_POSITIONS &&
           rows * (rules->input_bits + allowed_bits(rules)) <= most_row_bits;
}

GArray *game_rows_new(const GameRelation *relation) {
    const Rules *rules = relation->scope.list->rules;
    return g_array_new(FALSE, TRUE,
                       (guint)sizeof(uint64_t) *
                           (words_for(rules->input_bits) + words_for(allowed_bits(rules))));
}

static uint64_t *gathered_row(const GArray *gathered, size_t index) {
    return (uint64_t *)(void *)(gathered->data +
                                index * g_array_get_element_size((GArray *)gathered));
}

static bool can_go_wrong(GameScope scope, const Visit *visit, size_t position,
                         const bool *allowed) {
    Evaluation from = visit_before(visit, position);
    MoveConstraint passed =
        scope.plies ? constraint_lookahead(from, scope.plies) : constraint_value(from, VALUE_LOST);
    for (size_t m = visit->moves.first[position]; m < visit->moves.first[position + 1]; m++)
        if (!allowed[m] && constraint_met(passed, visit_after(visit, m)))
            return true;
    return !scope.guarded && !scope.anywhere;
}

void game_rows_add(const GameRelation *relation, GArray *gathered, const Visit *visit,
                   size_t position, const bool *allowed) {
    const Rules *rules = relation->scope.list->rules;
    const uint64_t *state = states_at(rules, visit->states, position);
    if (!can_go_wrong(relation->scope, visit, position, allowed))
        return;
    g_array_set_size(gathered, gathered->len + 1);
    uint64_t *inputs = gathered_row(gathered, gathered->len - 1),
             *answers = inputs + words_for(rules->input_bits);
    rules->encode(rules, state, inputs);
    for (size_t m = visit->moves.first[position]; m < visit->moves.first[position + 1]; m++)
        if (allowed[m] && relation->code)
            bits_set(answers, relation->code[visit->moves.move[m]]);
        else if (allowed[m])
            rules->listing->mark(rules, state, visit->moves.move[m], answers);
}

/* Fills the signals from the gathered rows' words at `offset`. */
static void transpose(Signals signals, const GArray *gathered, int offset) {
    for (size_t first = 0; first < gathered->len; first += 64)
        for (int word = 0; word < words_for(signals.count); word++) {
            uint64_t matrix[64] = {0};
            for (size_t row = first; row < MIN(first + 64, gathered->len); row++)
                matrix[row - first] = gathered_row(gathered, row)[offset + word];
            bits_transpose(matrix);
            for (int i = 64 * word; i < MIN(64 * word + 64, signals.count); i++)
                signal_at(signals, i)[first / BLOCK_ROWS].word[first % BLOCK_ROWS / 64] =
                    matrix[i % 64];
        }
}

Rows game_rows_end(const GameRelation *relation, const GArray *gathered, size_t spare) {
    const Rules *rules = relation->scope.list->rules;
    Rows rows = rows_new(encoding_of(rules), rules->input_bits, rules->output_bits,
                         blocks_for(gathered->len) + spare);
    transpose(rows.inputs, gathered, 0);
    transpose(rows.allowed, gathered, words_for(rules->input_bits));
    rows_end(&rows, gathered->len);
    return rows;
}

typedef struct {
    const GameRelation *relation;
    GArray **gathered; /* by batch */
} Survey;

/* Whether no earlier position of the batch folds onto the same state. A class lies in one batch. */
static bool folds_anew(const Rules *rules, StateSet *seen, const uint64_t *state) {
    uint64_t *folded = g_newa0(uint64_t, rules->words);
    uint32_t known = seen->count;
    words_copy(folded, state, rules->words);
    fold_state(rules, folded);
    return state_set_add(seen, folded) == known;
}

static void survey_batch(void *context, size_t batch) {
    const Survey *survey = context;
    const PositionList *list = survey->relation->scope.list;
    Promise promise = survey->relation->scope.promise;
    g_auto(Visit) visit = list_visit(list, batch, PLYGATE_EITHER);
    g_auto(StateSet) seen = state_set_new(list->rules->words);
    g_autofree bool *allowed = g_new(bool, visit.moves.moves);
    survey->gathered[batch] = game_rows_new(survey->relation);
    for (size_t i = 0; i < visit.states->len; i++) {
        Evaluation from = visit_before(&visit, i);
        MoveConstraint constraint = promise_binds(promise, from.turn)
                                        ? constraint_guarantee(from, promise.guarantee, VALUE_LOST)
                                        : constraint_value(from, VALUE_LOST);
        visit_mark(&visit, i, constraint, allowed);
        if (!survey->relation->folded ||
            folds_anew(list->rules, &seen, states_at(list->rules, visit.states, i)))
            game_rows_add(survey->relation, survey->gathered[batch], &visit, i, allowed);
    }
}

/* The rows are shuffled, so that a fault which many of them show is found in the first few blocks.
 */
static void gather_positions(const GameRelation *relation, GArray *all) {
    size_t batches = list_batches(relation->scope.list), bytes = g_array_get_element_size(all);
    g_autofree GArray **gathered = g_new(GArray *, batches);
    g_autofree uint64_t *held = g_malloc(bytes);
    parallel_for(batches, survey_batch, &(Survey){relation, gathered});
    for (size_t batch = 0; batch < batches; batch++) {
        g_array_append_vals(all, gathered[batch]->data, gathered[batch]->len);
        g_array_unref(gathered[batch]);
    }
    Rng rng = {0};
    for (int row = 1; row < (int)all->len; row++) {
        uint64_t *here = gathered_row(all, row),
                 *there = gathered_row(all, rng_below(&rng, row + 1));
        memcpy(held, here, bytes);
        memmove(here, there, bytes);
        memcpy(there, held, bytes);
    }
}

/* For each output, whether the rules find it safe to set that one alone. */
static void allow_safe_outputs(const Rules *rules, const Rows *rows, size_t first_block) {
    g_autoptr(Net) net = net_new(ARCH_FPGA);
    Bus state = rules->gates->read(rules, net), safe = {0};
    for (int k = 0; k < rules->output_bits; k++) {
        Bus outputs = bus_new(net, rules->output_bits);
        outputs.bit[k] = WIRE_1;
        bus_push(net, &safe, rules->gates->is_safe(rules, net, state, outputs));
    }
    g_autoptr(Evaluator) evaluator = evaluator_new(net);
    g_autoptr(GArray) sources = net_sources(net);
    for (size_t block = first_block; block < rows->blocks; block++)
        for (int word = 0; word < BLOCK_WORDS; word += EVAL_WORDS) {
            for (int i = 0; i < rows->inputs.count; i++)
                memcpy(evaluator_wire(evaluator, g_array_index(sources, Wire, i)),
                       &signal_at(rows->inputs, i)[block].word[word],
                       EVAL_WORDS * sizeof(uint64_t));
            evaluator_run(evaluator);
            for (int k = 0; k < safe.width; k++)
                memcpy(&signal_at(rows->allowed, k)[block].word[word],
                       evaluator_wire(evaluator, safe.bit[k]), EVAL_WORDS * sizeof(uint64_t));
        }
}

/* The codes of the legal moves, or zero where there are none. */
static void allow_legal_codes(const GameRelation *relation, size_t first_block) {
    const Rules *rules = relation->scope.list->rules;
    const Rows *rows = &relation->relation.rows;
    g_auto(Expansion) moves = expansion_new(rules->words);
    uint64_t states[BLOCK_ROWS];
    for (size_t block = first_block; block < rows->blocks; block++) {
        for (size_t row = 0; row < BLOCK_ROWS; row++)
            states[row] = ((block - first_block) * BLOCK_ROWS + row) & low_bits(rules->input_bits);
        expansion_reset(&moves);
        rules->listing->expand(rules, states, BLOCK_ROWS, &moves);
        for (size_t row = 0; row < BLOCK_ROWS; row++) {
            signal_set(signal_at(rows->allowed, 0) + block, row,
                       moves.first[row] == moves.first[row + 1]);
            for (size_t m = moves.first[row]; m < moves.first[row + 1]; m++)
                signal_set(signal_at(rows->allowed, relation->code[moves.move[m]]) + block, row,
                           true);
        }
    }
}

static uint16_t *move_codes(const PositionList *list) {
    const Rules *rules = list->rules;
    uint16_t *code = g_new0(uint16_t, rules->moves);
    for (uint64_t outputs = UINT64_C(1) << rules->output_bits; outputs-- > 0;) {
        Move move = rules->listing->decode(rules, list_state(list, 0), &outputs);
        if (move < rules->moves)
            code[move] = (uint16_t)outputs;
    }
    return code;
}

GameRelation *game_relation_new(GameScope scope) {
    const Rules *rules = scope.list->rules;
    bool weak = scope.promise.guarantee == GUARANTEE_WEAK;
    GameRelation *own = g_new(GameRelation, 1);
    *own = (GameRelation){.relation.paths = weak ? weak_paths : NULL,
                          .scope = scope,
                          .folded = scope.folding && rules->folds.count && !weak,
                          .code = encoding_of(rules) == ENCODING_BINARY ? move_codes(scope.list)
                                                                        : NULL};
    g_autoptr(GArray) gathered = game_rows_new(own);
    if (needs_positions(scope))
        gather_positions(own, gathered);
    size_t listed = scope.anywhere ? blocks_for((size_t)1 << rules->input_bits) : 0;
    Rows *rows = &own->relation.rows;
    *rows = game_rows_end(own, gathered, listed);
    own->relation.leading = gathered->len;
    size_t first_listed = rows->blocks;
    rows->blocks += listed;
    if (listed)
        signals_count_up(rows->inputs, rules->input_bits, first_listed, listed);
    if (listed && own->code)
        allow_legal_codes(own, first_listed);
    else if (listed)
        allow_safe_outputs(rules, rows, first_listed);
    return own;
}

void game_relation_free(GameRelation *relation) {
    rows_clear(&relation->relation.rows);
    g_free(relation->code);
    g_free(relation);
}
