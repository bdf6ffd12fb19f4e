/* Which questions a state machine may be asked, and which answers are right, as gates. */
#include "net/instance.h"
#include "verify/machine_model.h"

enum {
    MOST_LISTED_BITS = 23, /* of the number of pairs of a question and an answer */
    SLOW_MODEL_WORTH = 64, /* times its usual number of samples */
};

typedef struct {
    Net *net;
    Bus question, answer;
} Judge;

static Judge judge_new(const Contract *contract) {
    Judge judge = {net_new(ARCH_FPGA)};
    judge.question = net_input(judge.net, "question", net_port_bits(contract->ports, PORT_INPUT));
    judge.answer = net_input(judge.net, "answer", net_port_bits(contract->ports, PORT_OUTPUT));
    return judge;
}

static Net *judge_finish(const Judge *judge, Wire admitted, Wire right) {
    net_output_bit(judge->net, "admitted", admitted);
    net_output_bit(judge->net, "right", right);
    net_sweep(judge->net);
    return judge->net;
}

typedef struct {
    const uint32_t *question;
    Wire value;
} Row;

/* A decision diagram: the value of the row with that question, or 0. It reorders the rows. */
static Wire look_up(const Judge *judge, const int *order, int bits, Row *rows, size_t count) {
    if (count == 0 || bits == 0)
        return count ? rows[0].value : WIRE_0;
    int bit = order[bits - 1];
    size_t zeros = 0;
    for (size_t i = 0; i < count; i++) {
        Row row = rows[i];
        if (row.question[bit / 32] >> bit % 32 & 1)
            continue;
        rows[i] = rows[zeros];
        rows[zeros++] = row;
    }
    Wire low = look_up(judge, order, bits - 1, rows, zeros);
    Wire high = look_up(judge, order, bits - 1, rows + zeros, count - zeros);
    return net_mux(judge->net, judge->question.bit[bit], high, low);
}

/* `values` has a wire for each case; NULL stands for all 1. The ports' bits are interleaved, as the
 * diagram is smaller if the two bits of a square are neighbours. */
static Wire look_up_cases(const Judge *judge, const Cases *cases, const Wire *values) {
    const Net *ports = cases->shape->net;
    g_autofree int *order = g_new0(int, judge->question.width);
    for (int i = 0, made = 0; made < judge->question.width; i++)
        net_foreach_port_of (ports, PORT_INPUT, port)
            if (i < port->bus.width)
                order[made++] = port->offset + i;
    g_autofree Row *rows = g_new0(Row, cases->count);
    for (size_t i = 0; i < cases->count; i++)
        rows[i] = (Row){cases_at(cases, i).words[PORT_INPUT], values ? values[i] : WIRE_1};
    return look_up(judge, order, judge->question.width, rows, cases->count);
}

static Cases *live_inputs(const Questions *questions) {
    Cases *cases = cases_new(questions->contract->ports);
    for (size_t i = 0; i < questions->live; i++) {
        PortValues values = cases_at(questions->cases, i);
        if (questions_is_live(questions, &values))
            cases_add(cases, &values);
    }
    return cases;
}

/* `part` has the core's input ports. */
static Bus instantiate(const Judge *judge, const Contract *contract, const Net *part) {
    Bus sources = {0}, sinks = {0};
    net_foreach_port_of (contract->ports, PORT_INPUT, port)
        bus_extend(judge->net, &sources, net_find_port(part, port->name)->bus);
    net_foreach_port (part, port)
        bus_extend(judge->net, &sinks, port_sinks(port));
    return net_instance(judge->net, part, sources, judge->question, sinks);
}

/* True on every input that the core must answer, and possibly on others. */
static Wire may_be_asked(const Judge *judge, const Questions *questions) {
    const Contract *contract = questions->contract;
    const Rules *rules = contract->rules;
    if (contract->live_only && questions->list) {
        g_autoptr(Cases) live = live_inputs(questions);
        return look_up_cases(judge, live, NULL);
    }
    if (!contract->live_only || !rules->gates)
        return WIRE_1;
    g_autoptr(Net) open = net_new(ARCH_FPGA);
    net_output_bit(open, "open",
                   rules->gates->is_open(rules, open, rules->gates->read(rules, open)));
    return instantiate(judge, contract, open).bit[0];
}

Net *judge_by_circuit(const Questions *questions, const Net *circuit) {
    Judge judge = judge_new(questions->contract);
    Wire admitted = may_be_asked(&judge, questions);
    Bus expected = instantiate(&judge, questions->contract, circuit);
    return judge_finish(&judge, admitted,
                        bus_is_zero(judge.net, bus_xor(judge.net, expected, judge.answer)));
}

/* The answers that could be correct. With one-hot outputs, those have at most one bit set. */
static GArray *candidate_answers(const Contract *contract) {
    int bits = net_port_bits(contract->ports, PORT_OUTPUT);
    bool one_hot = contract->rules->listing && contract->rules->listing->mark;
    if (bits > (one_hot ? 32 : MOST_LISTED_BITS))
        return NULL;
    GArray *answers = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint64_t answer = 0; answer >> bits == 0; answer += one_hot && answer ? answer : 1)
        g_array_append_vals(answers, &(uint32_t){(uint32_t)answer}, 1);
    return answers;
}

/* NULL if there are more than `most`. */
static Cases *admitted_inputs(const Questions *questions, size_t most) {
    const Contract *contract = questions->contract;
    if (contract->live_only && questions->list)
        return questions->live <= most ? live_inputs(questions) : NULL;
    int bits = net_port_bits(contract->ports, PORT_INPUT);
    if (contract->game->class->most_samples)
        most = MIN(most, SLOW_MODEL_WORTH * contract->game->class->most_samples(contract));
    if (bits > MOST_LISTED_BITS || (size_t)1 << bits > most)
        return NULL;
    Cases *cases = cases_new(contract->ports);
    g_autoptr(PortValues) values = values_new(contract->ports);
    for (uint32_t input = 0; input >> bits == 0; input++) {
        values->words[PORT_INPUT][0] = input;
        if (questions_admit(questions, values))
            cases_add(cases, values);
    }
    return cases;
}

/* Without a table, the model knows a guarantee above `legal` only in a game that has a formula. */
static bool grades_suffice(const Questions *questions) {
    const Contract *contract = questions->contract;
    return questions->list || contract->game->class->prove ||
           contract->promise.guarantee == GUARANTEE_LEGAL;
}

Net *judge_by_listing(const Questions *questions) {
    g_autoptr(GArray) answers = candidate_answers(questions->contract);
    g_autoptr(Cases) inputs =
        answers && grades_suffice(questions)
            ? admitted_inputs(questions, ((size_t)1 << MOST_LISTED_BITS) / answers->len)
            : NULL;
    if (!inputs)
        return NULL;
    Judge judge = judge_new(questions->contract);
    Bus given = bus_new(judge.net, (int)answers->len), right = bus_new(judge.net, given.width);
    for (int a = 0; a < given.width; a++)
        given.bit[a] = bus_equals(judge.net, judge.answer, g_array_index(answers, uint32_t, a));
    g_autofree Wire *allowed = g_new0(Wire, inputs->count);
    for (size_t i = 0; i < inputs->count; i++) {
        PortValues admitted = cases_at(inputs, i);
        g_autoptr(PortValues) got = values_copy(&admitted);
        right.width = 0;
        for (int a = 0; a < given.width; a++) {
            got->words[PORT_OUTPUT][0] = g_array_index(answers, uint32_t, a);
            if (questions_grade(questions, got, &admitted) == ANSWER_RIGHT)
                right.bit[right.width++] = given.bit[a];
        }
        allowed[i] = net_any(judge.net, right);
    }
    Wire admitted = look_up_cases(&judge, inputs, NULL);
    return judge_finish(&judge, admitted, look_up_cases(&judge, inputs, allowed));
}
