#include "base/text.h"
#include "games/subtraction/certificate.h"
#include "plan/plan.h"

/* No period is checked over more heaps than this, nor over more heaps times moves. */
enum { MOST_HEAPS = 1 << 26 };
static const uint64_t MOST_STEPS = UINT64_C(1) << 32;

static bool read_number(const json_t *value, const char *place, json_int_t least, json_int_t most,
                        size_t *number, GError **error) {
    json_int_t found = json_integer_value(value);
    *number = (size_t)found;
    if (!json_is_integer(value))
        return fail_input(error, "%s: expected a whole number from %lld to %lld", place, least,
                          most);
    return (found >= least && found <= most) ||
           fail_input(error, "%s: %lld is outside %lld..%lld", place, found, least, most);
}

static const json_t *read_list(const json_t *object, const char *section, const char *key,
                               GError **error) {
    const json_t *list = json_object_get(json_object_get(object, section), key);
    if (json_is_array(list))
        return list;
    fail_input(error, "%s.%s: %s; expected a list", section, key, list ? "no list" : "missing");
    return NULL;
}

static bool read_moves(Certificate *certificate, const json_t *object, GError **error) {
    const json_t *list = read_list(object, "specification", "moves", error);
    g_autofree bool *present = g_new0(bool, PLYGATE_LARGEST_MOVE + 1);
    PlygateMoves *moves = &certificate->moves;
    if (!list)
        return false;
    for (size_t i = 0, amount = 0; i < json_array_size(list); i++) {
        g_autofree char *place = g_strdup_printf("specification.moves[%zu]", i);
        if (!read_number(json_array_get(list, i), place, 1, PLYGATE_LARGEST_MOVE, &amount, error))
            return false;
        present[amount] = true;
    }
    for (uint32_t amount = 1; amount <= PLYGATE_LARGEST_MOVE; amount++) {
        if (present[amount] && moves->count == PLYGATE_MOST_MOVES)
            return fail_input(error, "specification.moves: more than %d", PLYGATE_MOST_MOVES);
        if (present[amount])
            moves->amount[moves->count++] = amount;
    }
    return moves->count || fail_input(error, "specification.moves: the list is empty");
}

/* The rule is prose, so only the usual ways to name the other convention can be seen. */
static bool names_misere(const json_t *specification) {
    static const char pattern[] =
        "(?<!not |non-)mis[eè]re|(unable to|cannot|can't|no) (legal )?moves?( left)?,? wins|"
        "(takes?|taking|removes?|makes?) the last \\w+ loses|last (player|to move)( to move)? "
        "loses";
    const char *rule = json_text_at(specification, "terminal_rule");
    return json_is_true(json_object_get(specification, "misere")) ||
           (rule && g_regex_match_simple(pattern, rule, G_REGEX_CASELESS, 0));
}

/* A period in another place or spelling would go unchecked, and look as if it had passed. */
static bool has_no_stray_period(const json_t *object, const char *section, GError **error) {
    static const char *const fields[] = {"period", "preperiod", "outcome_period",
                                         "outcome_preperiod", NULL};
    const char *key = NULL;
    const json_t *value = NULL;
    json_object_foreach (section ? json_object_get(object, section) : (json_t *)object, key, value)
        if (strstr(key, "period") && json_is_number(value) &&
            (section || !g_strv_contains(fields, key)))
            return fail_input(error,
                              "%s%s%s: expected period, preperiod, outcome_period or "
                              "outcome_preperiod, at the top level",
                              section ? section : "", section ? "." : "", key);
    return true;
}

static bool read_specification(Certificate *certificate, const json_t *object, GError **error) {
    static const char *const sections[] = {NULL, "specification", "claim", "witness"};
    const json_t *specification = json_object_get(object, "specification");
    if (names_misere(specification) || names_misere(object))
        return fail_input(error, "specification.terminal_rule: only normal play is supported, "
                                 "in which a player who cannot move loses");
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++)
        if (!has_no_stray_period(object, sections[i], error))
            return false;
    return read_moves(certificate, object, error) &&
           read_number(json_object_get(specification, "max_heap"), "specification.max_heap", 0,
                       CERTIFICATE_LARGEST_HEAP, &certificate->max_heap, error);
}

static bool read_claim(Certificate *certificate, const json_t *object, GError **error) {
    const json_t *list = read_list(object, "claim", "winning_positions", error);
    certificate->claimed = g_new0(bool, certificate->max_heap + 1);
    for (size_t i = 0, heap = 0; i < json_array_size(list); i++) {
        g_autofree char *place = g_strdup_printf("claim.winning_positions[%zu]", i);
        if (!read_number(json_array_get(list, i), place, 0, (json_int_t)certificate->max_heap,
                         &heap, error))
            return false;
        certificate->claimed[heap] = true;
    }
    return list != NULL;
}

static bool read_witness(Certificate *certificate, const json_t *object, GError **error) {
    const json_t *list = read_list(object, "witness", "strategy", error);
    size_t count = certificate->max_heap + 1;
    if (!list)
        return false;
    if (json_array_size(list) != count)
        return fail_input(error, "witness.strategy: %zu entries; heaps 0 to %zu need %zu",
                          json_array_size(list), count - 1, count);
    certificate->witness = g_new(int64_t, count);
    for (size_t heap = 0; heap < count; heap++) {
        const json_t *item = json_array_get(list, heap);
        if (!json_is_null(item) && !json_is_integer(item))
            return fail_input(error, "witness.strategy[%zu]: expected a whole number or null",
                              heap);
        certificate->witness[heap] =
            json_is_null(item) ? NO_WITNESS : MAX(json_integer_value(item), NO_WITNESS + 1);
    }
    return true;
}

static const json_t *member(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

static bool read_window(PeriodClaim *claim, const json_t *window, const char *key, json_int_t most,
                        GError **error) {
    json_t *values = json_object_get(window, "values");
    const json_t *length = json_object_get(window, "length");
    bool whole = json_is_array(values) && json_array_size(values) <= PLYGATE_LARGEST_MOVE &&
                 (!length || json_integer_value(length) == (json_int_t)json_array_size(values));
    for (size_t i = 0; i < json_array_size(values); i++)
        whole &= json_is_integer(json_array_get(values, i));
    if (!whole)
        return fail_input(error, "%s: expected start, repeat, and values: `length` whole numbers",
                          key);
    claim->window = json_incref(values);
    g_autofree char *start = g_strconcat(key, ".start", NULL);
    g_autofree char *repeat = g_strconcat(key, ".repeat", NULL);
    return read_number(json_object_get(window, "start"), start, 0, most, &claim->window_start,
                       error) &&
           read_number(json_object_get(window, "repeat"), repeat, 0, most, &claim->window_repeat,
                       error);
}

static bool read_period(Certificate *certificate, const json_t *object, bool grundy,
                        GError **error) {
    const char *preperiod = grundy ? "preperiod" : "outcome_preperiod";
    const char *period = grundy ? "period" : "outcome_period";
    const char *window = grundy ? "window" : "outcome_window";
    PeriodClaim *claim = &certificate->period[grundy];
    json_int_t most = (json_int_t)MIN(MOST_HEAPS, MOST_STEPS / MAX(certificate->moves.count, 1));
    if (member(object, window) && !read_window(claim, member(object, window), window, most, error))
        return false;
    if (!member(object, preperiod) && !member(object, period))
        return true;
    return read_number(member(object, period), period, 1, most, &claim->period, error) &&
           read_number(member(object, preperiod), preperiod, 0, most - (json_int_t)claim->period,
                       &claim->preperiod, error);
}

bool certificate_is(const json_t *object) {
    return json_object_get(object, "specification") || json_object_get(object, "claim") ||
           json_object_get(object, "witness");
}

Certificate *certificate_from_json(const char *path, const json_t *object, GError **error) {
    g_autoptr(Certificate) certificate = g_new0(Certificate, 1);
    if (!certificate_is(object))
        fail_input(error, "no certificate: expected specification, claim and witness");
    else if (read_specification(certificate, object, error) &&
             read_claim(certificate, object, error) && read_witness(certificate, object, error) &&
             read_period(certificate, object, false, error) &&
             read_period(certificate, object, true, error))
        return g_steal_pointer(&certificate);
    g_prefix_error(error, "%s: ", path);
    return NULL;
}

Certificate *certificate_read(const char *path, GError **error) {
    g_autoptr(json_t) object = text_read_object(path, CERTIFICATE_MOST_MEGABYTES, error);
    return object ? certificate_from_json(path, object, error) : NULL;
}

void certificate_free(Certificate *certificate) {
    g_free(certificate->claimed);
    g_free(certificate->witness);
    json_decref(certificate->period[0].window);
    json_decref(certificate->period[1].window);
    g_free(certificate);
}
