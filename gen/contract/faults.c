#include "contract/faults.h"

static const char *const names[MISPLAYS] = {
    [MISPLAY_NO_MOVE] = "no move",
    [MISPLAY_NOT_ONE_HOT] = "not one-hot",
    [MISPLAY_OCCUPIED] = "occupied square",
    [MISPLAY_FLOATING] = "floating stone",
    [MISPLAY_ILLEGAL] = "illegal move",
    [MISPLAY_MISSED_WIN] = "missed win",
    [MISPLAY_AVOIDABLE_LOSS] = "avoidable loss",
    [MISPLAY_LOST_VALUE] = "lost value",
    [MISPLAY_DELAYED_WIN] = "delayed win",
    [MISPLAY_ENDLESS_WIN] = "endless win",
    [MISPLAY_WRONG_WINNING] = "wrong winning flag",
    [MISPLAY_WRONG_OUTPUT] = "wrong output",
};

json_t *faults_find(const Check *check, Misplay kind) {
    size_t index = 0;
    json_t *fault = NULL;
    json_array_foreach (json_object_get(check->counterexample, "faults"), index, fault)
        if (g_str_equal(json_text_at(fault, "kind"), names[kind]))
            return fault;
    return NULL;
}

static json_t *add_witness(Check *check, Misplay kind, const json_t *witness) {
    json_t *fault = json_pack(
        "{s:s, s:O, s:O, s:O}", "kind", names[kind], "inputs", json_object_get(witness, "inputs"),
        "got", json_object_get(witness, "got"), "text", json_object_get(witness, "text"));
    if (!json_object_get(check->counterexample, "faults"))
        json_put(check->counterexample, "faults", json_array());
    json_push(json_object_get(check->counterexample, "faults"), fault);
    return fault;
}

json_t *faults_add(Check *check, Misplay kind, const PortValues *got, const char *note) {
    json_t *fault = faults_find(check, kind);
    if (fault)
        return fault;
    Check own = {.name = check->name, .show = check->show, .contract = check->contract};
    check_witness(&own, got, NULL, NULL);
    check_explain(&own, note);
    fault = add_witness(check, kind, own.counterexample);
    check_clear(&own);
    return fault;
}

static void say_heading(const json_t *fault, GString *text) {
    json_int_t positions = json_integer_at(fault, "positions");
    g_string_append_printf(text, "Fault: %s", json_text_at(fault, "kind"));
    if (positions)
        g_string_append_printf(text, ", at %lld live position%s", positions,
                               positions > 1 ? "s" : "");
    g_string_append(text, ".\n");
}

/* The faults that the check's own counterexample shows are only named above it. */
void faults_conclude(Check *check) {
    if (!faults_are_wanted(check))
        return;
    json_t *example = check->counterexample, *ordered = json_array();
    bool named = json_object_get(example, "faults") != NULL;
    if (!named)
        add_witness(check, MISPLAY_WRONG_OUTPUT, example);
    g_autoptr(GString) text = g_string_new(NULL), headings = g_string_new(NULL);
    g_autoptr(GString) kinds = g_string_new(NULL);
    for (Misplay kind = 0; kind < MISPLAYS; kind++) {
        json_t *fault = faults_find(check, kind);
        if (!fault)
            continue;
        json_push(ordered, json_incref(fault));
        g_string_append_printf(kinds, "%s%s", kinds->len ? ", " : "", names[kind]);
        if (json_equal(json_object_get(fault, "inputs"), json_object_get(example, "inputs"))) {
            say_heading(fault, headings);
            continue;
        }
        say_heading(fault, text);
        g_string_append_printf(text, "%s\n", json_text_at(fault, "text"));
    }
    json_put(example, "faults", ordered);
    json_put(example, "text",
             json_sprintf("%s%s%s", text->str,
                          headings->len ? headings->str : "The first failure that was found:\n",
                          json_text_at(example, "text")));
    if (named)
        check_conclude(check, CHECK_FAILED, "%s; faults: %s", check->detail, kinds->str);
}
