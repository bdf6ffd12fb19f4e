#include "contract/good_cases.h"

#include "emit/verilog.h"
#include "net/eval.h"
#include "net/instance.h"

static void answer_all(const GoodMoves *good, PortValues *values, size_t count) {
    size_t in = good->bound.words, out = words_for(good->numbering.count);
    g_autofree uint64_t *inputs = g_new0(uint64_t, count * in);
    g_autofree uint64_t *masks = g_new0(uint64_t, count * out);
    for (size_t i = 0; i < count; i++)
        values_get_row(&values[i], good->rules->inputs, inputs + i * in);
    good_most(good, inputs, count, masks);
    for (size_t i = 0; i < count; i++)
        values_set_row(&values[i], PORTS(GOOD_PORT), masks + i * out);
}

void good_answer(const GoodMoves *good, PortValues *values) {
    answer_all(good, values, 1);
}

void good_answer_cases(const GoodMoves *good, Cases *cases) {
    PortValues views[EVAL_LANES];
    for (size_t from = 0; from < cases->count; from += EVAL_LANES) {
        size_t count = MIN(cases->count - from, EVAL_LANES);
        for (size_t i = 0; i < count; i++)
            views[i] = cases_at(cases, from + i);
        answer_all(good, views, count);
    }
}

bool good_accepts(const GoodMoves *good, const PortValues *got, const PortValues *expected) {
    uint64_t *inputs = g_newa0(uint64_t, good->bound.words), outputs[NUMBERING_MOST_WORDS] = {0};
    uint64_t mask[NUMBERING_MOST_WORDS] = {0}, most[NUMBERING_MOST_WORDS] = {0};
    values_get_row(expected, good->rules->inputs, inputs);
    values_get_row(expected, PORTS(GOOD_PORT), most);
    values_get_row(got, good->rules->outputs, outputs);
    values_get_row(got, PORTS(GOOD_PORT), mask);
    return good_row_is_right(good, inputs, outputs, mask, most);
}

PortValues *good_dropped(const GoodMoves *good, const PortValues *values) {
    PortValues *plain = values_new(good->plain);
    values_take(plain, values);
    return plain;
}

/* The bench's `passed` is the number of the current case. */
static void declare_exact(const GoodMoves *good, const Cases *cases, GString *text) {
    g_autofree uint64_t *inputs = g_new(uint64_t, good->bound.words);
    g_autofree bool *exact = g_new(bool, cases->count);
    for (size_t i = 0; i < cases->count; i++) {
        PortValues values = cases_at(cases, i);
        memset(inputs, 0, good->bound.words * sizeof *inputs);
        values_get_row(&values, good->rules->inputs, inputs);
        exact[i] = good_is_exact(good, inputs);
    }
    g_string_append_printf(
        text,
        "    // By case: whether the guarantee binds, so that `good` must be the "
        "case's. Elsewhere\n    // the case has the legal moves.\n"
        "    localparam [%zu:0] BINDS = ",
        cases->count - 1);
    verilog_append_bits(text, exact, (int)cases->count);
    g_string_append(text, ";\n\n");
}

/* The condition that `good` includes the core's own move, if that move is allowed. */
static void append_own_move(const GoodMoves *good, GString *text) {
    const char *const *ports = good->rules->outputs;
    if (good->numbering.one_hot) {
        g_string_append_printf(text, "(%s & case_good & ~good) == 0", ports[0]);
        return;
    }
    g_autofree char *number = g_strjoinv(", ", (char **)ports + 1);
    g_string_append_printf(text, "(!valid || !case_good[{%s}] || good[{%s}])", number, number);
}

void good_condition(const GoodMoves *good, const Cases *cases, GString *declarations,
                    GString *condition) {
    if (!condition->len) {
        verilog_append_vector(condition, good->plain, PORT_OUTPUT, "");
        g_string_append(condition, " == ");
        verilog_append_vector(condition, good->plain, PORT_OUTPUT, "case_");
    }
    declare_exact(good, cases, declarations);
    g_string_prepend_c(condition, '(');
    g_string_append(condition, ") &&\n                 (BINDS[passed] ? good == case_good : "
                               "(good & ~case_good) == 0) &&\n                 ");
    append_own_move(good, condition);
}

void good_show(const Contract *contract, const PortValues *values, PortKind kind, GString *text) {
    g_autoptr(PortValues) plain = good_dropped(contract->good, values);
    const Port *port = net_find_port(values->net, GOOD_PORT);
    contract->game->class->show(contract, plain, kind, text);
    if (kind != PORT_OUTPUT || !port)
        return;
    int shown = 0;
    g_string_truncate(text, text->len - 1);
    g_string_append(text, "; `good` has");
    for (int number = 0; number < port->bus.width; number++)
        if (values_bit(values, port, number))
            g_string_append_printf(text, "%s %d", shown++ ? "," : "", number);
    g_string_append(text, shown ? "\n" : " none\n");
}
