#include "verify/machine_questions.h"

#include "base/bits.h"
#include "rules/probe.h"
#include "solve/position_list.h"

enum {
    SAMPLES = 4096,
    SAMPLES_BESIDE_TABLE = 512,
    MOST_FINISHED = 2048,
    SHUFFLED = 1536,
    CHANGES_EACH = 2, /* questions after a shuffled one, each with one more field changed */
    TRIES = 8,        /* to find a change that may be asked */
    LONG_GAP_ODDS = 32,
    LONGEST_GAP = 70,
};

static GHashTable *places_new(void) {
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
}

static GBytes *input_key(const PortValues *values) {
    return g_bytes_new(values->words[PORT_INPUT], values->count[PORT_INPUT] * sizeof(uint32_t));
}

/* The last place with these inputs, plus 1; or 0. */
static size_t find_input(const Questions *q, const PortValues *values) {
    g_autoptr(GBytes) key = input_key(values);
    return GPOINTER_TO_SIZE(g_hash_table_lookup(q->by_input, key));
}

static void add_case(Questions *q, const PortValues *values) {
    cases_add(q->cases, values);
    g_hash_table_insert(q->by_input, input_key(values), GSIZE_TO_POINTER(q->cases->count));
}

static uint32_t entry_at(const Questions *q, size_t place) {
    return g_array_index(q->entries, uint32_t, place);
}

static bool binds(const Questions *q, uint32_t entry) {
    g_assert(q->list);
    return promise_binds(q->contract->promise, list_evaluate(q->list, entry).turn);
}

/* Only the positions at which the core is to move can be found by their inputs. */
static void add_position(Questions *q, const uint64_t *state, uint32_t entry) {
    const Rules *rules = q->contract->rules;
    g_autoptr(PortValues) values = values_new(q->contract->ports);
    values_set_state(values, rules, state);
    size_t twin = find_input(q, values);
    if (binds(q, entry))
        add_case(q, values);
    else
        cases_add(q->cases, values);
    g_array_append_val(q->twins, twin);
    g_array_append_vals(q->states, state, 1);
    g_array_append_val(q->entries, entry);
    g_hash_table_insert(q->by_state, g_bytes_new(state, rules_state_bytes(rules)),
                        GSIZE_TO_POINTER(++q->live));
    q->starts += entry < q->list->starts;
}

static bool can_list(const PositionList *list) {
    g_auto(Census) census = list_census(list);
    return census_live(&census) > 0 && census_live(&census) <= MACHINE_MOST_POSITIONS;
}

Questions questions_none(const Contract *contract) {
    return (Questions){.contract = contract,
                       .cases = cases_new(contract->ports),
                       .by_input = places_new(),
                       .script = g_array_new(FALSE, FALSE, sizeof(Step))};
}

Questions questions_new(const Contract *contract) {
    Questions q = questions_none(contract);
    const PositionList *list = solution_list(contract->solution);
    if (!list || !can_list(list))
        return q;
    q.list = list;
    q.states = rules_new_states(contract->rules);
    q.entries = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    q.twins = g_array_new(FALSE, FALSE, sizeof(size_t));
    q.by_state = places_new();
    for (size_t batch = 0; batch < list_batches(q.list); batch++) {
        g_auto(Visit) visit = list_visit(q.list, batch, PLYGATE_EITHER);
        for (size_t i = 0; i < visit.states->len; i++)
            add_position(&q, states_at(contract->rules, visit.states, i), visit_entry(&visit, i));
    }
    return q;
}

void questions_clear(Questions *questions) {
    g_clear_pointer(&questions->cases, cases_free);
    g_clear_pointer(&questions->by_input, g_hash_table_unref);
    g_clear_pointer(&questions->script, g_array_unref);
    g_clear_pointer(&questions->states, g_array_unref);
    g_clear_pointer(&questions->entries, g_array_unref);
    g_clear_pointer(&questions->twins, g_array_unref);
    g_clear_pointer(&questions->by_state, g_hash_table_unref);
}

size_t questions_place(const Questions *questions, const uint64_t *state) {
    g_autoptr(GBytes) key =
        g_bytes_new_static(state, rules_state_bytes(questions->contract->rules));
    size_t found = GPOINTER_TO_SIZE(g_hash_table_lookup(questions->by_state, key));
    return found ? found - 1 : questions->live;
}

/* As find_input, among the live positions. */
static size_t find_live(const Questions *q, const PortValues *values) {
    size_t found = q->list ? find_input(q, values) : 0;
    return found <= q->live ? found : 0;
}

bool questions_is_live(const Questions *questions, const PortValues *values) {
    return find_live(questions, values) != 0;
}

bool questions_admit(const Questions *questions, PortValues *values) {
    if (questions_is_live(questions, values))
        return true;
    return !(questions->list && questions->contract->live_only) &&
           contract_answer(questions->contract, values);
}

Move questions_move(const Questions *questions, size_t place, const PortValues *got) {
    const Rules *rules = questions->contract->rules;
    g_autofree uint64_t *outputs = g_new0(uint64_t, words_for(rules->output_bits));
    values_get_row(got, rules->outputs, outputs);
    return rules->listing->decode(rules, states_at(rules, questions->states, place), outputs);
}

static AnswerGrade grade_move(const Questions *q, size_t place, Move move) {
    const PositionList *list = q->list;
    Promise promise = q->contract->promise;
    uint32_t entry = entry_at(q, place);
    g_auto(Visit) visit = visit_one(list, states_at(list->rules, q->states, place), entry);
    Evaluation from = visit_before(&visit, 0);
    ptrdiff_t index = expansion_find(&visit.moves, 0, move);
    if (index < 0 ||
        !constraint_met(constraint_lookahead(from, promise.plies), visit_after(&visit, index)))
        return ANSWER_WRONG;

    Value value = evaluated_for(from, from.turn);
    if (promise.guarantee == GUARANTEE_LEGAL ||
        constraint_met(constraint_guarantee(from, MAX(promise.guarantee, GUARANTEE_STRONG), value),
                       visit_after(&visit, index)))
        return ANSWER_RIGHT;
    /* Where play can repeat, a strong core's win need not come nearer with every move. */
    return promise.guarantee == GUARANTEE_WEAK ||
                   (promise.guarantee == GUARANTEE_STRONG &&
                    constraint_met(constraint_value(from, value), visit_after(&visit, index)))
               ? ANSWER_DEPENDS
               : ANSWER_WRONG;
}

AnswerGrade questions_grade(const Questions *questions, const PortValues *got,
                            const PortValues *admitted) {
    size_t found = find_live(questions, got);
    if (!found)
        return contract_accepts(questions->contract, got, admitted) ? ANSWER_RIGHT : ANSWER_WRONG;
    AnswerGrade worst = ANSWER_RIGHT;
    for (; found; found = g_array_index(questions->twins, size_t, found - 1)) {
        AnswerGrade grade =
            grade_move(questions, found - 1, questions_move(questions, found - 1, got));
        worst = MIN(worst, grade);
    }
    return worst;
}

/* Returns the index of these inputs plus 1, adding them if they are new; or 0 if they may not be
 * asked. */
static size_t include(Questions *q, PortValues *values) {
    if (!find_input(q, values) && questions_admit(q, values))
        add_case(q, values);
    return find_input(q, values);
}

/* Adds finished positions. It starts from the last live positions, which lead to the fullest
 * boards. */
static void add_finished(Questions *q) {
    const Rules *rules = q->contract->rules;
    g_auto(Expansion) legal = expansion_new(rules->words);
    g_autoptr(PortValues) values = values_new(q->contract->ports);
    for (size_t i = q->live; i-- > 0 && q->cases->count < q->live + MOST_FINISHED;) {
        expansion_reset(&legal);
        rules->listing->expand(rules, states_at(rules, q->states, i), 1, &legal);
        for (size_t m = 0; m < legal.moves; m++) {
            if (questions_place(q, expansion_next(&legal, m)) < q->live)
                continue;
            values_zero(values);
            values_set_state(values, rules, expansion_next(&legal, m));
            include(q, values);
        }
    }
}

static void add_samples(Questions *q, size_t count, uint32_t seed) {
    g_autoptr(Cases) samples = contract_cases(q->contract, count, count, seed);
    q->cases->exhaustive = samples->exhaustive;
    for (size_t i = 0; i < samples->count; i++) {
        PortValues sample = cases_at(samples, i);
        if (!find_input(q, &sample))
            add_case(q, &sample);
    }
}

/* Flips one bit, or draws one square or heap afresh. */
static void change_field(const Contract *contract, GRand *random, PortValues *values) {
    const Net *net = contract->ports;
    if (!contract->game->items || g_rand_boolean(random)) {
        int bit = g_rand_int_range(random, 0, net_port_bits(net, PORT_INPUT));
        values->words[PORT_INPUT][bit / 32] ^= UINT32_C(1) << bit % 32;
        return;
    }
    int item = g_rand_int_range(random, 0, contract->game->items);
    net_foreach_port_of (net, PORT_INPUT, port)
        if (port->bus.width == contract->game->items * contract->game->item_bits)
            for (int i = 0; i < contract->game->item_bits; i++)
                values_set_bit(values, port, item * contract->game->item_bits + i,
                               g_rand_boolean(random));
}

/* The place of a question that differs in one field; or the same place, if none is found. */
static uint32_t neighbour(Questions *q, GRand *random, uint32_t place) {
    for (int attempt = 0; attempt < TRIES; attempt++) {
        PortValues before = cases_at(q->cases, place);
        g_autoptr(PortValues) values = values_copy(&before);
        change_field(q->contract, random, values);
        size_t found = include(q, values);
        if (found)
            return (uint32_t)found - 1;
    }
    return place;
}

static uint32_t draw_place(const Questions *q, GRand *random, guint in_order) {
    return g_array_index(q->script, Step, g_rand_int_range(random, 0, (gint32)in_order)).place;
}

/* In a gap the inputs show the last question, the next one, or some other. */
static void ask_after_gap(Questions *q, GRand *random, guint in_order, uint32_t place) {
    int longest = g_rand_int_range(random, 0, LONG_GAP_ODDS) ? 3 : LONGEST_GAP;
    int gap = g_rand_boolean(random) ? 0 : g_rand_int_range(random, 1, longest + 1);
    const uint32_t shown[] = {g_array_index(q->script, Step, q->script->len - 1).place, place,
                              draw_place(q, random, in_order)};
    Step idle = {shown[g_rand_int_range(random, 0, G_N_ELEMENTS(shown))], true};
    while (gap-- > 0)
        g_array_append_val(q->script, idle);
    g_array_append_vals(q->script, &(Step){place, false}, 1);
}

void questions_write_script(Questions *q, uint32_t seed) {
    const Contract *contract = q->contract;
    if (q->list && !contract->live_only)
        add_finished(q);
    if (!q->list || !contract->live_only)
        add_samples(q, q->list ? SAMPLES_BESIDE_TABLE : SAMPLES, seed);
    for (size_t place = 0; place < q->cases->count; place++)
        if (place >= q->live || binds(q, entry_at(q, place)))
            g_array_append_vals(q->script, &(Step){(uint32_t)place, false}, 1);
    guint in_order = q->script->len;
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    /* There are fewer samples where the inputs are wide or the model is slow. */
    size_t changed = q->list || q->cases->exhaustive ? SHUFFLED : in_order / CHANGES_EACH;
    for (size_t round = 0; in_order && round < MIN(changed, (size_t)SHUFFLED); round++) {
        uint32_t place = draw_place(q, random, in_order);
        ask_after_gap(q, random, in_order, place);
        for (int change = 0; change < CHANGES_EACH; change++) {
            place = neighbour(q, random, place);
            ask_after_gap(q, random, in_order, place);
        }
    }
}
