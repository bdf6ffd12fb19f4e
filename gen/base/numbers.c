#include "base/numbers.h"

#include "base/error.h"

#include <inttypes.h>

bool parse_number(const char *what, const char *text, uint64_t least, uint64_t most,
                  uint64_t *number, GError **error) {
    g_autofree char *digits = g_strstrip(g_strdup(text));
    return g_ascii_string_to_unsigned(digits, 10, least, most, number, NULL) ||
           fail_input(error, "%s '%s': expected a whole number from %" PRIu64 " to %" PRIu64, what,
                      text, least, most);
}

GArray *parse_numbers(const char *what, const char *text, uint64_t least, uint64_t most,
                      GError **error) {
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_autofree char *list = g_utf8_make_valid(text, -1);
    g_auto(GStrv) items = g_regex_split_simple("\\s*,\\s*|\\s+", g_strstrip(list), 0, 0);
    g_autofree char *item = g_strdup_printf("%s '%.60s': item", what, text);
    size_t i = 0;
    do {
        uint64_t number = 0;
        if (!parse_number(item, items[i] ? items[i] : "", least, most, &number, error))
            return NULL;
        g_array_append_val(numbers, number);
    } while (items[++i]);
    return g_steal_pointer(&numbers);
}
