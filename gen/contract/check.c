#include "contract/check.h"

void check_clear(Check *check) {
    g_clear_pointer(&check->detail, g_free);
    g_clear_pointer(&check->counterexample, json_decref);
    g_clear_pointer(&check->found, json_decref);
    g_clear_pointer(&check->replay, cases_free);
}

void check_conclude(Check *check, CheckStatus status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *detail = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_free(check->detail);
    check->detail = g_utf8_make_valid(detail, -1); /* it may quote a tool or a path */
    check->status = status;
}

static json_t *port_values(const PortValues *values, PortKind kind) {
    json_t *object = json_object();
    net_foreach_port_of (values->net, kind, port) {
        g_autoptr(GString) value = g_string_new("0x");
        values_append_hex(value, values, port, 0, port->bus.width);
        json_put(object, port->name, json_string(value->str));
    }
    return object;
}

static void append_answer(const Check *check, GString *text, const char *who,
                          const PortValues *values) {
    g_string_append_printf(text, "%s: ", who);
    if (check->show)
        check->show(check->contract, values, PORT_OUTPUT, text);
}

void check_witness(Check *check, const PortValues *got, const char *judge,
                   const PortValues *expected) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (check->show)
        check->show(check->contract, got, PORT_INPUT, text);
    append_answer(check, text, "circuit", got);
    check->counterexample =
        json_pack("{s:s, s:o, s:o}", "check", check->name, "inputs", port_values(got, PORT_INPUT),
                  "got", port_values(got, PORT_OUTPUT));
    json_put(check->counterexample, "text", json_string(text->str));
    if (expected)
        check_expect(check, judge, expected);
    if (!check->replay) {
        check->replay = cases_new(got->net);
        cases_add(check->replay, expected ? expected : got);
    }
}

void check_expect(Check *check, const char *judge, const PortValues *expected) {
    g_autoptr(GString) text = g_string_new(NULL);
    append_answer(check, text, judge, expected);
    json_put(check->counterexample, "expected", port_values(expected, PORT_OUTPUT));
    check_explain(check, text->str);
}

void check_explain(Check *check, const char *text) {
    const char *before = json_text_at(check->counterexample, "text");
    json_put(check->counterexample, "text", json_sprintf("%s%s", before, text));
}
