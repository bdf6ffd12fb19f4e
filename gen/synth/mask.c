/* Each move has a decision tree, which tells whether it is good wherever it is legal. As a policy's
 * tree does, they see the folded state and what some plies of lookahead leave. Rules that have no
 * gates get a table instead. */
#include "synth/mask.h"

#include "base/parallel.h"
#include "net/arithmetic.h"
#include "net/instance.h"
#include "rules/probe.h"
#include "solve/state_set.h"
#include "synth/fold.h"
#include "synth/lookahead.h"
#include "synth/tree.h"

enum { MOST_PLIES = 4 };
enum { ANSWER_BAD, ANSWER_GOOD, ANSWERS };

static bool is_good(const MaskPlan *plan, const Visit *visit, size_t position, size_t place) {
    MoveConstraint constraint =
        constraint_guarantee(visit_before(visit, position), plan->promise.guarantee, VALUE_LOST);
    if (plan->unhurried)
        constraint.below = UINT32_MAX;
    return constraint_met(constraint, visit_after(visit, place));
}

/* The first part of the circuit, which computes the features that the trees test. */
typedef struct {
    Net *net;
    Bus state, answer, features;
    Folded folded;
} Front;

static bool front_build(const Rules *rules, int plies, Front *front, GError **error) {
    g_autoptr(Net) net = net_new(ARCH_FPGA);
    *front = (Front){.state = rules->gates->read(rules, net)};
    front->answer = net_input(net, "answer", rules->output_bits);
    Lookahead lookahead;
    if (!lookahead_build(rules, net, front->state, plies, &lookahead, error))
        return false;
    front->folded = fold_gates(rules, net, front->state);
    bus_extend(net, &front->features, rules->gates->features(rules, net, front->folded.state));
    bus_extend(net, &front->features, fold_moves(rules, net, front->folded, lookahead.candidates));
    bus_push(net, &front->features, lookahead.winning);
    front->net = g_steal_pointer(&net);
    return true;
}

/* The positions that differ once they are folded. */
typedef struct {
    int features, moves;
    StateSet seen; /* their features */
    GArray
        *answers;   /* for each, and each move of the folded state: an ANSWER; ANSWERS if illegal */
    GArray **trees; /* by move */
} TrainingSet;

/* `row` has the features, and then a bit for each fold that was made. */
static void add_position(const MaskPlan *plan, const Visit *visit, size_t position,
                         const uint64_t *row, TrainingSet *training) {
    const RulesFolds *folds = &plan->list->rules->folds;
    int words = training->seen.words;
    uint64_t *features = g_newa(uint64_t, words);
    words_copy(features, row, words);
    features[words - 1] &= low_bits(training->features - 64 * (words - 1));
    uint32_t known = training->seen.count;
    if (state_set_add(&training->seen, features) < known)
        return;
    g_array_set_size(training->answers, (known + 1) * training->moves);
    uint8_t *answers = &g_array_index(training->answers, uint8_t, (size_t)known * training->moves);
    memset(answers, ANSWERS, training->moves);
    for (size_t m = visit->moves.first[position]; m < visit->moves.first[position + 1]; m++) {
        Move move = visit->moves.move[m];
        for (int fold = 0; fold < folds->count; fold++)
            if (bits_test(row, training->features + fold))
                move = folds->move_image[(size_t)fold * training->moves + move];
        answers[move] = is_good(plan, visit, position, m) ? ANSWER_GOOD : ANSWER_BAD;
    }
}

static void gather_positions(const MaskPlan *plan, const Net *watched, TrainingSet *training) {
    const PositionList *list = plan->list;
    g_autoptr(Probe) probe = probe_new(list->rules, watched, PORTS("watched"));
    size_t stride = words_for(net_find_port(watched, "watched")->bus.width);
    for (size_t batch = 0; batch < list_batches(list); batch++) {
        g_auto(Visit) visit = list_visit(list, batch, plan->promise.plays);
        g_autofree uint64_t *rows =
            probe_run(probe, states_at(list->rules, visit.states, 0), visit.states->len);
        for (size_t i = 0; i < visit.states->len; i++)
            add_position(plan, &visit, i, rows + i * stride, training);
    }
}

static void learn_move(void *context, size_t move) {
    const TrainingSet *training = context;
    g_auto(Examples) examples = examples_new(training->features, ANSWERS);
    for (uint32_t i = 0; i < training->seen.count; i++) {
        uint8_t answer =
            g_array_index(training->answers, uint8_t, (size_t)i * training->moves + move);
        if (answer != ANSWERS)
            bits_set(examples_add(&examples, state_set_at(&training->seen, i)), answer);
    }
    training->trees[move] = tree_learn(&examples);
}

/* Built from the leaves up, so that the net shares equal subtrees, those of other moves too. */
static Wire tree_gates(Net *net, const GArray *tree, Bus features) {
    g_autofree Wire *good = g_new0(Wire, tree->len + 1);
    for (guint n = tree->len; n-- > 0;) {
        PlygateNode node = g_array_index(tree, PlygateNode, n);
        if (node.feature >= 0)
            good[n] = net_mux(net, features.bit[node.feature], good[node.yes], good[node.no]);
        else
            good[n] = node.yes == ANSWER_GOOD ? WIRE_1 : WIRE_0;
    }
    return good[0];
}

/* A wire for each Move, which counts only where that is legal. */
static Bus learn_moves(const MaskPlan *plan, const Net *watched, const Front *front) {
    const Rules *rules = plan->list->rules;
    g_autofree GArray **trees = g_new(GArray *, rules->moves);
    TrainingSet training = {.features = front->features.width,
                            .moves = (int)rules->moves,
                            .seen = state_set_new(words_for(front->features.width)),
                            .answers = g_array_new(FALSE, FALSE, sizeof(uint8_t)),
                            .trees = trees};
    gather_positions(plan, watched, &training);
    parallel_for(rules->moves, learn_move, &training);
    Bus good = bus_new(front->net, training.moves);
    for (int move = 0; move < training.moves; move++) {
        good.bit[move] = tree_gates(front->net, trees[move], front->features);
        g_array_unref(trees[move]);
    }
    state_set_clear(&training.seen);
    g_array_unref(training.answers);
    return unfold_moves(rules, front->net, front->folded, good);
}

/* Drives the port from one wire per Move. Like the core's move, the port is zero in a finished
 * game, unless the rules have their own `is_safe`. */
static void write_good(const MaskPlan *plan, const Front *front, Bus good) {
    const Rules *rules = plan->list->rules;
    const Numbering *numbering = &plan->numbering;
    Net *net = front->net;
    Bus legal = bus_new(net, good.width), port = bus_new(net, numbering->count);
    for (Move move = 0; move < rules->moves; move++)
        legal.bit[move] = rules_step(rules, net, front->state, move, 0).legal;
    if (!rules->gates->is_safe)
        legal = bus_when(net, rules->gates->is_open(rules, net, front->state), legal);
    for (int number = 0; number < port.width; number++) {
        uint64_t row[NUMBERING_MOST_WORDS] = {0};
        numbering_spell(numbering, number, row);
        Bus spelt = bus_new(net, rules->output_bits);
        for (int i = 0; i < spelt.width; i++)
            spelt.bit[i] = bits_test(row, i) ? WIRE_1 : WIRE_0;
        Bus named = rules->gates->played(rules, net, front->state, spelt);
        Wire answered =
            numbering->one_hot ? front->answer.bit[number] : bus_equals(net, front->answer, row[0]);
        Bus wanted = bus_or(net, good, bus_repeat(net, answered, good.width));
        port.bit[number] = net_any(net, bus_and(net, bus_and(net, named, legal), wanted));
    }
    net_output(net, "good", port);
    net_sweep(net);
}

static Net *watch(const Rules *rules, int plies, GError **error) {
    Front front;
    if (!front_build(rules, plies, &front, error))
        return NULL;
    bus_extend(front.net, &front.features, front.folded.flipped);
    net_output(front.net, "watched", front.features);
    net_sweep(front.net);
    return front.net;
}

/* Tries more and more plies, until the lookahead alone is as large as the best circuit. */
static Net *smallest_of_trees(Job *job, const MaskPlan *plan, GError **error) {
    const Rules *rules = plan->list->rules;
    Net *best = NULL;
    for (int plies = 0; plies <= MOST_PLIES; plies++) {
        job_progress(job, "learning the good moves, with %d plies of lookahead", plies);
        g_autoptr(Net) watched = watch(rules, plies, best ? NULL : error);
        Front front;
        if (!watched || (best && net_size(watched) >= net_size(best)) ||
            !front_build(rules, plies, &front, best ? NULL : error))
            break;
        g_autoptr(Net) net = front.net;
        write_good(plan, &front, learn_moves(plan, watched, &front));
        if (!best || net_size(net) < net_size(best))
            net_swap(&best, &net);
    }
    return best;
}

/* Rules without gates are a graph's: a state is the core's one input, and a Move is its number. The
 * table has a column for every 32 moves, and marks each legal one unless it is known to be bad. */
static Net *lookup_table(const MaskPlan *plan) {
    const PositionList *list = plan->list;
    const Rules *rules = list->rules;
    size_t states = (size_t)1 << rules->input_bits;
    int count = plan->numbering.count;
    g_autofree uint32_t *columns = g_new0(uint32_t, states * ((count + 31) / 32));
    g_auto(Expansion) moves = expansion_new(rules->words);
    for (uint64_t state = 0; state < states; state++) {
        expansion_reset(&moves);
        rules->listing->expand(rules, &state, 1, &moves);
        for (size_t m = 0; m < moves.moves; m++)
            columns[moves.move[m] / 32 * states + state] |= 1U << moves.move[m] % 32;
    }
    for (size_t batch = 0; batch < list_batches(list); batch++) {
        g_auto(Visit) visit = list_visit(list, batch, plan->promise.plays);
        const Move *move = visit.moves.move;
        for (size_t i = 0; i < visit.states->len; i++)
            for (size_t m = visit.moves.first[i]; m < visit.moves.first[i + 1]; m++)
                if (!is_good(plan, &visit, i, m))
                    columns[move[m] / 32 * states + *states_at(rules, visit.states, i)] &=
                        ~(1U << move[m] % 32);
    }
    Net *net = net_new(ARCH_FPGA);
    Bus state = net_input(net, rules->inputs[0], rules->input_bits), good = {0};
    net_input(net, "answer", rules->output_bits);
    for (int from = 0; from < count; from += 32)
        bus_extend(
            net, &good,
            bus_lookup(net, state, columns + from / 32 * states, states, MIN(count - from, 32)));
    net_output(net, "good", good);
    net_sweep(net);
    return net;
}

Net *mask_circuit(Job *job, const MaskPlan *plan, GError **error) {
    g_assert(plan->promise.guarantee >= GUARANTEE_STRONG);
    return plan->list->rules->gates ? smallest_of_trees(job, plan, error) : lookup_table(plan);
}
